// The selection pass. host_build.c and host_order.c serve the selector meanwhile.
#include "flow.h"
#include "node_memory.h"
#include <dagfold/graph_host.h>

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
  if (node->kind == DFG_INSTRUCTION) // it has been rewritten in place
    return true;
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
    if (is_live && node->kind == DFG_OPERATION && !select_node(session, selector, node))
      return false;
    previous = node->previous;
    if (!is_live || node->kind == DFG_OPERATION) { // folded, or replaced by another node
      bypass_node(node);
      free_node(session, node);
    }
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
