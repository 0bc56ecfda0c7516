// The pass that removes dead nodes: it marks what the effects need, and sweeps the rest.
#include "effects/effects.h"
#include "links.h"

// A read whose value is dead is only a link in the chain, and is spliced out.
enum { DEAD, LINK, LIVE };

static void reach(NodeStack *stack, DfgNode *node, unsigned state) {
  if (node->mark >= state)
    return;
  assert(stack->count < stack->capacity);
  node->mark = state;
  stack->items[stack->count++] = node;
}

static void reach_input(NodeStack *stack, const DfgOperand *input) {
  if (!input->node)
    return;
  const bool is_link = input->result == DAGFOLD_CHAIN && is_read(input->node);
  reach(stack, input->node, is_link ? LINK : LIVE);
}

static void mark_from(NodeStack *stack, DfgNode *root) {
  reach(stack, root, LIVE);
  while (stack->count) {
    const DfgNode *const node = stack->items[--stack->count];
    if (node->mark == LINK)
      reach_input(stack, dfg_chain(node));
    else
      for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
        reach_input(stack, input);
  }
}

static bool has_detached_user(const DfgOperand *use) {
  while (use && use->user->block)
    use = dfg_next_use(use);
  return use != NULL;
}

// A node that is not yet in a block keeps its operands alive.
static bool is_root(const DfgNode *node) {
  for (unsigned i = 0; i < node->result_count; i++)
    if (has_detached_user(dfg_results(node)[i].uses))
      return true;
  return is_pinned(node) || has_detached_user(node->order_uses[0]) ||
         has_detached_user(node->order_uses[1]);
}

static void splice_out(DfgSession *session, DfgNode *read) {
  const DfgValue chain = dfg_value(read, DAGFOLD_CHAIN);
  if (dfg_chain(read)->node)
    move_uses(chain, dfg_operand_value(dfg_chain(read)));
  for (DfgOperand *use; (use = *dfg_uses(chain));) {
    if (use->user->kind == DFG_TOKEN_FACTOR)
      dfg_shrink(session, use->user, (unsigned)(use - use->user->operands), 1);
    else
      clear_operand(use);
  }
}

static bool mark_block(DfgSession *session, const DfgBlock *block) {
  bool is_updated = true;
  for (DfgNode *node = block->first; node; node = node_after(node)) {
    if (may_be_stale(node) && !dfg_update_node(session, node))
      is_updated = false;
    if (node->mark != LIVE && is_root(node))
      mark_from(&session->stack, node);
  }
  return is_updated;
}

// Leaves the dead nodes on the stack, since others of them may yet use them in a cycle.
static void disconnect_block(DfgSession *session, const DfgBlock *block) {
  NodeStack *const dead = &session->stack;
  for (DfgNode *node = block->first; node; node = node_after(node)) {
    if (node->mark == LINK)
      splice_out(session, node);
    if (node->mark != LIVE) {
      clear_inputs(node);
      dead->items[dead->count++] = node;
    }
    node->mark = 0;
  }
}

static bool remove_from_function(DfgFunction *function) {
  DfgSession *const session = function->session;
  // A node is pushed at most once as a link, and once as live.
  if (!dfg_reserve_stack(session, 2 * session->node_count))
    return false;
  bool is_updated = true;
  for (const DfgBlock *block = function->first; block; block = block->next)
    is_updated &= mark_block(session, block);
  for (const DfgBlock *block = function->first; block; block = block->next)
    disconnect_block(session, block);
  while (session->stack.count)
    dfg_free_node(session, session->stack.items[--session->stack.count]);
  return is_updated;
}

bool dfg_remove_dead(DfgSession *session) {
  return dfg_each_function(session, remove_from_function);
}
