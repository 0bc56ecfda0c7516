// The builders: they make a node, chain it to the block's earlier effects, and put it in its place.
#include "effects/effects.h"
#include "node_memory.h"

static DfgSession *session_of(const DfgBlock *block) { return block->function->session; }

static unsigned known(const DfgBlock *block, Known node) {
  return block ? session_of(block)->known[node] : 0;
}

static unsigned bits_of(const DfgBlock *block, unsigned type) {
  const DagfoldTarget *const target = block ? session_of(block)->options.target : NULL;
  return target && type < target->type_limit ? target->types[type].bits : 0;
}

// The node before which a new one belongs, or null for the end.
static inline DfgNode *place_for(DfgBlock *block, const DfgNode *node) {
  if (is_header(node))
    return dfg_place_after_headers(block);
  return dfg_is_exit(node) ? NULL : place_before_exits(block);
}

// The operands must be new.
static DFG_INLINE bool connect_all(DfgSession *session, DfgOperand *operands,
                                   const DfgValue *values, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    if (!values[i].node)
      return dfg_fail(session, DFG_REFUSED, "an operand is null");
    if (!check_value(session, values[i]))
      return false;
    link_operand(&operands[i], values[i]);
  }
  return true;
}

static DfgAccess complete_access(const DfgBlock *block, const DfgAccess *given, unsigned type) {
  DfgAccess access = given ? *given : (DfgAccess){0};
  if (!access.type)
    access.type = (uint16_t)type;
  if (!access.alignment)
    access.alignment = (bits_of(block, access.type) + 7) / 8;
  return access;
}

// An opcode that the target lacks has no constraints. dfg_create refuses it.
static DagfoldNodeInfo info_of(const DfgBlock *block, unsigned opcode) {
  const DagfoldTarget *const target = session_of(block)->options.target;
  return dagfold_node_info(target, opcode < target->names[DAGFOLD_OPCODES].limit ? opcode : 0);
}

// Adds the results and the types that the shape leaves out, as far as the profile tells them.
static DFG_INLINE void complete_results(const DfgBlock *block, DfgShape *shape,
                                        const DfgValue *operands, unsigned types[DFG_MAX_RESULTS]) {
  const DagfoldNodeInfo info = info_of(block, shape->code);
  const unsigned given = shape->result_count;
  if (given > info.result_count || (given && !shape->types) ||
      (given == 1 && info.result_count == 1 && shape->types[0]))
    return;
  unsigned count = 0;
  for (; count < info.result_count; count++) {
    types[count] = count < given ? shape->types[count] : 0;
    if (!types[count])
      types[count] = described_type(&info, count, operands, shape->operand_count);
    if (!types[count] && count >= given)
      break;
  }
  shape->result_count = count;
  shape->types = types;
}

static bool names_a_block(const DfgValue *operands, unsigned count) {
  for (const DfgValue *operand = operands; operand < operands + count; operand++)
    if (operand->node && operand->node->flags & DFG_EMBEDDED &&
        operand->node->payload.literal.kind == DFG_BLOCK)
      return true;
  return false;
}

// No SDNode says that it may leave the block, but one with a chain and a label does.
static DFG_INLINE unsigned implied_exit(const DfgBlock *block, const DfgShape *shape,
                                        const DfgValue *operands) {
  const DagfoldTarget *const target = session_of(block)->options.target;
  if (shape->kind == DFG_OPERATION) {
    const uint32_t flags = info_of(block, shape->code).flags;
    if (!(flags & DAGFOLD_NODE_HAS_CHAIN) || flags & DAGFOLD_NODE_TERMINATES)
      return 0;
    return shape->operand_count && names_a_block(operands, shape->operand_count) ? DFG_BRANCHES : 0;
  }
  if (shape->kind != DFG_INSTRUCTION || shape->code >= target->instruction_limit)
    return 0;
  const uint32_t flags = dagfold_instruction(target, shape->code).flags;
  if (flags & DAGFOLD_IS_RETURN || (flags & DAGFOLD_IS_BRANCH && flags & DAGFOLD_IS_BARRIER))
    return DFG_TERMINATES;
  return flags & DAGFOLD_IS_BRANCH ? DFG_BRANCHES : 0;
}

static bool refuse(DfgSession *session, const DfgNode *node, const char *fault) {
  return dfg_fail_at(session, DFG_REFUSED, node, "%s", fault);
}

static DFG_INLINE bool check_profile(DfgSession *session, const DfgNode *node) {
  const char *const fault = profile_fault(session->options.target, node);
  return !fault || refuse(session, node, fault);
}

// A growable node may have more operands to come.
static DFG_INLINE bool complete_operation(DfgSession *session, DfgNode *node,
                                          const DfgShape *shape) {
  if (node->flags & ~shape->flags & DFG_HAS_ACCESS)
    node->payload.access = complete_access(node->block, &node->payload.access, accessed_type(node));
  return (node->flags & DFG_GROWABLE || check_profile(session, node)) &&
         (!may_trap(node) || dfg_update_node(session, node));
}

static bool is_side_exit(const DfgNode *node) { return (node->flags & DFG_EXITS) == DFG_BRANCHES; }

// `last` ended the block before the node came. An allocator may add an instruction to a finished
// block without saying that it has an effect, and that one is chained by the next pass.
static bool join_order(DfgSession *session, DfgNode *node, const DfgNode *last, bool is_declared) {
  if (last && last->flags & DFG_TERMINATES && node->flags & DFG_CHAINED) {
    const bool may_wait = node->kind == DFG_INSTRUCTION && !is_declared;
    return may_wait || refuse(session, last, "no effect can follow the block's terminator");
  }
  if (last && is_side_exit(last) && !dfg_is_exit(node))
    return refuse(session, node,
                  "after a side exit, an effect, a load or a division needs a new block");
  if (is_pinned(node))
    dfg_record_order(node);
  return !(node->flags & DFG_CHAINED) || dfg_chain_in_place(session, node);
}

static DFG_INLINE DfgNode *add_node(DfgBlock *block, const DfgShape *shape,
                                    const DfgValue *operands) {
  if (!block)
    return NULL;
  DfgSession *const session = session_of(block);
  unsigned types[DFG_MAX_RESULTS];
  DfgShape full = *shape;
  if (full.kind == DFG_OPERATION)
    complete_results(block, &full, operands, types);
  if (!(full.flags & DFG_EXITS))
    full.flags |= implied_exit(block, shape, operands);
  if (full.flags & DFG_EXITS)
    full.flags |= DFG_CHAINED;
  DfgNode *const node = create_node(session, &full);
  if (!node)
    return NULL;
  const DfgNode *const last = block->last;
  link_node(block, place_for(block, node), node);
  if (connect_all(session, node->operands, operands, shape->operand_count) &&
      (node->kind != DFG_OPERATION || complete_operation(session, node, shape)) &&
      (!(node->flags & (DFG_CHAINED | DFG_MAY_TRAP)) ||
       join_order(session, node, last, full.flags & DFG_CHAINED))) {
    if (node->next && is_side_exit(last) && !is_header(node))
      node->turn = AFTER_EXIT;
    return node;
  }
  dfg_free_node(session, node);
  return NULL;
}

DfgNode *dfg_add(DfgBlock *block, const DfgShape *shape, const DfgValue *operands) {
  return add_node(block, shape, operands);
}

// An operation with one result, or with type 0 none.
static DFG_INLINE DfgNode *add_common_operation(DfgBlock *block, unsigned opcode, unsigned flags,
                                                unsigned type, const DfgValue *operands,
                                                unsigned count) {
  const DfgShape shape = {DFG_OPERATION, opcode, flags, count, type != 0, &type};
  return add_node(block, &shape, operands);
}

// One copy serves the operations that are less common.
static DfgNode *add_operation(DfgBlock *block, unsigned opcode, unsigned flags, unsigned type,
                              const DfgValue *operands, unsigned count) {
  return add_common_operation(block, opcode, flags, type, operands, count);
}

DfgValue dfg_unary(DfgBlock *block, unsigned opcode, unsigned type, DfgValue operand) {
  return dfg_value(add_operation(block, opcode, 0, type, &operand, 1), 0);
}

DfgValue dfg_binary(DfgBlock *block, unsigned opcode, DfgValue left, DfgValue right) {
  const DfgValue operands[] = {left, right};
  if (!block)
    return dfg_value(NULL, 0);
  const DagfoldNodeInfo info = info_of(block, opcode);
  unsigned type = described_type(&info, 0, operands, 2);
  if (!type && info.result_count)
    type = type_of(left);
  return dfg_value(add_common_operation(block, opcode, 0, type, operands, 2), 0);
}

DfgValue dfg_compare(DfgBlock *block, unsigned condition, unsigned type, DfgValue left,
                     DfgValue right) {
  const DfgLiteral code = dfg_literal(DFG_CONDITION, condition);
  const DfgValue operands[] = {left, right, dfg_leaf(block, known(block, KNOWN_COND), 0, code)};
  return dfg_value(add_operation(block, known(block, KNOWN_SETCC), 0, type, operands, 3), 0);
}

static DfgValue with_literal(DfgNode *node, DfgLiteral literal) {
  if (node)
    dfg_set_leaf(session_of(node->block), node, literal);
  return dfg_value(node, 0);
}

static DfgValue add_leaf(DfgBlock *block, unsigned opcode, unsigned flags, unsigned type,
                         DfgLiteral literal) {
  const DfgShape shape = {DFG_OPERATION, opcode, flags, 0, 1, &type};
  if (literal.kind == DFG_INTEGER)
    literal.as.number = sign_extend(literal.as.number, bits_of(block, type));
  return with_literal(add_node(block, &shape, NULL), literal);
}

DfgValue dfg_leaf(DfgBlock *block, unsigned opcode, unsigned type, DfgLiteral literal) {
  unsigned flags = 0;
  for (Known node = 0; node < KNOWN_EMBEDDED_COUNT; node++)
    if (opcode == known(block, node))
      flags = DFG_EMBEDDED;
  return add_leaf(block, opcode, flags, type, literal);
}

DfgValue dfg_constant(DfgBlock *block, unsigned type, int64_t number) {
  return add_leaf(block, known(block, KNOWN_IMM), 0, type, dfg_literal(DFG_INTEGER, number));
}

static DfgValue null_leaf(const DfgBlock *block, const char *what) {
  if (block)
    dfg_fail(session_of(block), DFG_REFUSED, "a %s is null", what);
  return dfg_value(NULL, 0);
}

DfgValue dfg_address(DfgBlock *block, unsigned type, DfgVariable *variable) {
  if (!variable)
    return null_leaf(block, "variable");
  const unsigned opcode = known(block, variable->function ? KNOWN_FRAMEINDEX : KNOWN_GLOBALADDR);
  return dfg_leaf(block, opcode, type, (DfgLiteral){DFG_VARIABLE, {.variable = variable}});
}

DfgValue dfg_function_address(DfgBlock *block, unsigned type, DfgFunction *function) {
  if (!function)
    return null_leaf(block, "function");
  const DfgLiteral literal = {DFG_FUNCTION, {.function = function}};
  return dfg_leaf(block, known(block, KNOWN_GLOBALADDR), type, literal);
}

DfgValue dfg_label(DfgBlock *block, DfgBlock *target) {
  if (!target)
    return null_leaf(block, "block");
  return dfg_leaf(block, known(block, KNOWN_BB), 0, (DfgLiteral){DFG_BLOCK, {.block = target}});
}

DfgValue dfg_argument(DfgBlock *block, unsigned type, unsigned number) {
  const DfgShape shape = {.kind = DFG_ARGUMENT, .result_count = 1, .types = &type};
  return with_literal(dfg_add(block, &shape, NULL), dfg_literal(DFG_INTEGER, number));
}

DfgValue dfg_load(DfgBlock *block, unsigned type, DfgValue address, const DfgAccess *access) {
  const DfgAccess full = complete_access(block, access, type);
  if (block && (full.type == type) != (full.extension == DAGFOLD_NO_EXTENSION)) {
    dfg_fail(session_of(block), DFG_REFUSED,
             "a load extends exactly when its type in memory is not that of its result");
    return dfg_value(NULL, 0);
  }
  const unsigned opcode = known(block, full.ordering ? KNOWN_ATOMIC_LOAD : KNOWN_LD);
  const unsigned reads = dfg_is_ordered(&full) ? DFG_ORDERED_ACCESS : DFG_ONLY_READS;
  DfgNode *const node =
      add_common_operation(block, opcode, DFG_CHAINED | DFG_HAS_ACCESS | reads, type, &address, 1);
  if (node)
    node->payload.access = full;
  return dfg_value(node, 0);
}

DfgNode *dfg_store(DfgBlock *block, DfgValue value, DfgValue address, const DfgAccess *access) {
  DfgAccess full = complete_access(block, access, type_of(value));
  full.is_truncating = full.type != type_of(value);
  const DfgValue operands[] = {value, address};
  const unsigned opcode = known(block, full.ordering ? KNOWN_ATOMIC_STORE : KNOWN_ST);
  const unsigned flags = DFG_CHAINED | DFG_HAS_ACCESS | (full.ordering ? DFG_ORDERED_ACCESS : 0U);
  DfgNode *const node = add_common_operation(block, opcode, flags, 0, operands, 2);
  if (node)
    node->payload.access = full;
  return node;
}

DfgValue dfg_phi(DfgBlock *block, unsigned type) {
  const DfgShape shape = {.kind = DFG_PHI, .result_count = 1, .types = &type};
  return dfg_value(dfg_add(block, &shape, NULL), 0);
}

// Returns the first of the new operands. After a failure the node is as it was.
static DfgOperand *append(DfgSession *session, DfgNode *node, const DfgValue *values,
                          unsigned count) {
  DfgOperand *const added = dfg_grow(session, node, count);
  if (!added || connect_all(session, added, values, count))
    return added;
  dfg_shrink(session, node, node->operand_count - count, count);
  return NULL;
}

bool dfg_add_incoming(DfgValue phi, DfgValue value, DfgBlock *from) {
  if (!from)
    return null_leaf(phi.node ? phi.node->block : NULL, "block").node != NULL;
  const DfgValue pair[] = {value, value};
  DfgOperand *const added = append(session_of(from), phi.node, pair, 2);
  if (added)
    dfg_set_literal(&added[1], (DfgLiteral){DFG_BLOCK, {.block = from}});
  return added != NULL;
}

DfgNode *dfg_jump(DfgBlock *block, DfgBlock *target) {
  const DfgValue label = dfg_label(block, target);
  return add_operation(block, known(block, KNOWN_BR), DFG_TERMINATES, 0, &label, 1);
}

DfgNode *dfg_branch(DfgBlock *block, DfgValue condition, DfgBlock *if_true, DfgBlock *if_false) {
  const DfgValue operands[] = {condition, dfg_label(block, if_true)};
  DfgNode *const node =
      add_operation(block, known(block, KNOWN_BRCOND), DFG_BRANCHES, 0, operands, 2);
  return node && dfg_jump(block, if_false) ? node : NULL;
}

DfgNode *dfg_call(DfgBlock *block, unsigned opcode, unsigned type, DfgValue callee,
                  const DfgValue *arguments, unsigned count) {
  DfgNode *const node = add_operation(block, opcode, DFG_CHAINED | DFG_GROWABLE, type, &callee, 1);
  if (!node ||
      (append(session_of(block), node, arguments, count) && check_profile(session_of(block), node)))
    return node;
  dfg_free_node(session_of(block), node);
  return NULL;
}

DfgNode *dfg_return(DfgBlock *block, unsigned opcode, const DfgValue *values, unsigned count) {
  return add_operation(block, opcode, DFG_TERMINATES, 0, values, count);
}

DfgNode *dfg_switch(DfgBlock *block, unsigned opcode, DfgValue value, DfgBlock *otherwise) {
  const DfgValue operands[] = {value, dfg_label(block, otherwise)};
  return add_operation(block, opcode, DFG_TERMINATES | DFG_GROWABLE, 0, operands, 2);
}

bool dfg_add_case(DfgNode *node, int64_t number, DfgBlock *target) {
  DfgBlock *const block = node ? node->block : NULL;
  if (!block || !node->operand_count)
    return target && dfg_fail(session_of(target), DFG_REFUSED, "a case needs a switch in a block");
  const unsigned type = type_of(dfg_operand_value(&node->operands[0]));
  DfgValue pair[2];
  pair[0] = dfg_leaf(block, known(block, KNOWN_TIMM), type, dfg_literal(DFG_INTEGER, number));
  pair[1] = dfg_label(block, target);
  return append(session_of(block), node, pair, 2) != NULL;
}
