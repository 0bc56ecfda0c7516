// Keeps each value that is made in the flags intact until its users have read it.
//
// A definition that may be repeated is simply made again before a user that would miss it. One
// that may not, such as a compare with memory, must have its users close by.
#ifndef DAGFOLD_RUNTIME_GRAPH_FLAGS_H
#define DAGFOLD_RUNTIME_GRAPH_FLAGS_H

#include "../links.h"
#include "schedule.h"

// Whether the instruction may be repeated, along with those whose flags it reads.
bool dfg_may_recompute(const DagfoldTarget *target, const DfgNode *node);

// A chained instruction that would miss what a source has left in a register.
typedef struct LostFlags {
  const DfgNode *reader; // or null
  unsigned reg;
} LostFlags;

LostFlags dfg_lost_chained_flags(const DagfoldTarget *target, const DfgNode *source);
// Whether the node reads any of the registers that the source writes, with no value or glue for it.
bool dfg_is_chained_reader(const DagfoldTarget *target, const DfgNode *source, const DfgNode *node);

// Moves what it can out from between a definition that cannot be repeated and its users.
// Glued nodes must be neighbours.
void dfg_gather_flags_users(DfgBlock *block);

// The last of the nodes that must stay together with this one: those glued to it, and the exits.
static inline DfgNode *bundle_end(DfgNode *node) {
  while (node->next && (dfg_is_exit(node) || glued_before(node->next) == node))
    node = node->next;
  return node;
}

#endif
