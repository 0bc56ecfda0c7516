// Brings the users of flags next to a definition that cannot be repeated. Of the nodes between
// them, those that the users do not wait for go after the last user, and those that do not wait
// for the definition go before it.
#include "flags.h"

// A node's `mark` holds these.
enum { IN_RANGE = 1, FOLLOWS_DEFINITION = 2, PRECEDES_USER = 4 };

// A range that is too crowded stays as it is, so that the work on a block is linear.
enum { STEPS_PER_NODE = 64 };

typedef struct Range {
  const DagfoldTarget *target;
  DfgNode *definition;
  const DfgNode *last_chained_reader; // or null
  DfgNode *first, *end; // from the definition's bundle to the node after the last user's
  DfgNode *exits;       // the start of the block's last bundle
  bool reaches_exits;   // if so, `end` is their bundle, and nothing may be put after it
  bool has_barrier;
} Range;

static DfgNode *bundle_start(DfgNode *node) {
  while (node->previous && (dfg_is_exit(node->previous) || glued_before(node) == node->previous))
    node = node->previous;
  return node;
}

static size_t count_reads(const Range *range, const DfgNode *user) {
  assert(user);
  size_t count = user == range->last_chained_reader;
  for (const DfgOperand *operand = user->operands; operand < dfg_inputs_end(user); operand++)
    count += operand->node == range->definition && dfg_reads_flags(range->target, operand);
  return count;
}

static bool is_reader(const Range *range, const DfgNode *node) {
  return count_reads(range, node) ||
         (range->last_chained_reader &&
          dfg_is_chained_reader(range->target, range->definition, node));
}

static size_t count_readers(const Range *range) {
  size_t count = range->last_chained_reader != NULL;
  for (unsigned i = 0; i < range->definition->result_count; i++)
    for (const DfgOperand *use = dfg_results(range->definition)[i].uses; use;
         use = dfg_next_use(use))
      count += dfg_reads_flags(range->target, use);
  return count;
}

// A node that reads other flags may have their definition repeated just before it.
static bool disturbs(const Range *range, const DfgNode *node) {
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (operand->node != range->definition && dfg_reads_flags(range->target, operand))
      return true;
  return dfg_writes(range->target, node, 0);
}

// Returns whether anything in the range gets in the way.
static bool find_range(Range *range, size_t *budget) {
  size_t readers = count_readers(range);
  bool is_disturbed = false;
  for (DfgNode *node = range->first; readers && *budget;) {
    range->reaches_exits = node == range->exits;
    range->end = range->reaches_exits ? node : bundle_end(node)->next;
    if (range->reaches_exits)
      return is_disturbed;
    const bool is_later = node != range->first;
    for (; node != range->end; node = node->next) {
      readers -= count_reads(range, node);
      is_disturbed |= is_later && readers && disturbs(range, node);
      range->has_barrier |= is_barrier(range->target, node);
      *budget -= *budget != 0;
    }
  }
  return is_disturbed && !readers;
}

static bool keeps_order(const Range *range, const DfgNode *node) {
  return is_pinned(node) || (range->has_barrier && is_read(node));
}

static bool has_marked_input(const DfgNode *node, uint32_t mark) {
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
    if (input->node && input->node->mark & mark)
      return true;
  return false;
}

static void mark_followers(const Range *range) {
  bool has_pinned_follower = false;
  for (DfgNode *first = range->first, *end; first != range->end; first = end) {
    end = bundle_end(first)->next;
    bool follows = first == range->first, has_pinned = false;
    for (const DfgNode *node = first; node != end; node = node->next) {
      follows |= has_marked_input(node, FOLLOWS_DEFINITION);
      has_pinned |= keeps_order(range, node);
    }
    follows |= has_pinned && has_pinned_follower;
    has_pinned_follower |= has_pinned && follows;
    for (DfgNode *node = first; node != end; node = node->next)
      node->mark = IN_RANGE | (follows ? FOLLOWS_DEFINITION : 0U);
  }
}

static void mark_with_inputs(DfgNode *node) {
  node->mark |= PRECEDES_USER;
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
    if (input->node && input->node->mark & IN_RANGE)
      input->node->mark |= PRECEDES_USER;
}

static void mark_leaders(const Range *range) {
  bool has_pinned_leader = false;
  for (DfgNode *end = range->end, *first; end != range->first; end = first) {
    first = bundle_start(end->previous);
    bool leads = range->reaches_exits || first == range->first, has_pinned = false;
    for (const DfgNode *node = first; node != end; node = node->next) {
      leads |= node->mark & PRECEDES_USER || is_reader(range, node);
      has_pinned |= keeps_order(range, node);
    }
    leads |= has_pinned && has_pinned_leader;
    has_pinned_leader |= has_pinned && leads;
    for (DfgNode *node = first; leads && node != end; node = node->next)
      mark_with_inputs(node);
  }
}

// Returns the first node that it has lifted, or null.
static DfgNode *clear_range(const Range *range) {
  DfgNode *const last = range->end->previous, *lifted = NULL;
  for (DfgNode *node = range->first, *next; node; node = next) {
    next = node == last ? NULL : node->next;
    DfgNode *const place = !(node->mark & PRECEDES_USER)        ? range->end
                           : !(node->mark & FOLLOWS_DEFINITION) ? range->first
                                                                : NULL;
    node->mark = 0;
    if (place)
      dfg_insert(node->block, place, node);
    if (place == range->first && !lifted)
      lifted = node;
  }
  return lifted;
}

// Returns where to go on. What has been lifted may have left users of its own behind.
static DfgNode *gather_for_bundle(const DagfoldTarget *target, DfgNode *first, DfgNode *exits,
                                  size_t *budget) {
  DfgNode *const last = bundle_end(first);
  for (DfgNode *node = first; node != last->next; node = node->next) {
    Range range = {.target = target, .definition = node, .first = first, .exits = exits};
    if (is_flags_source(target, node))
      range.last_chained_reader = dfg_last_chained_reader(target, node);
    const bool is_unrepeatable = range.last_chained_reader ||
                                 (defines_flags(target, node) && !dfg_may_recompute(target, node));
    if (!is_unrepeatable || !find_range(&range, budget))
      continue;
    mark_followers(&range);
    mark_leaders(&range);
    DfgNode *const lifted = clear_range(&range);
    if (lifted)
      return lifted;
  }
  return last->next;
}

void dfg_gather_flags_users(DfgBlock *block) {
  const DagfoldTarget *const target = block->function->session->options.target;
  size_t budget = 0;
  for (const DfgNode *node = block->first; node; node = node_after(node))
    budget += STEPS_PER_NODE;
  DfgNode *const exits = block->last ? bundle_start(block->last) : NULL;
  for (DfgNode *node = block->first; node != exits && budget;)
    node = gather_for_bundle(target, node, exits, &budget);
}
