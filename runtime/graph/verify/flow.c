// The verifier's checks that need the flow graph: phis against predecessors, and dominance.
#include "../flow.h"
#include "verify.h"

// `stamp` is new to every block.
static bool names_each_predecessor_once(const Flow *flow, const DfgNode *phi, uint32_t stamp) {
  const FlowBlock *const block = &flow->blocks[phi->block->index];
  for (uint32_t i = 0; i < block->predecessor_count; i++)
    flow->blocks[flow->predecessors[block->first_predecessor + i]].stamp = stamp;
  for (const DfgOperand *pair = phi->operands; pair < dfg_inputs_end(phi); pair += 2) {
    FlowBlock *const from = &flow->blocks[pair[1].as.literal.as.block->index];
    if (from->stamp != stamp)
      return false;
    from->stamp = 0;
  }
  return phi->operand_count / 2 == block->predecessor_count;
}

static const char *check_node(const Flow *flow, const DfgNode *node) {
  if (node->kind == DFG_PHI && !node->block->previous)
    return "a phi is in the entry block";
  if (node->kind == DFG_PHI && !names_each_predecessor_once(flow, node, node->index + 1))
    return "a phi does not name each predecessor once";
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++) {
    if (!operand->node)
      continue;
    const DfgBlock *const needed_in =
        node->kind == DFG_PHI ? operand[1].as.literal.as.block : node->block;
    if (operand->node->block != needed_in &&
        !dfg_flow_dominates(flow, operand->node->block, needed_in))
      return "a value does not dominate its use";
  }
  return NULL;
}

static bool check_function(const Flow *flow) {
  for (const DfgBlock *block = flow->function->first; block; block = block->next)
    for (const DfgNode *node = block->first; node; node = node_after(node)) {
      const char *const fault = check_node(flow, node);
      if (fault)
        return dfg_fail_at(flow->function->session, DFG_INVALID, node, "%s", fault);
    }
  return true;
}

bool dfg_verify_flow(DfgFunction *function) {
  Flow flow;
  const bool is_valid = dfg_flow_order(&flow, function) && dfg_flow_predecessors(&flow) &&
                        dfg_flow_dominators(&flow) && check_function(&flow);
  dfg_flow_release(&flow);
  return is_valid;
}
