// The scheduler. Pinned nodes keep their order, and every other node comes just before its first
// user. Of a node's operands, the one that needs most registers goes first, as Sethi and Ullman
// advise.
#include "flags.h"

// A node's `mark` holds these, and above them its place among the Dependences. Its `index` holds
// the registers that it needs.
enum { HAS_LOCAL_USER = 1, OPEN = 2, PLACED = 4, ESTIMATED = 8, STATE_BITS = 4 };

// More operands than this keep their order.
enum { MOST_SORTED = 8 };

enum { AHEAD = 16 };

// Only a block with glue or traps has these.
typedef struct Dependences {
  DfgNode *group;   // glued nodes are placed as one group, which is known by its last
  DfgNode *trap;    // the last one before the node
  DfgNode *barrier; // likewise
} Dependences;

typedef struct Scheduler {
  DfgSession *session;
  DfgBlock *block;
  size_t count, input_count;
  unsigned flags;               // of all the nodes together
  bool has_flags;               // whether a value is made in the flags, or may be read from there
  bool has_source, has_barrier; // see effects.h
  bool is_out_of_order;         // whether the block could not run as it is
  Dependences *dependences;
  DfgNode **order; // the nodes placed so far
  size_t placed;
  DfgNode **stack;
  size_t depth;
} Scheduler;

static Dependences *dependences_of(const Scheduler *scheduler, const DfgNode *node) {
  return &scheduler->dependences[node->mark >> STATE_BITS];
}

static DfgNode *group_of(const Scheduler *scheduler, DfgNode *node) {
  return glued_after(node) ? dependences_of(scheduler, node)->group : node;
}

// The node of the same block that this input must wait for, or null.
static DfgNode *local_input(const DfgBlock *block, const DfgOperand *input) {
  return input->node && input->node->block == block ? input->node : NULL;
}

static void estimate_need(Scheduler *scheduler, DfgNode *node) {
  uint32_t most = 0, second = 0;
  const DfgOperand *input = dfg_inputs(node), *const end = dfg_inputs_end(node);
  for (const DfgBlock *const block = node->block; node->kind != DFG_PHI && input < end; input++) {
    DfgNode *const source = local_input(block, input);
    if (!source)
      continue;
    source->mark |= HAS_LOCAL_USER;
    // Selection may have left a node after its user.
    const uint32_t own = source->mark & ESTIMATED ? source->index : 1;
    if (!(source->mark & ESTIMATED))
      scheduler->is_out_of_order = true;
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

static DFG_INLINE bool wait_for(Scheduler *scheduler, DfgNode *source, const DfgNode *user_group) {
  DfgNode *const group = group_of(scheduler, source);
  if (group == user_group)
    return true;
  if (dfg_is_exit(group) && !dfg_is_exit(user_group))
    return dfg_fail_at(scheduler->session, DFG_INVALID, user_group,
                       "cannot schedule: the node would have to follow an exit");
  if (group->mark & PLACED)
    return true;
  if (group->mark & OPEN)
    return dfg_fail_at(scheduler->session, DFG_INVALID, user_group,
                       "cannot schedule: operands, effects and glue form a cycle");
  assert(scheduler->count + scheduler->depth < scheduler->session->stack.capacity);
  scheduler->stack[scheduler->depth++] = group;
  return true;
}

static DFG_INLINE bool push_input(Scheduler *scheduler, const DfgOperand *input,
                                  const DfgNode *user_group) {
  DfgNode *const source = local_input(scheduler->block, input);
  return !source || wait_for(scheduler, source, user_group);
}

// An effect waits for the last trap, and a trap also for the effects since then.
static bool push_pinned(Scheduler *scheduler, const DfgNode *node, const DfgNode *group) {
  DfgNode *const trap = dependences_of(scheduler, node)->trap;
  for (DfgNode *effect = node->previous; may_trap(node) && effect != trap;
       effect = effect->previous)
    if (is_effect(effect) && !wait_for(scheduler, effect, group))
      return false;
  return !trap || wait_for(scheduler, trap, group);
}

// A read waits for the last barrier, and a barrier for the reads since then.
static bool push_accesses(Scheduler *scheduler, const DfgNode *node, const DfgNode *group) {
  DfgNode *const barrier = dependences_of(scheduler, node)->barrier;
  if (!is_barrier(scheduler->session->options.target, node))
    return !is_read(node) || !barrier || wait_for(scheduler, barrier, group);
  for (DfgNode *read = node->previous; read != barrier; read = read->previous)
    if (is_read(read) && !wait_for(scheduler, read, group))
      return false;
  return true;
}

DFG_RARE static bool push_unchained_order(Scheduler *scheduler, const DfgNode *node,
                                          const DfgNode *group) {
  return (!is_pinned(node) || push_pinned(scheduler, node, group)) &&
         (!scheduler->has_barrier || push_accesses(scheduler, node, group));
}

// Pushes what the group waits for. The chain goes deepest: reads then come as they are needed.
static bool open_group(Scheduler *scheduler, DfgNode *group) {
  group->mark |= OPEN;
  for (const DfgNode *node = group; node; node = glued_before(node)) {
    if (scheduler->flags & DFG_MAY_TRAP && node->flags & (DFG_CHAINED | DFG_MAY_TRAP | DFG_EXITS) &&
        !push_unchained_order(scheduler, node, group))
      return false;
    if (dfg_chain(node) && !push_input(scheduler, dfg_chain(node), group))
      return false;
    const size_t first = scheduler->depth;
    for (uint32_t i = node->kind == DFG_PHI ? 0 : node->operand_count; i-- > 0;)
      if (!push_input(scheduler, &node->operands[i], group))
        return false;
    if (scheduler->depth - first > 1 && scheduler->depth - first <= MOST_SORTED)
      sort_by_need(scheduler->stack + first, scheduler->depth - first);
  }
  return true;
}

static inline void place_group(Scheduler *scheduler, DfgNode *group) {
  DfgNode *node = group;
  while (glued_before(node))
    node = glued_before(node);
  for (; node; node = glued_after(node)) {
    assert(scheduler->placed < scheduler->count);
    node->mark |= PLACED;
    scheduler->order[scheduler->placed++] = node;
  }
}

// Places all that the root needs, and the root too unless it is an exit. Exits wait for the end.
static bool place_from(Scheduler *scheduler, DfgNode *root) {
  scheduler->stack[scheduler->depth++] = root;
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

DFG_RARE static void note_flags(Scheduler *scheduler, const DfgNode *node) {
  const DagfoldTarget *const target = scheduler->session->options.target;
  scheduler->has_source |= is_flags_source(target, node);
  scheduler->has_flags =
      scheduler->has_flags || defines_flags(target, node) || passes_flags_by_chain(target, node);
}

static void scan_block(Scheduler *scheduler) {
  const DagfoldTarget *const target = scheduler->session->options.target;
  for (DfgNode *node = scheduler->block->first; node; node = node_after(node)) {
    scheduler->count++;
    scheduler->input_count += (size_t)(dfg_inputs_end(node) - dfg_inputs(node));
    scheduler->flags |= node->flags;
    if (lists_flags(target, node))
      note_flags(scheduler, node);
    if (node->operand_count && dfg_inputs_end(node)[-1].fixed_register &&
        dfg_reads_flags(target, dfg_inputs_end(node) - 1))
      scheduler->has_flags = true;
    estimate_need(scheduler, node);
  }
  // A reader may then lie before its source.
  scheduler->has_flags |= scheduler->has_source && scheduler->is_out_of_order;
}

static bool find_dependences(Scheduler *scheduler) {
  scheduler->dependences =
      dfg_scratch(scheduler->session, scheduler->count, sizeof *scheduler->dependences);
  if (!scheduler->dependences)
    return false;
  DfgNode *trap = NULL, *barrier = NULL;
  uint32_t place = 0;
  for (DfgNode *node = scheduler->block->first; node; node = node_after(node)) {
    node->mark |= place++ << STATE_BITS;
    dependences_of(scheduler, node)->trap = trap;
    dependences_of(scheduler, node)->barrier = barrier;
    trap = may_trap(node) ? node : trap;
    barrier = is_barrier(scheduler->session->options.target, node) ? node : barrier;
    scheduler->is_out_of_order |= glued_before(node) && glued_before(node) != node->previous;
  }
  scheduler->has_barrier = barrier != NULL;
  for (DfgNode *last = scheduler->block->first; last; last = node_after(last))
    for (DfgNode *node = glued_after(last) ? NULL : last; node; node = glued_before(node))
      dependences_of(scheduler, node)->group = last;
  return true;
}

static bool find_order(Scheduler *scheduler) {
  const size_t count = scheduler->count;
  const size_t edges = scheduler->input_count + (scheduler->flags & DFG_MAY_TRAP ? 4 * count : 0);
  if (!dfg_reserve_stack(scheduler->session, count + edges + 1) ||
      (scheduler->flags & (DFG_MAY_TRAP | DFG_GIVES_GLUE) && !find_dependences(scheduler)))
    return false;
  scheduler->order = scheduler->session->stack.items;
  scheduler->stack = scheduler->order + count;
  for (DfgNode *node = scheduler->block->first; node; node = node_after(node)) {
    const bool is_root = is_header(node) || is_pinned(node) || !(node->mark & HAS_LOCAL_USER);
    if (is_root && !(node->mark & PLACED) && !glued_after(node) && !place_from(scheduler, node))
      return false;
  }
  return place_exits(scheduler) &&
         (scheduler->placed == count ||
          dfg_fail(scheduler->session, DFG_INVALID, "cannot schedule: block '%s' has a cycle",
                   scheduler->block->label));
}

static void put_in_order(DfgBlock *block, DfgNode *const *order, size_t count) {
  block->first = block->last = NULL;
  for (size_t i = 0; i < count; i++) {
    prefetch((uintptr_t)order[i + AHEAD < count ? i + AHEAD : i]);
    order[i]->mark = 0;
    link_node(block, NULL, order[i]);
  }
}

static bool keeps_flags(DfgBlock *block) {
  if (dfg_flags_can_hold(block))
    return true;
  dfg_gather_flags_users(block);
  return dfg_flags_can_hold(block);
}

// Where the new order would lose flags, the block goes back to its old one.
static bool put_in_order_with_flags(const Scheduler *scheduler) {
  DfgBlock *const block = scheduler->block;
  DfgNode **const old = dfg_scratch(scheduler->session, scheduler->count, sizeof *old);
  size_t count = 0;
  for (DfgNode *node = block->first; old && node; node = node_after(node))
    old[count++] = node;
  put_in_order(block, scheduler->order, scheduler->count);
  if (old && !keeps_flags(block) && !scheduler->is_out_of_order) {
    put_in_order(block, old, count);
    keeps_flags(block);
  }
  dfg_free_scratch(scheduler->session, old);
  return old != NULL;
}

bool dfg_schedule_block(DfgBlock *block, bool *has_flags) {
  Scheduler scheduler = {.session = block->function->session, .block = block};
  scan_block(&scheduler);
  const bool is_found = find_order(&scheduler);
  dfg_free_scratch(scheduler.session, scheduler.dependences);
  if (!is_found) {
    for (DfgNode *node = block->first; node; node = node_after(node))
      node->mark = 0;
    return false;
  }
  *has_flags |= scheduler.has_flags;
  if (scheduler.has_flags)
    return put_in_order_with_flags(&scheduler);
  put_in_order(block, scheduler.order, scheduler.count);
  return true;
}

static bool schedule_function(DfgFunction *function) {
  bool has_flags = false;
  for (DfgBlock *block = function->first; block; block = block->next)
    if (!dfg_update_block(block) || !dfg_schedule_block(block, &has_flags))
      return false;
  return !has_flags || dfg_recompute_flags(function);
}

bool dfg_schedule(DfgSession *session) { return dfg_each_function(session, schedule_function); }
