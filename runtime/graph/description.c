// Reads effects and types from the descriptions of opcodes and instructions.
#include "description.h"
#include "effects.h"

enum { CHANGES_STATE = DAGFOLD_NODE_MAY_STORE | DAGFOLD_NODE_HAS_SIDE_EFFECTS };

static unsigned flag_if(uint32_t condition, unsigned flag) { return condition ? flag : 0; }

// A chain that the caller did not ask for is one that the caller will not connect.
static unsigned with_chain(unsigned flags, bool must_have_effect, bool only_loads) {
  if (must_have_effect && flags & DFG_ONLY_READS)
    flags = (flags & ~(unsigned)DFG_ONLY_READS) | DFG_LOOSE;
  if (flags & DFG_CHAINED)
    return flags;
  return flags | DFG_CHAINED | DFG_LOOSE | flag_if(only_loads && !must_have_effect, DFG_ONLY_READS);
}

// Patterns give a node no chain that its SDNode lacks, so any effect of such a node keeps its
// place as a trap does.
static unsigned operation_flags(uint32_t described, unsigned flags) {
  if (!(flags & DFG_EXITS))
    flags |= flag_if(described & DAGFOLD_NODE_BRANCHES, DFG_BRANCHES) |
             flag_if(described & DAGFOLD_NODE_TERMINATES, DFG_TERMINATES);
  flags |= flag_if(described & DAGFOLD_NODE_NEEDS_GLUE, DFG_TAKES_GLUE) |
           flag_if(described & DAGFOLD_NODE_GIVES_GLUE, DFG_GIVES_GLUE) |
           flag_if(described & DAGFOLD_NODE_HAS_ACCESS, DFG_HAS_ACCESS);
  if (!(described & DAGFOLD_NODE_HAS_CHAIN))
    return flags | flag_if(described & (DAGFOLD_NODE_MAY_TRAP | CHANGES_STATE), DFG_MAY_TRAP);
  return with_chain(flags,
                    described & (CHANGES_STATE | DAGFOLD_NODE_IS_ATOMIC | DAGFOLD_NODE_MAY_TRAP),
                    described & DAGFOLD_NODE_MAY_LOAD);
}

static unsigned instruction_flags(uint32_t described, unsigned flags) {
  const bool has_effect =
      described & (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS | DAGFOLD_IS_CALL);
  flags |= flag_if(described & DAGFOLD_MAY_TRAP, DFG_MAY_TRAP);
  return has_effect || described & DAGFOLD_MAY_LOAD ? with_chain(flags, has_effect, true) : flags;
}

unsigned dfg_described_flags(const DagfoldTarget *target, const DfgShape *shape) {
  if (shape->kind == DFG_INSTRUCTION)
    return instruction_flags(dagfold_instruction(target, shape->code).flags, shape->flags);
  const uint32_t described =
      shape->kind == DFG_OPERATION ? dagfold_node_info(target, shape->code).flags : 0;
  return described ? operation_flags(described, shape->flags) : shape->flags;
}

unsigned dfg_described_type(const DagfoldNodeInfo *info, unsigned result, const DfgValue *operands,
                            unsigned count) {
  if (result >= info->result_count || result >= info->rule_count)
    return 0;
  const DagfoldTypeRule *const rule = &info->rules[result];
  for (unsigned i = 0; !rule->type && i < count && info->result_count + i < info->rule_count; i++)
    if (info->rules[info->result_count + i].same_as == rule->same_as)
      return type_of(operands[i]);
  return rule->type;
}

// 0 if the node has no such result or operand.
static unsigned type_at(const DagfoldNodeInfo *info, const DfgNode *node, unsigned position) {
  if (position < info->result_count)
    return position < node->result_count ? dfg_results(node)[position].type : 0;
  const unsigned operand = position - info->result_count;
  return operand < node->operand_count ? type_of(dfg_operand_value(&node->operands[operand])) : 0;
}

// A type without a size, such as that of a label, meets every rule.
static bool obeys_rule(const DagfoldTarget *target, const DagfoldNodeInfo *info,
                       const DfgNode *node, unsigned position) {
  const DagfoldTypeRule *const rule = &info->rules[position];
  const unsigned type = type_at(info, node, position);
  if (type >= target->type_limit || !target->types[type].bits)
    return true;
  const unsigned twin = rule->same_as == position ? type : type_at(info, node, rule->same_as);
  return (!rule->type || rule->type == type) && (!twin || twin == type) &&
         !(rule->flags & ~target->types[type].flags);
}

const char *dfg_profile_fault(const DagfoldTarget *target, const DfgNode *node) {
  const DagfoldNodeInfo info = dagfold_node_info(target, node->opcode);
  if (node->operand_count < info.operand_count)
    return "the operation has fewer operands than its description";
  if (node->operand_count > info.operand_count && !(info.flags & DAGFOLD_NODE_MORE_OPERANDS))
    return "the operation has more operands than its description, which is not variadic";
  if (node->result_count > info.result_count && !(info.flags & DAGFOLD_NODE_MORE_RESULTS))
    return "the operation has more results than its description";
  for (unsigned position = 0; position < info.rule_count; position++)
    if (!obeys_rule(target, &info, node, position))
      return position < info.result_count
                 ? "a result has a type that the operation's profile does not allow"
                 : "an operand has a type that the operation's profile does not allow";
  return NULL;
}

const char *dfg_effects_fault(const DagfoldTarget *target, const DfgNode *node) {
  const uint32_t described = dagfold_node_info(target, node->opcode).flags;
  if (described & DAGFOLD_NODE_NEEDS_GLUE && !glued_before(node))
    return "the operation needs glue, but is glued to nothing";
  if (described & DAGFOLD_NODE_HAS_CHAIN &&
      (!(node->flags & DFG_CHAINED) || (described & CHANGES_STATE && is_read(node))))
    return "the operation lacks an effect that its description has";
  return NULL;
}
