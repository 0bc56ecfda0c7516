// An attempt at one pattern: its features, its match program under each operand permutation, and
// its emit program. interpreter.h puts these together around the tables, and generated code around
// calls of the operations.
#ifndef DAGFOLD_ENGINE_ATTEMPT_H
#define DAGFOLD_ENGINE_ATTEMPT_H

#include "effects.h"
#include "emit.h"
#if DF_NEEDS_ADD_NODE
#include "expand.h"
#endif
#if DF_CONTESTS
#include "contests/contest.h"
#else
#define df_has_won(match) true
#endif

DF_INLINE bool df_has(DfMatch *match, unsigned feature) {
  return match->features[feature] || df_mismatch(match, DF_MISMATCH_FEATURE, NULL, feature);
}

DF_INLINE bool df_lacks(DfMatch *match, unsigned feature) {
  return !match->features[feature] ||
         df_mismatch(match, DF_MISMATCH_FEATURE, NULL, -(int64_t)feature);
}

DF_INLINE void df_start_permutation(DfMatch *match) {
  memset(&match->attempt, 0, sizeof match->attempt);
  if (DF_CONTESTS)
    match->score = (DfScore){0, 0};
}

// `types` is the offset of the pattern's list.
DF_INLINE void df_first_permutation(DfMatch *match, unsigned types) {
  match->types = df_tables(match)->type_lists + types;
  df_start_permutation(match);
}

// Starts again with the last ambiguous node swapped that was read as it stands, if there is one.
DF_NOINLINE bool df_swap_another(DfMatch *match) {
  const uint32_t swaps = match->attempt.swaps;
  for (unsigned i = match->attempt.ambiguities; i--;) {
    const uint32_t bit = (uint32_t)1 << i;
    if (!(swaps & bit)) {
      df_start_permutation(match);
      match->attempt.swaps = (swaps & (bit - 1)) | bit;
      return true;
    }
  }
  return false;
}

DF_INLINE bool df_next_permutation(DfMatch *match) {
  return match->attempt.ambiguities && df_swap_another(match);
}

// A match program that has matched may have done so for want of a hook, and then its emit program
// does not run.
DF_INLINE bool df_start_emitting(DfEmitter *emitter, DfMatch *match, unsigned instruction,
                                 DfOperandStack *stack) {
  *emitter = (DfEmitter){match, match->types, stack, stack->operands, instruction, 0, 0, 0, 0, 0};
  if (!df_has_won(match))
    return false;
  match->replacement = NULL;
  const bool lacks_hook = !DF_FIXED_HOOKS && match->attempt.missing_hook;
  match->failure = lacks_hook ? DAGFOLD_MISSING_HOOK : DAGFOLD_BUILD_FAILED;
  return !lacks_hook;
}

#endif
