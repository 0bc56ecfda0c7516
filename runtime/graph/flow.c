// The flow graph. Dominators come from the iteration of Cooper, Harvey and Kennedy.
#include "flow.h"

static FlowBlock *facts(const Flow *flow, const DfgBlock *block) {
  return &flow->blocks[block->index];
}

static DfgBlock *enter(const Flow *flow, DfgBlock *block, DfgBlock *parent) {
  *facts(flow, block) =
      (FlowBlock){.unvisited = dfg_successors(block), .parent = parent, .is_reachable = true};
  return block;
}

// Fills `order` from its end, as the search leaves each block.
static void search(Flow *flow) {
  for (DfgBlock *block = enter(flow, flow->function->first, NULL); block;) {
    DfgBlock *const next = dfg_next_successor(&facts(flow, block)->unvisited);
    if (!next) {
      flow->order[flow->count - ++flow->reachable_count] = block;
      block = facts(flow, block)->parent;
    } else if (!facts(flow, next)->is_reachable) {
      block = enter(flow, next, block);
    }
  }
}

bool dfg_flow_order(Flow *flow, DfgFunction *function) {
  *flow = (Flow){.function = function};
  for (DfgBlock *block = function->first; block; block = block->next)
    block->index = flow->count++;
  flow->blocks = dfg_scratch(function->session, flow->count, sizeof *flow->blocks);
  flow->order = dfg_scratch(function->session, flow->count, sizeof *flow->order);
  if (!flow->blocks || !flow->order || !function->first)
    return false;
  search(flow);
  uint32_t at = flow->reachable_count;
  memmove(flow->order, flow->order + flow->count - at, at * sizeof *flow->order);
  for (DfgBlock *block = function->first; block; block = block->next)
    if (!facts(flow, block)->is_reachable)
      flow->order[at++] = block;
  for (uint32_t i = 0; i < flow->count; i++)
    facts(flow, flow->order[i])->rank = i;
  return true;
}

// Counts each block's predecessors, and stores them if there is room for them by now.
static void list_predecessors(const Flow *flow) {
  for (uint32_t i = 0; i < flow->count; i++) {
    DfgSuccessors all = dfg_successors(flow->order[i]);
    for (const DfgBlock *next; (next = dfg_next_successor(&all));) {
      FlowBlock *const to = facts(flow, next);
      if (to->stamp == i + 1)
        continue;
      to->stamp = i + 1;
      if (flow->predecessors)
        flow->predecessors[to->first_predecessor + to->predecessor_count] = flow->order[i];
      to->predecessor_count++;
    }
  }
}

static bool find_predecessors(Flow *flow) {
  list_predecessors(flow);
  size_t total = 0;
  for (FlowBlock *block = flow->blocks; block < flow->blocks + flow->count; block++) {
    block->first_predecessor = total;
    total += block->predecessor_count;
    block->predecessor_count = block->stamp = 0;
  }
  flow->predecessors = dfg_scratch(flow->function->session, total, sizeof *flow->predecessors);
  if (!flow->predecessors)
    return false;
  list_predecessors(flow);
  for (uint32_t i = 0; i < flow->count; i++)
    flow->blocks[i].stamp = 0;
  return true;
}

static DfgBlock *common_ancestor(const Flow *flow, DfgBlock *a, DfgBlock *b) {
  while (a != b) {
    if (facts(flow, a)->rank > facts(flow, b)->rank)
      a = facts(flow, a)->parent;
    else
      b = facts(flow, b)->parent;
  }
  return a;
}

// Lifts the block in the tree until it is under an ancestor of all its predecessors. Going from the
// last of them to the first keeps each climb short when a chain of blocks leads to one exit.
static bool lift(const Flow *flow, FlowBlock *block) {
  DfgBlock *ancestor = NULL;
  for (size_t i = block->predecessor_count; i-- > 0;) {
    DfgBlock *const from = flow->predecessors[block->first_predecessor + i];
    if (facts(flow, from)->is_reachable)
      ancestor = ancestor ? common_ancestor(flow, ancestor, from) : from;
  }
  ancestor = common_ancestor(flow, ancestor ? ancestor : block->parent, block->parent);
  const bool has_moved = ancestor != block->parent;
  block->parent = ancestor;
  return has_moved;
}

// Gives each block a range that holds the ranges of those that it dominates.
static void number_tree(const Flow *flow) {
  for (uint32_t i = flow->reachable_count; i-- > 1;) {
    FlowBlock *const block = facts(flow, flow->order[i]), *const parent =
                                                              facts(flow, block->parent);
    block->enter = parent->size + 1;
    parent->size += block->size + 1;
  }
  for (uint32_t i = 1; i < flow->reachable_count; i++) {
    FlowBlock *const block = facts(flow, flow->order[i]);
    block->enter += facts(flow, block->parent)->enter;
  }
}

bool dfg_flow_analyse(Flow *flow) {
  if (!find_predecessors(flow))
    return false;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t i = 1; i < flow->reachable_count; i++)
      has_changed |= lift(flow, facts(flow, flow->order[i]));
  }
  number_tree(flow);
  return true;
}

void dfg_flow_release(Flow *flow) {
  dfg_free_scratch(flow->function->session, flow->blocks);
  dfg_free_scratch(flow->function->session, flow->order);
  dfg_free_scratch(flow->function->session, flow->predecessors);
}

bool dfg_flow_dominates(const Flow *flow, const DfgBlock *a, const DfgBlock *b) {
  const FlowBlock *const above = facts(flow, a), *const below = facts(flow, b);
  if (!below->is_reachable)
    return above->rank <= below->rank;
  return above->is_reachable && above->enter <= below->enter &&
         below->enter <= above->enter + above->size;
}
