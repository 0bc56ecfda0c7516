// The host functions that ask about the order of a block's nodes, or disturb it.
//
// The block is numbered before it is selected, and from then on no node has a lower `index` than
// one that it depends on. So a search for a path between two stays between them.
#include "effects.h"
#include <dagfold/graph_host.h>

bool dfg_host_is_near(DfgSession *session, const DfgNode *node, const DfgNode *root) {
  return root->index - node->index <= DFG_FOLDING_REACH &&
         dfg_may_fold(session, (DfgNode *)node, root);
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
    drop_effects(from.node);
    if (from.node != session->selection.root)
      raise_followers(session, from);
  }
  if (to.node && to.node->kind == DFG_OPERATION)
    dfg_forward_uses(session, from, to);
  else if (to.node)
    move_uses(from, to);
}

bool dfg_host_depends(DfgSession *session, DfgNode *user, const DfgNode *node) {
  (void)session;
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
