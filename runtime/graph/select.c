// The selection pass, and the host functions that change the graph.
//
// Once a pattern tries to absorb an effect, the block is numbered, and from then on no node has a
// lower `index` than one that it depends on. So a search for a path between two stays between them.
#include "flow.h"
#include "node_memory.h"
#include <dagfold/graph_host.h>

// Keeps a function that few nodes need from crowding the registers of its caller.
#ifdef __GNUC__
#define DFG_RARE __attribute__((noinline))
#else
#define DFG_RARE
#endif

static void number_block(DfgSession *session) {
  if (session->selection.is_numbered)
    return;
  session->selection.is_numbered = true;
  uint32_t count = 0;
  for (DfgNode *node = session->selection.root->block->first; node; node = node->next)
    node->index = count++;
}

bool dfg_host_is_near(DfgSession *session, const DfgNode *node, const DfgNode *root) {
  number_block(session);
  return root->index - node->index <= DFG_FOLDING_REACH;
}

static inline DfgNode *place(DfgSession *session, DfgNode *node) {
  if (node) {
    link_node(session->selection.place->block, session->selection.place, node);
    node->index = session->selection.root->index;
  }
  return node;
}

DfgNode *dfg_host_create(DfgSession *session, const DfgShape *shape) {
  if (session->selection.root)
    return place(session, dfg_create(session, shape));
  dfg_fail(session, DFG_REFUSED, "dfg_host_create works only during selection");
  return NULL;
}

// A leaf is copied into the instruction, so that it dies unless a register needs it too.
static inline void set_value(DfgOperand *operand, DfgValue value, bool is_leaf) {
  if (is_leaf)
    dfg_set_literal(operand, value.node->payload.literal);
  else
    link_operand(operand, value);
}

DFG_RARE static bool wants_register(const DagfoldTarget *target, const DagfoldBuild *build,
                                    unsigned input) {
  const DagfoldInstruction instruction = dagfold_instruction(target, build->instruction);
  const unsigned index = instruction.output_count + input;
  return index < instruction.operand_count &&
         dagfold_operand_info(target, &instruction, index).register_class;
}

static bool stands_for_itself(const DfgSession *session, const DagfoldBuild *build,
                              unsigned input) {
  const DfgNode *const node = build->operands[input].value.node;
  if (build->operands[input].kind == DAGFOLD_VALUE)
    return node->flags & DFG_EMBEDDED && !wants_register(session->options.target, build, input);
  return node == build->root || (node->kind == DFG_OPERATION && !(node->flags & DFG_HAS_ACCESS) &&
                                 node->payload.literal.kind != DFG_NOTHING);
}

static void set_operands(const DfgSession *session, DfgNode *node, const DagfoldBuild *build) {
  DfgOperand *operand = node->operands;
  for (unsigned i = 0; i < build->operand_count; i++, operand++) {
    const DagfoldOperand *const from = &build->operands[i];
    if (from->kind == DAGFOLD_IMMEDIATE)
      operand->as.literal = dfg_literal(DFG_INTEGER, from->number);
    else if (from->kind == DAGFOLD_REGISTER)
      operand->as.literal = dfg_literal(DFG_REGISTER, from->number);
    else
      set_value(operand, dfg_value_of(from->value), stands_for_itself(session, build, i));
  }
  const DfgNode *const root = build->root;
  for (unsigned i = build->first_extra; build->is_variadic && i < root->operand_count; i++)
    set_value(operand++, dfg_operand_value(&root->operands[i]),
              root->operands[i].node->flags & DFG_EMBEDDED);
  for (unsigned i = 0; i < build->fixed_count; i++, operand++) {
    link_operand(operand, dfg_value_of(build->fixed[i].value));
    operand->fixed_register = (uint16_t)build->fixed[i].number;
  }
}

static bool only_reads(const DfgSession *session, const DagfoldBuild *build) {
  for (unsigned i = 0; i < build->access_count; i++)
    if (dfg_has_effect(build->accesses[i]))
      return false;
  return build->access_count && !dfg_has_effect(build->root) &&
         !(dagfold_instruction(session->options.target, build->instruction).flags &
           (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS | DAGFOLD_IS_CALL));
}

static DfgShape shape_of(const DfgSession *session, const DagfoldBuild *build) {
  const DfgNode *const root = build->root;
  DfgShape shape = {
      DFG_INSTRUCTION,   build->instruction, 0, build->operand_count + build->fixed_count,
      build->type_count, build->types};
  if (build->is_variadic && root->operand_count > build->first_extra)
    shape.operand_count += root->operand_count - build->first_extra;
  if (build->has_chain)
    shape.flags |= DFG_CHAINED | (only_reads(session, build) ? DFG_ONLY_READS : 0);
  if (build->access_count && dfg_node_of(build->accesses[0])->flags & DFG_HAS_ACCESS)
    shape.flags |= DFG_HAS_ACCESS;
  shape.flags |= (build->glue ? DFG_TAKES_GLUE : 0) | (build->gives_glue ? DFG_GIVES_GLUE : 0);
  return shape;
}

DFG_RARE static DfgNode *join_chains(DfgSession *session, const DagfoldBuild *build) {
  const DfgShape shape = {.kind = DFG_TOKEN_FACTOR, .operand_count = build->chain_count};
  DfgNode *const joined = place(session, dfg_make_node(session, &shape));
  for (unsigned i = 0; joined && i < build->chain_count; i++)
    link_operand(&joined->operands[i], dfg_value(build->chains[i], DAGFOLD_CHAIN));
  return joined;
}

DfgNode *dfg_host_build(DfgSession *session, const DagfoldBuild *build) {
  DfgNode *chain = NULL;
  if (build->has_chain && build->chain_count)
    chain = build->chain_count == 1 ? build->chains[0] : join_chains(session, build);
  // A hook that failed to make a node has left a null operand.
  if (session->status != DFG_OK)
    return NULL;
  const DfgShape shape = shape_of(session, build);
  DfgNode *const node = place(session, make_node(session, &shape));
  if (!node)
    return NULL;
  set_operands(session, node, build);
  if (chain)
    link_operand(dfg_chain(node), dfg_value(chain, DAGFOLD_CHAIN));
  if (build->glue)
    link_operand(dfg_glue(node), dfg_value(build->glue, DAGFOLD_GLUE));
  if (shape.flags & DFG_HAS_ACCESS)
    node->payload.access = dfg_node_of(build->accesses[0])->payload.access;
  return node;
}

static void raise_users(DfgSession *session, const DfgOperand *use, uint32_t index) {
  NodeStack *const stack = &session->stack;
  for (; use; use = dfg_next_use(use)) {
    DfgNode *const user = use->user;
    if (user->block != use->node->block || user->kind == DFG_PHI || user->index >= index)
      continue;
    user->index = index;
    session->selection.is_disordered = true;
    if (dfg_reserve_stack(session, stack->count + 1))
      stack->items[stack->count++] = user;
  }
}

// What followed a folded node now follows the instruction, though it may lie before it.
DFG_RARE static void raise_followers(DfgSession *session, DfgValue chain) {
  number_block(session);
  const uint32_t index = session->selection.root->index;
  raise_users(session, *dfg_uses(chain), index);
  while (session->stack.count) {
    const DfgNode *const node = session->stack.items[--session->stack.count];
    for (unsigned i = 0; i < node->result_count; i++)
      raise_users(session, dfg_results(node)[i].uses, index);
    raise_users(session, node->order_uses[0], index);
    raise_users(session, node->order_uses[1], index);
  }
}

void dfg_host_replace(DfgSession *session, DfgValue from, DfgValue to) {
  if (!dfg_has_result(from.node, from.result))
    return;
  if (from.result == DAGFOLD_CHAIN) {
    // The instruction has taken over the effect, so the node is dead once it has no users.
    from.node->flags |= DFG_ONLY_READS;
    if (from.node != session->selection.root)
      raise_followers(session, from);
  }
  if (to.node)
    move_uses(from, to);
}

int64_t dfg_host_real_bits(const DfgSession *session, const DfgNode *node) {
  if (!node->result_count || session->options.target->types[dfg_results(node)[0].type].bits != 32)
    return node->payload.literal.as.number;
  const union {
    float real;
    int32_t bits;
  } single = {(float)node->payload.literal.as.real};
  return single.bits;
}

bool dfg_host_depends(DfgSession *session, DfgNode *user, const DfgNode *node) {
  number_block(session);
  if (user == node || user->block != node->block || user->index < node->index)
    return user == node;
  DfgNode *found[DFG_FOLDING_REACH + 1];
  size_t count = 0, steps = 0;
  bool may_depend = false;
  found[count++] = user;
  for (size_t i = 0; i < count && !may_depend; i++) {
    const DfgOperand *input = dfg_inputs(found[i]), *const end = dfg_inputs_end(found[i]);
    for (; found[i]->kind != DFG_PHI && input < end && !may_depend; input++) {
      DfgNode *const source = input->node;
      may_depend = source == node || ++steps > DFG_FOLDING_REACH;
      if (!may_depend && source && source->block == node->block && source->index >= node->index &&
          !source->mark) {
        source->mark = 1;
        found[count++] = source;
      }
    }
  }
  while (count)
    found[--count]->mark = 0;
  return may_depend;
}

DFG_RARE static bool report(DfgSession *session, const DfgNode *node, DagfoldOutcome outcome) {
  if (outcome.status == DAGFOLD_MISSING_HOOK)
    return dfg_fail_at(session, DFG_MISSING_HOOK, node, "the best pattern needs the hook '%s'",
                       dagfold_name(session->options.target, DAGFOLD_HOOKS, outcome.hook));
  if (outcome.status == DAGFOLD_NO_PATTERN)
    return dfg_fail_at(session, DFG_NO_PATTERN, node, "no pattern covers the node");
  return dfg_fail_at(session, DFG_NO_PATTERN, node, "a transform of the best pattern failed");
}

// Destroys the instructions that were made for a node before its selection failed.
static void discard_after(DfgSession *session, const DfgNode *last_kept) {
  const DfgNode *const end = session->selection.place;
  while (end->previous != last_kept)
    dfg_free_node(session, end->previous);
}

static bool select_node(DfgSession *session, const DagfoldSelector *selector, DfgNode *node) {
  const unsigned exit_flags = node->flags & (DFG_BRANCHES | DFG_TERMINATES);
  session->selection.root = node;
  session->selection.place = exit_flags ? dfg_first_exit(node->block) : node;
  const DfgNode *const last_old = session->selection.place->previous;
  const DagfoldOutcome outcome = session->options.target->select(selector, node);
  if (outcome.status != DAGFOLD_SELECTED) {
    discard_after(session, last_old);
    return report(session, node, outcome);
  }
  if (dfg_is_used(node))
    return dfg_fail_at(session, DFG_NO_PATTERN, node,
                       "the node has a result, chain or glue that its pattern does not give");
  if (exit_flags) {
    dfg_node_of(outcome.node)->flags |= (uint16_t)exit_flags;
    dfg_insert(node->block, node, outcome.node);
  }
  return true;
}

// Goes from the last node to the first, so that a node's users have been selected before it.
static bool select_nodes(DfgSession *session, const DagfoldSelector *selector, DfgBlock *block) {
  for (DfgNode *node = block->last, *previous; node; node = previous) {
    const bool is_live = dfg_is_used(node) || dfg_has_effect(node) || is_header(node);
    if (is_live && node->kind != DFG_OPERATION) {
      previous = node->previous;
      continue;
    }
    if (is_live && !select_node(session, selector, node))
      return false;
    previous = node->previous;
    bypass_node(node);
    free_node(session, node);
  }
  return session->status == DFG_OK;
}

static bool select_block(DfgSession *session, const DagfoldSelector *selector, DfgBlock *block) {
  bool is_done = select_nodes(session, selector, block);
  if (session->selection.is_disordered)
    is_done = dfg_schedule_block(block) && is_done;
  session->selection = (Selection){0};
  return is_done;
}

// A block comes before those that dominate it, for it may absorb their constants.
static bool select_function(DfgFunction *function) {
  DfgSession *const session = function->session;
  DagfoldSelector selector = session->options.selector;
  selector.host = session;
  if (function->features)
    selector.features = function->features;
  Flow flow;
  bool is_done = dfg_flow_order(&flow, function);
  for (uint32_t i = flow.count; is_done && i-- > 0;)
    is_done = select_block(session, &selector, flow.order[i]);
  dfg_flow_release(&flow);
  return is_done;
}

bool dfg_select(DfgSession *session) {
  return session->status == DFG_OK && dfg_each_function(session, select_function);
}
