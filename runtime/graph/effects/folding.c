// Whether folding a node into its user keeps traps in order and flags live.
#include "effects.h"
#include <dagfold/graph_host.h>

enum { HAS_READ = 1, HAS_EFFECT = 2, HAS_TRAP = 4, HAS_GLUE = 8, HAS_ANYTHING = 15 };

// What lies between two nodes of a block. Anything may, if they are far apart.
static unsigned scan_between(const DagfoldTarget *target, const DfgNode *first,
                             const DfgNode *last) {
  unsigned found = 0, steps = 0;
  for (const DfgNode *node = first->next; node != last; node = node->next) {
    if (!node || ++steps > DFG_FOLDING_REACH)
      return HAS_ANYTHING;
    found |= (is_read(node) ? HAS_READ : 0U) | (is_effect(node) ? HAS_EFFECT : 0U) |
             (may_come_to_trap(target, node) ? HAS_TRAP : 0U) | (is_glued(node) ? HAS_GLUE : 0U);
  }
  return found;
}

// Whether a barrier lies between a read and the root, or the last node that the root is glued to.
static bool would_cross_barrier(const DagfoldTarget *target, const DfgNode *read,
                                const DfgNode *root) {
  unsigned steps = 0;
  for (const DfgNode *node = read->next; root; node = node->next) {
    if (!node || ++steps > DFG_FOLDING_REACH)
      return true;
    if (node == root)
      root = glued_after(root);
    else if (is_barrier(target, node))
      return true;
  }
  return false;
}

// A fold either sinks the node to the root, or lifts the root and its operands above what follows
// the node by chain. A glued root has yet to move to its neighbours, and would take a trap along.
static bool keeps_traps_in_order(const DagfoldTarget *target, const DfgNode *node,
                                 const DfgNode *root) {
  const unsigned between = scan_between(target, node, root);
  if (may_trap(node))
    return !between && !is_glued(root) && !is_hoisted(root);
  if (is_read(node) && (between & HAS_TRAP || glued_after(root)) &&
      would_cross_barrier(target, node, root))
    return false;
  const bool is_followed = between & (is_effect(node) ? HAS_EFFECT | HAS_READ : HAS_EFFECT);
  if (between & HAS_TRAP)
    return !is_followed && !is_effect(node);
  return !is_followed || !may_come_to_trap(target, root);
}

// To fold a node that is glued to another makes one run of glue of that one's and the root's.
// All of it comes together, with what it needs, wherever a trap may lie.
static bool joins_runs_across_trap(const DagfoldTarget *target, const DfgNode *first,
                                   const DfgNode *last) {
  for (unsigned steps = 0; glued_before(first) || glued_after(last); steps++) {
    if (steps > DFG_FOLDING_REACH)
      return true;
    first = glued_before(first) ? glued_before(first) : first;
    last = glued_after(last) ? glued_after(last) : last;
  }
  return may_come_to_trap(target, first) || may_come_to_trap(target, last) ||
         scan_between(target, first, last) & HAS_TRAP;
}

// The first of the node's few uses that needs it in the flags. Users are selected first.
static const DfgOperand *use_in_flags(const DagfoldTarget *target, const DfgNode *node) {
  enum { MOST_USES = 8 };
  for (unsigned i = 0; i < node->result_count; i++) {
    const DfgOperand *use = dfg_results(node)[i].uses;
    for (unsigned seen = 0; use && seen < MOST_USES; use = dfg_next_use(use), seen++)
      if (use->fixed_register && target->registers[use->fixed_register].is_flags)
        return use;
  }
  return NULL;
}

static bool is_only_use(const DfgOperand *use) {
  for (unsigned i = 0; i < use->node->result_count; i++)
    if (dfg_results(use->node)[i].uses != (i == use->result ? use : NULL))
      return false;
  return !dfg_next_use(use);
}

// A compare that has taken over a load cannot be repeated, so nothing may ever call for that.
static bool keeps_flags_live(const DagfoldTarget *target, const DfgNode *node,
                             const DfgNode *root) {
  const DfgOperand *const use = use_in_flags(target, root);
  if (!use)
    return true;
  const DfgNode *const user = use->user;
  return is_only_use(use) && user->block == root->block && !use_in_flags(target, user) &&
         !glued_before(user) &&
         !(scan_between(target, node, user) & ~(is_read(node) ? HAS_READ : 0U));
}

bool dfg_may_fold(const DagfoldTarget *target, const DfgNode *node, const DfgNode *root) {
  assert(node->block == root->block);
  if (glued_before(node) && root->block->has_traps && joins_runs_across_trap(target, node, root))
    return false;
  return !(node->flags & (DFG_CHAINED | DFG_MAY_TRAP)) ||
         ((!root->block->has_traps || keeps_traps_in_order(target, node, root)) &&
          keeps_flags_live(target, node, root));
}
