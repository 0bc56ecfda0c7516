// The host functions that make nodes. An instruction takes the very node that it replaces, if that
// has room for it: then no use moves, and most operands stay as they are.
#include "../node_memory.h"
#include "select.h"

// What a later exit needs goes before the first, and so is hoisted too.
static inline DfgNode *place(DfgSession *session, DfgNode *node) {
  const Selection *const selection = session->selection;
  if (node) {
    link_node(selection->place->block, selection->place, node);
    node->index = selection->root->index;
    if (selection->root->turn == AFTER_EXIT || selection->place != selection->root)
      node->turn = AFTER_EXIT;
  }
  return node;
}

DfgNode *dfg_host_create(DfgSession *session, const DfgShape *shape) {
  if (session->selection)
    return place(session, dfg_create(session, shape));
  dfg_fail(session, DFG_REFUSED, "dfg_host_create works only during selection");
  return NULL;
}

static inline void set_value(DfgOperand *operand, DfgValue value) {
  if (operand->node == value.node && operand->result == value.result)
    return;
  release_operand(operand);
  link_operand(operand, value);
}

static inline void set_number(DfgOperand *operand, DfgLiteralKind kind, int64_t number) {
  release_operand(operand);
  operand->node = NULL;
  operand->as.literal = dfg_literal(kind, number);
}

static bool wants_register(const DagfoldTarget *target, const DagfoldBuild *build, unsigned input) {
  const DagfoldInstruction instruction = dagfold_instruction(target, build->instruction);
  const unsigned index = instruction.output_count + input;
  return index < instruction.operand_count &&
         dagfold_operand_info(target, &instruction, index).register_class;
}

// A leaf is copied into the instruction, so that it dies unless a register needs it too.
DFG_RARE static void set_leaf(const DfgSession *session, DfgOperand *operand,
                              const DagfoldBuild *build, const DagfoldOperand *from) {
  const unsigned input = (unsigned)(from - build->operands);
  const DfgNode *const node = from->value.node;
  const bool stands_for_itself =
      from->kind == DAGFOLD_VALUE
          ? !wants_register(session->options.target, build, input)
          : node == build->root ||
                (node->kind == DFG_OPERATION && !(node->flags & DFG_HAS_ACCESS) &&
                 node->payload.literal.kind != DFG_NOTHING);
  if (stands_for_itself)
    dfg_set_literal(operand, node->payload.literal);
  else
    set_value(operand, dfg_value_of(from->value));
}

static DFG_INLINE void set_operands(const DfgSession *session, DfgOperand *operand,
                                    const DagfoldBuild *build) {
  const DagfoldOperand *from = build->operands;
  for (unsigned left = build->operand_count; left; left--, from++, operand++) {
    operand->fixed_register = 0;
    if (from->kind == DAGFOLD_VALUE && !(dfg_node_of(from->value.node)->flags & DFG_EMBEDDED))
      set_value(operand, dfg_value_of(from->value));
    else if (from->kind == DAGFOLD_IMMEDIATE || from->kind == DAGFOLD_REGISTER)
      set_number(operand, from->kind == DAGFOLD_REGISTER ? DFG_REGISTER : DFG_INTEGER,
                 from->number);
    else
      set_leaf(session, operand, build, from);
  }
}

static inline unsigned extra_count(const DagfoldBuild *build) {
  const unsigned present = dfg_node_of(build->root)->operand_count;
  return build->is_variadic && present > build->first_extra ? present - build->first_extra : 0;
}

// The root's variable operands, and those in fixed registers.
DFG_RARE static void set_later_operands(DfgOperand *operand, const DagfoldBuild *build) {
  const DfgNode *const root = build->root;
  for (unsigned i = 0; i < extra_count(build); i++, operand++) {
    const DfgOperand *const extra = &root->operands[build->first_extra + i];
    if (extra->node->flags & DFG_EMBEDDED)
      dfg_set_literal(operand, extra->node->payload.literal);
    else
      set_value(operand, dfg_operand_value(extra));
  }
  for (unsigned i = 0; i < build->fixed_count; i++, operand++) {
    set_value(operand, dfg_value_of(build->fixed[i].value));
    operand->fixed_register = (uint16_t)build->fixed[i].number;
  }
}

// Whether it passes on the value of a load that has just been built for the same root.
static bool ends_read(const DagfoldBuild *build) {
  const DfgNode *const inner = build->chain_count == 1 ? build->chains[0] : NULL;
  return is_read(build->root) && inner && inner->kind == DFG_INSTRUCTION && is_read(inner);
}

static DFG_INLINE bool only_reads(const DfgSession *session, const DagfoldBuild *build) {
  if (is_pinned(build->root) || !(build->access_count || ends_read(build)))
    return false;
  for (unsigned i = 0; i < build->access_count; i++)
    if (is_pinned(build->accesses[i]))
      return false;
  return !(dagfold_instruction(session->options.target, build->instruction).flags &
           (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS | DAGFOLD_IS_CALL));
}

DFG_RARE static DfgNode *join_chains(DfgSession *session, const DagfoldBuild *build) {
  const DfgShape shape = {.kind = DFG_TOKEN_FACTOR, .operand_count = build->chain_count};
  DfgNode *const joined = place(session, dfg_make_node(session, &shape));
  for (unsigned i = 0; joined && i < build->chain_count; i++)
    link_operand(&joined->operands[i], dfg_value(build->chains[i], DAGFOLD_CHAIN));
  return joined;
}

// The flags that decide how a node is laid out and where it lies must agree.
static inline bool fits_root(const DagfoldBuild *build, unsigned flags, unsigned operand_count) {
  const DfgNode *const root = build->root;
  return build->replaces_root && !build->is_variadic &&
         (root->flags & ~(unsigned)(DFG_ONLY_READS | DFG_HAS_ACCESS | DFG_MAY_TRAP |
                                    DFG_SAFE_DIVISOR | DFG_ORDERED_ACCESS)) == flags &&
         root->result_count == build->type_count && root->operand_capacity >= operand_count;
}

static inline DfgNode *reuse_root(const DagfoldBuild *build, unsigned operand_count) {
  DfgNode *const root = build->root;
  while (root->operand_count > operand_count)
    clear_operand(&root->operands[--root->operand_count]);
  root->operand_count = operand_count;
  root->kind = DFG_INSTRUCTION;
  root->opcode = 0;
  root->instruction = build->instruction;
  for (unsigned i = 0; i < build->type_count; i++) {
    dfg_results(root)[i].type = (uint16_t)build->types[i];
    dfg_results(root)[i].reg = 0;
  }
  return root;
}

DFG_RARE static DfgNode *make_instruction(DfgSession *session, const DagfoldBuild *build,
                                          unsigned flags, unsigned operand_count) {
  const DfgShape shape = {DFG_INSTRUCTION, build->instruction, flags,
                          operand_count,   build->type_count,  build->types};
  return place(session, make_node(session, &shape));
}

static uint8_t stronger_ordering(uint8_t one, uint8_t other) {
  const bool are_opposite = (one == DAGFOLD_ACQUIRE && other == DAGFOLD_RELEASE) ||
                            (one == DAGFOLD_RELEASE && other == DAGFOLD_ACQUIRE);
  return are_opposite ? (uint8_t)DAGFOLD_ACQUIRE_RELEASE : one > other ? one : other;
}

// An instruction with several accesses shows the first, and promises no more than any of them.
DFG_RARE static void join_accesses(DfgAccess *joined, const DagfoldBuild *build) {
  for (unsigned i = 1; i < build->access_count; i++) {
    const DfgNode *const node = build->accesses[i];
    if (!(node->flags & DFG_HAS_ACCESS))
      continue;
    const DfgAccess *const access = &node->payload.access;
    joined->is_volatile |= access->is_volatile;
    joined->ordering = stronger_ordering(joined->ordering, access->ordering);
    if (access->alignment < joined->alignment)
      joined->alignment = access->alignment;
  }
}

// The node may be the root, whose own payload and flags are read up to here.
static DFG_INLINE void take_effects(const DfgSession *session, DfgNode *node,
                                    const DagfoldBuild *build, unsigned flags) {
  const DfgNode *const access = build->access_count ? build->accesses[0] : NULL;
  if (flags & DFG_CHAINED && only_reads(session, build))
    flags |= DFG_ONLY_READS;
  if (!(node->flags & DFG_HAS_ACCESS))
    release_literal(&node->payload.literal);
  if (access && access->flags & DFG_HAS_ACCESS) {
    flags |= DFG_HAS_ACCESS;
    node->payload = access->payload;
    if (build->access_count > 1)
      join_accesses(&node->payload.access, build);
  } else {
    node->payload.literal = dfg_literal(DFG_NOTHING, 0);
  }
  node->flags = (uint16_t)flags;
}

// `later` counts the variable operands and those in fixed registers.
static DFG_INLINE DfgNode *build_instruction(DfgSession *session, const DagfoldBuild *build,
                                             unsigned flags, unsigned later) {
  DfgNode *chain = NULL;
  if (flags & DFG_CHAINED && build->chain_count)
    chain = build->chain_count == 1 ? build->chains[0] : join_chains(session, build);
  // A hook that failed to make a node has left a null operand.
  if (session->status != DFG_OK || selection_of(session)->is_stale)
    return NULL;
  const unsigned count = build->operand_count + later;
  DfgNode *const node = fits_root(build, flags, count)
                            ? reuse_root(build, count)
                            : make_instruction(session, build, flags, count);
  if (!node)
    return NULL;
  set_operands(session, node->operands, build);
  if (later)
    set_later_operands(node->operands + build->operand_count, build);
  if (chain)
    set_value(node->operands - 1, dfg_value(chain, DAGFOLD_CHAIN));
  else if (flags & DFG_CHAINED)
    clear_operand(node->operands - 1);
  if (flags & DFG_TAKES_GLUE)
    set_value(dfg_glue(node), dfg_value(build->glue, DAGFOLD_GLUE));
  take_effects(session, node, build, flags);
  return node;
}

DFG_RARE static DfgNode *build_any(DfgSession *session, const DagfoldBuild *build) {
  const unsigned flags = (build->has_chain ? DFG_CHAINED : 0U) |
                         (build->glue ? DFG_TAKES_GLUE : 0U) |
                         (build->gives_glue ? DFG_GIVES_GLUE : 0U);
  return build_instruction(session, build, flags, extra_count(build) + build->fixed_count);
}

// The compiler specialises it for the two commonest kinds of instruction.
DfgNode *dfg_host_build(DfgSession *session, const DagfoldBuild *build) {
  if (build->glue || build->gives_glue || build->is_variadic || build->fixed_count)
    return build_any(session, build);
  return build->has_chain ? build_instruction(session, build, DFG_CHAINED, 0)
                          : build_instruction(session, build, 0, 0);
}
