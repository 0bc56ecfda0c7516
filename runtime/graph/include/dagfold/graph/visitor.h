// A walk over the variables, blocks and nodes of a function.
#ifndef DAGFOLD_GRAPH_VISITOR_H
#define DAGFOLD_GRAPH_VISITOR_H

#include <dagfold/graph/module.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum DfgStep {
  DFG_CONTINUE,
  DFG_SKIP, // from begin_function or begin_block: go straight to the matching end
  DFG_STOP  // call nothing more
} DfgStep;

typedef enum DfgDirection { DFG_FORWARD, DFG_REVERSE } DfgDirection;

// Any callback may be null. `node` may move or erase the node that it is given, and `end_block`
// the block; what a callback inserts next to them is not visited.
typedef struct DfgVisitor {
  DfgStep (*begin_function)(void *context, DfgFunction *function);
  DfgStep (*variable)(void *context, DfgVariable *variable);
  DfgStep (*begin_block)(void *context, DfgBlock *block);
  DfgStep (*node)(void *context, DfgNode *node);
  DfgStep (*end_block)(void *context, DfgBlock *block);
  DfgStep (*end_function)(void *context, DfgFunction *function);
} DfgVisitor;

// Forward, the variables come before the blocks; in reverse, after. Either way a begin comes before
// its end. Returns false if a callback stopped the walk.
bool dfg_visit(DfgFunction *function, DfgDirection direction, const DfgVisitor *visitor,
               void *context);
// Visits each function that has blocks, in the module's order.
bool dfg_visit_module(DfgSession *session, DfgDirection direction, const DfgVisitor *visitor,
                      void *context);

#ifdef __cplusplus
}
#endif

#endif
