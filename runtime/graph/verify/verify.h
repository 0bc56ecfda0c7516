// The stages of the verifier.
#ifndef DAGFOLD_RUNTIME_GRAPH_VERIFY_H
#define DAGFOLD_RUNTIME_GRAPH_VERIFY_H

#include "../internal.h"

// The part of verification that needs the flow graph. The function must have passed the rest.
bool dfg_verify_flow(DfgFunction *function);
// Likewise. Flags and glue are checked only if the order is final and every node is selected.
bool dfg_verify_order(DfgFunction *function, bool is_final);
// As dfg_verify, before a pass that will put the instructions in order.
bool dfg_verify_unscheduled(DfgSession *session);

#endif
