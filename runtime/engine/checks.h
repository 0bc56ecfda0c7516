// The checks that a shape puts on its node, beyond opcode, type and operands.
#ifndef DAGFOLD_ENGINE_CHECKS_H
#define DAGFOLD_ENGINE_CHECKS_H

#include "state.h"

DF_INLINE bool df_check_type(DfMatch *match, DfReason reason, DagfoldNode node, unsigned type,
                             unsigned place) {
  const unsigned wanted = df_type(match, place);
  return type == wanted || df_miss(match, reason, node, wanted);
}

static inline unsigned df_access_bits(const DagfoldMemory *memory) {
  return 1U << (DF_EXTENSION_ACCESS + memory->extension) |
         1U << (DF_ORDERING_ACCESS + memory->ordering) |
         1U << (DF_TRUNCATING_ACCESS + memory->is_truncating) |
         1U << (DF_INDEXED_ACCESS + memory->is_indexed);
}

static inline unsigned df_element_type(const DfMatch *match, unsigned type) {
  const DfTables *const tables = df_tables(match);
  return type < tables->type_limit ? tables->types[type].element : 0;
}

DF_INLINE bool df_check_memory(DfMatch *match, const DfWord *step, DagfoldNode node) {
  const DagfoldMemory memory = DF_MEMORY_OF(match, node);
  const int64_t *const numbers = df_tables(match)->numbers;
  const unsigned argument = *step >> 4;
  switch (*step & DF_OPERATION) {
  case DF_ACCESS:
    return !(df_access_bits(&memory) & ~(unsigned)step[1]) ||
           df_miss(match, DF_MISS_ACCESS, node, step[1]);
  case DF_MEMORY_TYPE:
    return df_check_type(match, DF_MISS_MEMORY_TYPE, node, memory.type, argument);
  case DF_SCALAR_TYPE:
    return df_check_type(match, DF_MISS_MEMORY_TYPE, node, df_element_type(match, memory.type),
                         argument);
  case DF_ALIGNMENT:
    return memory.alignment >= numbers[argument] ||
           df_miss(match, DF_MISS_ALIGNMENT, node, numbers[argument]);
  default:
    for (unsigned i = 1; i <= argument; i++)
      if (memory.address_space == numbers[step[i]])
        return true;
    return df_miss(match, DF_MISS_SPACE, node, numbers[step[1]]);
  }
}

// A node with an effect beneath it must die with the root, or the effect would happen twice.
static bool df_absorb(DfMatch *match, DagfoldValue value, unsigned argument) {
  if ((argument & 1) && !host_may_fold(match->host, value.node, match->root))
    return df_miss(match, DF_MISS_HOST, value.node, 0);
  if (value.result != 0)
    return df_miss(match, DF_MISS_RESULT, value.node, 0);
  for (unsigned result = 0; result < argument >> 1; result++)
    if (DF_USES(match, value.node, result) != (result == 0))
      return df_miss(match, DF_MISS_SHARED, value.node, 0);
  match->absorbed[match->attempt.absorbed++] = value.node;
  return true;
}

DF_INLINE void df_defer(DfDeferred *deferred, const DfWord *step, const DagfoldOperand *operand,
                        DagfoldNode parent) {
  deferred->step = step;
  deferred->operand = *operand;
  deferred->parent = parent;
}

// Gives the next step, or null if this one fails.
DF_INLINE const DfWord *df_check_node(DfMatch *match, const DfWord *step, DagfoldValue value) {
  const unsigned operation = *step & DF_OPERATION, argument = *step >> 4;
  switch (operation) {
  case DF_RESULT_TYPE: {
    const unsigned type = host_type(match->host, dagfold_value(value.node, step[1]));
    return df_check_type(match, DF_MISS_TYPE, value.node, type, argument) ? step + 2 : NULL;
  }
  case DF_USE_COUNT:
    if (DF_USES(match, value.node, 0) == argument)
      return step + 1;
    df_miss(match, DF_MISS_USES, value.node, argument);
    return NULL;
  case DF_SOLE_USE:
    return df_absorb(match, value, argument) ? step + 1 : NULL;
  case DF_EFFECT:
    match->effects[match->attempt.effects++] = (DfEffect){value.node, argument, false};
    return step + 1;
  case DF_FIXED:
    match->fixed[match->attempt.fixed++] = (DagfoldOperand){DAGFOLD_VALUE, 0, step[1], value};
    return step + 2;
  case DF_SCOPED:
    match->scoped[argument] = value;
    return step + 1;
  default:
    if (!df_check_memory(match, step, value.node))
      return NULL;
    return step + 1 + (operation == DF_SPACES ? argument : operation == DF_ACCESS);
  }
}

DF_INLINE bool df_check(DfMatch *match, const DfWord *step, const DagfoldOperand *operand) {
  while (step && *step != DF_END_OF_CHECKS) {
    if ((*step & DF_OPERATION) == DF_PREDICATE) {
      df_defer(&match->predicates[match->attempt.predicates++], step, operand, NULL);
      step += 2;
    } else if (operand->value.node) {
      step = df_check_node(match, step, operand->value);
    } else { // a complex pattern gave a number or a register, of which no fact holds
      return df_miss(match, DF_MISS_OPCODE, NULL, 0);
    }
  }
  return step != NULL;
}

#endif
