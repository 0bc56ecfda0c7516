// A function's flow graph: the order of its blocks, their predecessors, and dominance.
#ifndef DAGFOLD_RUNTIME_GRAPH_FLOW_H
#define DAGFOLD_RUNTIME_GRAPH_FLOW_H

#include "internal.h"

// By the block's index, which is also how the members name others. A large function's blocks are
// slow to reach, so they are read once and the rest of the work is on these.
typedef struct FlowBlock {
  DfgBlock *block;
  uint32_t first_successor; // they end where the next block's start
  uint32_t visited;         // how many of them the search has taken
  uint32_t parent;          // in the search, and later in the tree of dominators
  uint32_t rank;            // its place in `order`
  uint32_t preorder;        // in the search, from 1; 0 if it is unreachable
  uint32_t first_predecessor, predecessor_count; // each counts once
  uint32_t enter, size;                          // its range in a walk of the tree of dominators
  uint32_t stamp;                                // for a user of the flow graph
} FlowBlock;

typedef struct Flow {
  DfgFunction *function;
  FlowBlock *blocks;
  uint32_t *order; // reverse postorder, then the unreachable blocks as they lie
  uint32_t count, reachable_count;
  uint32_t *successors, *predecessors;
} Flow;

static inline DfgBlock *block_at(const Flow *flow, uint32_t rank) {
  return flow->blocks[flow->order[rank]].block;
}

// Numbers and orders the blocks. Release the flow graph even if this fails.
bool dfg_flow_order(Flow *flow, DfgFunction *function);
// Each of these needs the one before it.
bool dfg_flow_predecessors(Flow *flow);
bool dfg_flow_dominators(Flow *flow);
void dfg_flow_release(Flow *flow);

// In unreachable code, whether `a` is reachable or lies no later than `b`.
bool dfg_flow_dominates(const Flow *flow, const DfgBlock *a, const DfgBlock *b);

#endif
