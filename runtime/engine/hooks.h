// Runs the code that a matched shape has deferred. A missing hook counts as a pass and is
// remembered, so the pattern can still fail for another reason but cannot win.
#ifndef DAGFOLD_ENGINE_HOOKS_H
#define DAGFOLD_ENGINE_HOOKS_H

#include "shapes.h"

DF_INLINE DagfoldHook *df_require_hook(DfMatch *match, unsigned number) {
  DagfoldHook *const hook = df_hook(match, number);
  if (!hook && !match->attempt.missing_hook)
    match->attempt.missing_hook = number;
  return hook;
}

DF_INLINE bool df_run_predicate(DfMatch *match, const DfDeferred *deferred) {
  const unsigned number = deferred->step[1];
  DagfoldHook *const hook = df_require_hook(match, number);
  if (!hook)
    return true;
  DagfoldCall call = df_call(match, number, &deferred->operand);
  call.operands = match->scoped + (*deferred->step >> 4);
  return hook(&call) || df_miss(match, DF_MISS_CODE, call.value.node, number);
}

// Matches a child of a complex pattern against one of its results. The hook answers for the type.
static bool df_match_result(DfMatch *match, const DfWord *shape, DagfoldOperand result) {
  const DfWord *const test = df_test(match, shape);
  const unsigned kind = *test & DF_TEST_KIND;
  DagfoldNode node = result.value.node;
  if (kind == DF_ANY)
    return df_bind(match, test, result);
  if (kind == DF_LITERAL && result.kind == DAGFOLD_IMMEDIATE) {
    const int64_t wanted = df_tables(match)->numbers[shape[1]];
    if (df_at_width(match, wanted, result.type) != df_at_width(match, result.number, result.type))
      return df_miss(match, DF_MISS_CONSTANT, node, wanted);
    return df_bind(match, test, result);
  }
  // A symbol may stand where the pattern has an immediate, as the low part of an address does.
  if (kind == DF_CONSTANT && result.kind != DAGFOLD_VALUE)
    return df_bind(match, test, result);
  if (!node)
    return df_miss(match, DF_MISS_OPCODE, NULL, test[DF_TEST_OPCODE]);
  return df_match(match, shape, result.value, NULL);
}

DF_INLINE bool df_run_complex(DfMatch *match, const DfDeferred *deferred) {
  const DfWord *const rest = deferred->step + 1;
  DagfoldHook *const hook = df_require_hook(match, rest[0]);
  if (!hook)
    return true;
  DagfoldCall call = df_call(match, rest[0], &deferred->operand);
  call.parent = deferred->parent;
  call.results = match->slots + rest[1];
  for (unsigned i = 0; i < rest[2]; i++)
    call.results[i] = dagfold_immediate(0, 0);
  if (!hook(&call))
    return df_miss(match, DF_MISS_CODE, call.value.node, rest[0]);
  for (unsigned i = 0; i < (unsigned)*df_test(match, deferred->step) >> 8; i++)
    if (!df_match_result(match, df_shape(match, rest[3 + i]), call.results[i]))
      return false;
  return true;
}

// Predicates go first, being cheaper. The children of a complex pattern may defer more of both.
DF_INLINE bool df_run_deferred(DfMatch *match) {
  for (unsigned predicate = 0, complex_pattern = 0;;) {
    if (predicate < match->attempt.predicates) {
      if (!df_run_predicate(match, &match->predicates[predicate++]))
        return false;
    } else if (complex_pattern == match->attempt.complexes) {
      return true;
    } else if (!df_run_complex(match, &match->complexes[complex_pattern++])) {
      return false;
    }
  }
}

#endif
