// The host functions that ask about the order of a block's nodes, or disturb it.
//
// The first question numbers the block, and from then on no node has a lower `index` than one that
// it depends on. So a search for a path between two stays between them, unless the block has
// distant glue: glued nodes move as one, so a path may follow glue forward.
#include "select.h"

// Most blocks need no walk before they are selected, so it waits for the first question about their
// order. If it finds the chains stale, nothing is built, and the root is tried again.
static void prepare_to_fold(const DfgSession *session) {
  Selection *const selection = selection_of(session);
  if (!selection->is_scanned) {
    selection->is_scanned = true;
    selection->is_stale = !dfg_scan_block(selection->root->block);
  }
}

static bool note_folded_trap(Selection *selection, DfgNode *node) {
  for (unsigned i = 0; i < selection->trap_count; i++)
    if (selection->traps[i] == node)
      return true;
  if (selection->trap_count == MOST_FOLDED_TRAPS)
    return false;
  selection->traps[selection->trap_count++] = node;
  return true;
}

bool dfg_host_is_near(DfgSession *session, const DfgNode *node, const DfgNode *root) {
  prepare_to_fold(session);
  return root->index - node->index <= DFG_FOLDING_REACH &&
         dfg_may_fold(session->options.target, node, root) &&
         (!may_trap(node) || root != session->selection->root || // that one is only being priced
          note_folded_trap(session->selection, (DfgNode *)node));
}

static DFG_INLINE void raise_users(DfgSession *session, const DfgOperand *use, uint32_t index) {
  NodeStack *const stack = &session->stack;
  for (; use; use = dfg_next_use(use)) {
    DfgNode *const user = use->user;
    if (user->block != use->node->block || user->kind == DFG_PHI || user->index >= index)
      continue;
    user->index = index;
    if (glued_before(user) && glued_before(user)->index < index)
      user->block->has_distant_glue = true;
    session->selection->is_disordered = true;
    if (dfg_reserve_stack(session, stack->count + 1))
      stack->items[stack->count++] = user;
  }
}

// What followed a folded node now follows the instruction, though it may lie before it.
DFG_RARE static void raise_followers(DfgSession *session, DfgValue chain) {
  const uint32_t index = session->selection->root->index;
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
    if (from.node != session->selection->root)
      raise_followers(session, from);
  }
  if (to.node && to.node->kind == DFG_OPERATION)
    dfg_forward_uses(session, from, to);
  else if (to.node)
    move_uses(from, to);
}

// A search for a path to `goal`. What it has found is marked, and the root is never entered.
typedef struct Search {
  const DfgNode *goal, *root;
  uint32_t floor;      // no path leads through a lower index
  bool follows_glue;   // forward too
  bool stops_at_traps; // whether one that lies after the goal counts as a path
  bool has_path;       // or has taken too many steps to tell
  size_t count, steps;
  DfgNode *found[DFG_FOLDING_REACH + 1];
} Search;

static void start_search(Search *search, DfgSession *session, const DfgNode *goal) {
  prepare_to_fold(session);
  search->goal = goal;
  search->root = session->selection->root;
  search->follows_glue = goal->flags & (DFG_CHAINED | DFG_GIVES_GLUE);
  search->floor = search->follows_glue && goal->block->has_distant_glue ? 0 : goal->index;
  search->stops_at_traps = search->has_path = false;
  search->count = search->steps = 0;
}

static inline void reach(Search *search, DfgNode *node) {
  if (node == search->goal || ++search->steps > DFG_FOLDING_REACH) {
    search->has_path = true;
  } else if (node && node->block == search->goal->block && node->index >= search->floor &&
             !node->mark && node != search->root) {
    node->mark = 1;
    search->found[search->count++] = node;
    search->has_path |= search->stops_at_traps && may_trap(node);
  }
}

static bool finish_search(Search *search) {
  for (size_t i = 0; i < search->count && !search->has_path; i++) {
    const DfgNode *const node = search->found[i];
    const DfgOperand *input = dfg_inputs(node), *const end = dfg_inputs_end(node);
    for (; node->kind != DFG_PHI && input < end && !search->has_path; input++)
      reach(search, input->node);
    if (search->follows_glue && glued_after(node))
      reach(search, glued_after(node));
  }
  while (search->count)
    search->found[--search->count]->mark = 0;
  return search->has_path;
}

DFG_RARE static bool has_path(DfgSession *session, DfgNode *user, const DfgNode *node) {
  Search search;
  start_search(&search, session, node);
  search.root = user == search.root ? NULL : search.root;
  reach(&search, user);
  return finish_search(&search);
}

bool dfg_host_depends(DfgSession *session, DfgNode *user, const DfgNode *node) {
  prepare_to_fold(session);
  return (user->index >= node->index || node->block->has_distant_glue) &&
         has_path(session, user, node);
}

// The fold would also lift a trap that the glued nodes need above whatever follows the node.
bool dfg_host_glued_users_depend(void *host, DagfoldNode root, DagfoldNode node) {
  Search search;
  start_search(&search, host, node);
  search.stops_at_traps = true;
  for (DfgNode *user = glued_after(root); user && !search.has_path; user = glued_after(user)) {
    search.has_path = may_trap(user);
    for (const DfgOperand *input = dfg_inputs(user); input < dfg_inputs_end(user); input++) {
      const bool stays_inside =
          input->node == glued_before(user) || (input == dfg_chain(user) && input->node == node);
      if (!stays_inside)
        reach(&search, input->node);
    }
    search.has_path |= ++search.steps > DFG_FOLDING_REACH;
  }
  return finish_search(&search);
}
