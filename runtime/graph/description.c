// Reads effects and types from the descriptions of opcodes and instructions.
#include "description.h"
#include "effects/effects.h"

enum { CHANGES_STATE = DAGFOLD_NODE_MAY_STORE | DAGFOLD_NODE_HAS_SIDE_EFFECTS };

static unsigned flag_if(uint32_t condition, unsigned flag) { return condition ? flag : 0; }

// A chain that the caller did not ask for is one that the caller will not connect.
static unsigned with_chain(unsigned flags, bool must_have_effect, bool only_loads) {
  if (must_have_effect && flags & DFG_ONLY_READS)
    flags = (flags & ~(unsigned)DFG_ONLY_READS) | DFG_STALE_CHAIN;
  if (flags & DFG_CHAINED)
    return flags;
  return flags | DFG_CHAINED | DFG_STALE_CHAIN |
         flag_if(only_loads && !must_have_effect, DFG_ONLY_READS);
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

// `types` is filled up to the rule's own position. A type without a size, such as that of a
// label, meets every rule.
static inline bool obeys(const DagfoldTarget *target, const DagfoldTypeRule *rule,
                         const unsigned *types, unsigned type) {
  const DagfoldType *const described = &target->types[type < target->type_limit ? type : 0];
  const unsigned wanted = rule->type ? rule->type : types[rule->same_as];
  return ((wanted == type || !wanted) && !(rule->flags & ~described->flags)) || !described->bits;
}

static const char *type_fault(const DagfoldTarget *target, const DagfoldNodeInfo *info,
                              const DfgNode *node) {
  unsigned types[UINT8_MAX], at = 0;
  for (; at < info->rule_count && at < info->result_count; at++) {
    types[at] = at < node->result_count ? dfg_results(node)[at].type : 0;
    if (!obeys(target, &info->rules[at], types, types[at]))
      return "a result has a type that the operation's profile does not allow";
  }
  for (const DfgOperand *operand = node->operands, *end = dfg_inputs_end(node);
       at < info->rule_count && operand != end; at++, operand++) {
    types[at] = type_of(dfg_operand_value(operand));
    if (!obeys(target, &info->rules[at], types, types[at]))
      return "an operand has a type that the operation's profile does not allow";
  }
  return NULL;
}

const char *dfg_profile_fault(const DagfoldTarget *target, const DfgNode *node) {
  const DagfoldNodeInfo info = dagfold_node_info(target, node->opcode);
  if (node->operand_count < info.operand_count)
    return "the operation has fewer operands than its description";
  if (node->operand_count > info.operand_count && !(info.flags & DAGFOLD_NODE_MORE_OPERANDS))
    return "the operation has more operands than its description, which is not variadic";
  if (node->result_count > info.result_count && !(info.flags & DAGFOLD_NODE_MORE_RESULTS))
    return "the operation has more results than its description";
  return type_fault(target, &info, node);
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
