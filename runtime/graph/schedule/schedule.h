// What scheduling offers to selection and to the verifier.
#ifndef DAGFOLD_RUNTIME_GRAPH_SCHEDULE_H
#define DAGFOLD_RUNTIME_GRAPH_SCHEDULE_H

#include "registers.h"

// Sets `has_flags` if a value of the block lies in flags, and so calls for dfg_recompute_flags.
bool dfg_schedule_block(DfgBlock *block, bool *has_flags);

// The last instruction that gets flags from the source by the chain alone, or null.
DfgNode *dfg_last_chained_reader(const DagfoldTarget *target, const DfgNode *source);

static inline bool passes_flags_by_chain(const DagfoldTarget *target, const DfgNode *node) {
  return is_flags_source(target, node) && dfg_last_chained_reader(target, node);
}

// These two expect glued nodes to be neighbours.
// Whether dfg_recompute_flags can mend this block, whatever the other blocks do.
bool dfg_flags_can_hold(DfgBlock *block);
// Repeats each definition where a user would miss it. Fails if that is impossible.
bool dfg_recompute_flags(DfgFunction *function);

bool dfg_verify_flags(DfgFunction *function);

#endif
