// Keeps each value that is made in the flags intact until its users have read it.
//
// A definition that may be repeated is simply made again before a user that would miss it. One
// that may not, such as a compare with memory, must have its users close by.
#ifndef DAGFOLD_RUNTIME_GRAPH_FLAGS_H
#define DAGFOLD_RUNTIME_GRAPH_FLAGS_H

#include "registers.h"

// Whether the instruction may be repeated, along with those whose flags it reads.
bool dfg_may_recompute(const DagfoldTarget *target, const DfgNode *node);

// The rest expect glued nodes to be neighbours, except for the verifier's.

// Whether dfg_recompute_flags can mend this block, whatever the other blocks do.
bool dfg_flags_can_hold(DfgBlock *block);
// Moves what it can out from between a definition that cannot be repeated and its users.
void dfg_gather_flags_users(DfgBlock *block);
// Repeats each definition where a user would miss it. Fails if that is impossible.
bool dfg_recompute_flags(DfgFunction *function);
bool dfg_verify_flags(DfgFunction *function);

// The last of the nodes that must stay together with this one: those glued to it, and the exits.
static inline DfgNode *bundle_end(DfgNode *node) {
  while (node->next && (dfg_is_exit(node) || glued_before(node->next) == node))
    node = node->next;
  return node;
}

#endif
