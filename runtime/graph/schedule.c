// The scheduler. Effects keep their order, and every other node comes just before its first user.
// Of a node's operands, the one that needs most registers goes first, as Sethi and Ullman advise.
#include "internal.h"

// A node's `mark` holds these, and its `index` holds the registers that it needs.
enum { HAS_LOCAL_USER = 1, OPEN = 2, PLACED = 4, ESTIMATED = 8 };

// More operands than this keep their order.
enum { MOST_SORTED = 8 };

enum { AHEAD = 16 };

typedef struct Scheduler {
  DfgSession *session;
  DfgBlock *block;
  DfgNode **order; // the nodes placed so far
  size_t placed;
  DfgNode **stack;
  size_t depth;
} Scheduler;

static DfgNode *glued_before(const DfgNode *node) {
  const DfgOperand *const glue = dfg_glue(node);
  return glue ? glue->node : NULL;
}

static DfgNode *glued_after(const DfgNode *node) {
  return node->order_uses[1] && node->order_uses[1]->user->block ? node->order_uses[1]->user : NULL;
}

// Glued nodes are placed as one group, which is known by its last.
static DfgNode *group_of(DfgNode *node) {
  while (glued_after(node))
    node = glued_after(node);
  return node;
}

// The node of the same block that this input must wait for, or null.
static DfgNode *local_input(const DfgOperand *input) {
  const bool is_local = input->node && input->node->block == input->user->block;
  return is_local && input->user->kind != DFG_PHI ? input->node : NULL;
}

static void estimate_need(DfgNode *node) {
  uint32_t most = 0, second = 0;
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++) {
    DfgNode *const source = local_input(input);
    if (!source)
      continue;
    source->mark |= HAS_LOCAL_USER;
    // Selection may have left a node after its user.
    const uint32_t own = source->mark & ESTIMATED ? source->index : 1;
    const uint32_t need = input->result < DAGFOLD_CHAIN && !is_header(source) ? own : 0;
    second = need > most ? most : need > second ? need : second;
    most = need > most ? need : most;
  }
  node->index = most == second ? most + 1 : most;
  node->mark |= ESTIMATED;
}

static void sort_by_need(DfgNode **nodes, size_t count) {
  for (size_t i = 1; i < count; i++)
    for (size_t j = i; j > 0 && nodes[j - 1]->index > nodes[j]->index; j--) {
      DfgNode *const swapped = nodes[j];
      nodes[j] = nodes[j - 1];
      nodes[j - 1] = swapped;
    }
}

static bool push_input(Scheduler *scheduler, const DfgOperand *input, const DfgNode *user_group) {
  DfgNode *const source = local_input(input);
  DfgNode *const group = source && input->result != DAGFOLD_GLUE ? group_of(source) : NULL;
  if (!group || group == user_group || group->mark & PLACED)
    return true;
  if (group->mark & OPEN)
    return dfg_fail_at(scheduler->session, DFG_INVALID, input->user,
                       "cannot schedule: operands, chains and glue form a cycle");
  scheduler->stack[scheduler->depth++] = group;
  return true;
}

// Pushes what the group waits for. The chain goes deepest: reads then come as they are needed.
static bool open_group(Scheduler *scheduler, DfgNode *group) {
  group->mark |= OPEN;
  for (const DfgNode *node = group; node; node = glued_before(node)) {
    if (dfg_chain(node) && !push_input(scheduler, dfg_chain(node), group))
      return false;
    const size_t first = scheduler->depth;
    for (uint32_t i = node->operand_count; i-- > 0;)
      if (!push_input(scheduler, &node->operands[i], group))
        return false;
    if (scheduler->depth - first <= MOST_SORTED)
      sort_by_need(scheduler->stack + first, scheduler->depth - first);
  }
  return true;
}

static void place_group(Scheduler *scheduler, DfgNode *group) {
  DfgNode *node = group;
  while (glued_before(node))
    node = glued_before(node);
  for (; node; node = glued_after(node)) {
    node->mark |= PLACED;
    scheduler->order[scheduler->placed++] = node;
  }
}

// Places all that the root needs, and the root too unless it is an exit. Exits wait for the end.
static bool place_from(Scheduler *scheduler, DfgNode *root) {
  scheduler->stack[scheduler->depth++] = group_of(root);
  while (scheduler->depth) {
    DfgNode *const group = scheduler->stack[scheduler->depth - 1];
    if (!(group->mark & (OPEN | PLACED))) {
      if (!open_group(scheduler, group))
        return false;
      continue;
    }
    scheduler->depth--;
    if (!(group->mark & PLACED) && !dfg_is_exit(group))
      place_group(scheduler, group);
    group->mark |= PLACED;
  }
  return true;
}

static bool place_exits(Scheduler *scheduler) {
  DfgNode *const first = dfg_first_exit(scheduler->block);
  for (DfgNode *node = first; node; node = node_after(node)) {
    if (node != first && glued_before(node) && glued_before(node) != node->previous)
      return dfg_fail_at(scheduler->session, DFG_INVALID, node,
                         "cannot schedule: the node's glue would come between two exits");
    if (!glued_after(node))
      place_group(scheduler, node);
  }
  return true;
}

static bool find_order(Scheduler *scheduler, size_t count) {
  scheduler->stack = scheduler->order + count;
  for (DfgNode *node = scheduler->block->first; node; node = node_after(node)) {
    const bool is_root = is_header(node) || dfg_has_effect(node) || !(node->mark & HAS_LOCAL_USER);
    if (is_root && !(node->mark & PLACED) && !glued_after(node) && !place_from(scheduler, node))
      return false;
  }
  return place_exits(scheduler) &&
         (scheduler->placed == count ||
          dfg_fail(scheduler->session, DFG_INVALID, "cannot schedule: block '%s' has a cycle",
                   scheduler->block->label));
}

bool dfg_schedule_block(DfgBlock *block) {
  DfgSession *const session = block->function->session;
  size_t count = 0, inputs = 0;
  for (DfgNode *node = block->first; node; node = node_after(node), count++) {
    inputs += (size_t)(dfg_inputs_end(node) - dfg_inputs(node));
    estimate_need(node);
  }
  const bool has_room = dfg_reserve_stack(session, count + inputs + 1);
  Scheduler scheduler = {session, block, session->stack.items, 0, NULL, 0};
  if (!has_room || !find_order(&scheduler, count)) {
    for (DfgNode *node = block->first; node; node = node_after(node))
      node->mark = 0;
    return false;
  }
  block->first = block->last = NULL;
  for (size_t i = 0; i < count; i++) {
    prefetch((uintptr_t)scheduler.order[i + AHEAD < count ? i + AHEAD : i]);
    scheduler.order[i]->mark = 0;
    link_node(block, NULL, scheduler.order[i]);
  }
  return true;
}

static bool schedule_function(DfgFunction *function) {
  for (DfgBlock *block = function->first; block; block = block->next)
    if (!dfg_schedule_block(block))
      return false;
  return true;
}

bool dfg_schedule(DfgSession *session) { return dfg_each_function(session, schedule_function); }
