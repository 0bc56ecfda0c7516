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

DF_INLINE void df_start_permutation(DfCursor *cursor, DfFrame *stack) {
  memset(&cursor->match->attempt, 0, sizeof(DfAttempt));
  if (DF_CONTESTS)
    cursor->match->score = (DfScore){0, 0};
  cursor->value = df_subject(cursor->match);
  cursor->position = (DfPosition){NULL, 0, 0};
  cursor->outer = stack;
  cursor->ambiguities = 0;
}

// `types` is the offset of the pattern's list, and `stack` has room for DF_CAPACITY frames.
DF_INLINE DfCursor df_first_permutation(DfMatch *match, unsigned types, DfFrame *stack) {
  DfCursor cursor;
  cursor.match = match;
  cursor.types = match->types = df_tables(match)->type_lists + types;
  cursor.swaps = 0;
  df_start_permutation(&cursor, stack);
  return cursor;
}

// Starts again with the last ambiguous node swapped that was read as it stands, if there is one.
DF_INLINE bool df_next_permutation(DfCursor *cursor, DfFrame *stack) {
  for (unsigned i = cursor->ambiguities; i--;) {
    const uint32_t bit = (uint32_t)1 << i;
    if (!(cursor->swaps & bit)) {
      cursor->swaps = (cursor->swaps & (bit - 1)) | bit;
      df_start_permutation(cursor, stack);
      return true;
    }
  }
  return false;
}

// A match program that has matched may have done so for want of a hook, and then its emit program
// does not run.
DF_INLINE bool df_start_emitting(DfEmitter *emitter, DfMatch *match, unsigned instruction,
                                 DfOperandStack *stack) {
  *emitter = (DfEmitter){match, match->types, stack, stack->operands, instruction, 0, 0, 0, 0, 0};
  if (!df_has_won(match))
    return false;
  match->replacement = NULL;
  match->failure = match->attempt.missing_hook ? DAGFOLD_MISSING_HOOK : DAGFOLD_BUILD_FAILED;
  return !match->attempt.missing_hook;
}

#endif
