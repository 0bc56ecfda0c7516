// What the target's description asks of a node. Builders complete a node from it, and the verifier
// holds the node to it. Both ask about every node, so the questions on types are inline.
#ifndef DAGFOLD_RUNTIME_GRAPH_DESCRIPTION_H
#define DAGFOLD_RUNTIME_GRAPH_DESCRIPTION_H

#include "internal.h"

// These two add the effects that are `described` to a node's flags.
unsigned dfg_operation_flags(uint32_t described, unsigned flags);
unsigned dfg_instruction_flags(uint32_t described, unsigned flags);

// The shape's flags, with the effects of its opcode or instruction.
static inline unsigned described_flags(const DagfoldTarget *target, const DfgShape *shape) {
  if (shape->kind == DFG_INSTRUCTION)
    return dfg_instruction_flags(dagfold_instruction(target, shape->code).flags, shape->flags);
  const uint32_t described =
      shape->kind == DFG_OPERATION ? dagfold_node_info(target, shape->code).flags : 0;
  return described ? dfg_operation_flags(described, shape->flags) : shape->flags;
}

// The type that the profile fixes for a result, or equates with one of these operands; or 0.
static inline unsigned described_type(const DagfoldNodeInfo *info, unsigned result,
                                      const DfgValue *operands, unsigned count) {
  if (result >= info->result_count || result >= info->rule_count)
    return 0;
  const DagfoldTypeRule *const rule = &info->rules[result];
  for (unsigned i = 0; !rule->type && i < count && info->result_count + i < info->rule_count; i++)
    if (info->rules[info->result_count + i].same_as == rule->same_as)
      return type_of(operands[i]);
  return rule->type;
}

// `types` is filled up to the rule's own position. A type without a size, such as that of a
// label, meets every rule.
static inline bool obeys(const DagfoldTarget *target, const DagfoldTypeRule *rule,
                         const unsigned *types, unsigned type) {
  if (type >= target->type_limit)
    return true;
  const unsigned wanted = rule->type ? rule->type : types[rule->same_as];
  const DagfoldType *const described = &target->types[type];
  return ((wanted == type || !wanted) && !(rule->flags & ~described->flags)) || !described->bits;
}

// The rest return how an operation contradicts its description, or null.

static DFG_INLINE const char *type_fault(const DagfoldTarget *target, const DagfoldNodeInfo *info,
                                         const DfgNode *node) {
  unsigned types[UINT8_MAX], *type = types;
  const DagfoldTypeRule *rule = info->rules, *const end = rule + info->rule_count;
  for (unsigned i = 0; rule != end && i < info->result_count; i++, rule++, type++) {
    *type = i < node->result_count ? dfg_results(node)[i].type : 0;
    if (!obeys(target, rule, types, *type))
      return "a result has a type that the operation's profile does not allow";
  }
  for (const DfgOperand *operand = node->operands; rule != end && operand != dfg_inputs_end(node);
       operand++, rule++, type++) {
    *type = type_of(dfg_operand_value(operand));
    if (!obeys(target, rule, types, *type))
      return "an operand has a type that the operation's profile does not allow";
  }
  return NULL;
}

static DFG_INLINE const char *profile_fault(const DagfoldTarget *target, const DfgNode *node) {
  const DagfoldNodeInfo info = dagfold_node_info(target, node->opcode);
  if (node->operand_count < info.operand_count)
    return "the operation has fewer operands than its description";
  if (node->operand_count > info.operand_count && !(info.flags & DAGFOLD_NODE_MORE_OPERANDS))
    return "the operation has more operands than its description, which is not variadic";
  if (node->result_count > info.result_count && !(info.flags & DAGFOLD_NODE_MORE_RESULTS))
    return "the operation has more results than its description";
  return type_fault(target, &info, node);
}

const char *dfg_effects_fault(uint32_t described, const DfgNode *node);

static inline const char *effects_fault(const DagfoldTarget *target, const DfgNode *node) {
  const uint32_t described = dagfold_node_info(target, node->opcode).flags;
  return described ? dfg_effects_fault(described, node) : NULL;
}

#endif
