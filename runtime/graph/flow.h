// A function's flow graph: the order of its blocks, their predecessors, and dominance.
#ifndef DAGFOLD_RUNTIME_GRAPH_FLOW_H
#define DAGFOLD_RUNTIME_GRAPH_FLOW_H

#include "internal.h"

// By the block's index.
typedef struct FlowBlock {
  DfgSuccessors unvisited;
  DfgBlock *parent;  // in the search, and later in the tree of dominators
  uint32_t rank;     // its place in `order`
  uint32_t preorder; // in the search, from 1
  bool is_reachable;
  size_t first_predecessor, predecessor_count; // each counts once
  uint32_t enter, size;                        // its range in a walk of the tree of dominators
  size_t stamp;                                // for a user of the flow graph
} FlowBlock;

typedef struct Flow {
  DfgFunction *function;
  FlowBlock *blocks;
  DfgBlock **order; // reverse postorder, then the unreachable blocks as they lie
  uint32_t count, reachable_count, entered_count;
  DfgBlock **predecessors;
} Flow;

// Numbers and orders the blocks. Release the flow graph even if this fails.
bool dfg_flow_order(Flow *flow, DfgFunction *function);
// Each of these needs the one before it.
bool dfg_flow_predecessors(Flow *flow);
bool dfg_flow_dominators(Flow *flow);
void dfg_flow_release(Flow *flow);

// In unreachable code, whether `a` is reachable or lies no later than `b`.
bool dfg_flow_dominates(const Flow *flow, const DfgBlock *a, const DfgBlock *b);

#endif
