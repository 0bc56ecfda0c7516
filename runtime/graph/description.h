// What the target's description asks of a node. Builders complete a node from it, and the verifier
// holds the node to it.
#ifndef DAGFOLD_RUNTIME_GRAPH_DESCRIPTION_H
#define DAGFOLD_RUNTIME_GRAPH_DESCRIPTION_H

#include "internal.h"

// The shape's flags, with the effects of its opcode or instruction. The target must have that.
unsigned dfg_described_flags(const DagfoldTarget *target, const DfgShape *shape);
// The type that the profile fixes for a result, or ties to one of these operands; or 0.
unsigned dfg_described_type(const DagfoldNodeInfo *info, unsigned result, const DfgValue *operands,
                            unsigned count);

// Each of these returns how the operation contradicts its description, or null.
const char *dfg_profile_fault(const DagfoldTarget *target, const DfgNode *node);
const char *dfg_effects_fault(const DagfoldTarget *target, const DfgNode *node);

#endif
