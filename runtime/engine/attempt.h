// What a trial of one pattern is made of: its features, each reading of its shape, and its recipe.
// interpreter.h puts these together around the tables, and generated code around calls of the
// steps.
#ifndef DAGFOLD_ENGINE_ATTEMPT_H
#define DAGFOLD_ENGINE_ATTEMPT_H

#include "effects.h"
#include "emit.h"

DF_INLINE bool df_has(DfMatch *match, unsigned feature) {
  return match->features[feature] || df_miss(match, DF_MISS_FEATURE, NULL, feature);
}

DF_INLINE bool df_lacks(DfMatch *match, unsigned feature) {
  return !match->features[feature] || df_miss(match, DF_MISS_FEATURE, NULL, -(int64_t)feature);
}

DF_INLINE void df_start_reading(DfWalk *walk, DfFrame *stack) {
  memset(&walk->match->attempt, 0, sizeof(DfAttempt));
  walk->value = dagfold_value(walk->match->root, 0);
  walk->position = (DfPosition){NULL, 0, 0};
  walk->outer = stack;
  walk->ambiguities = 0;
}

// `types` is the offset of the pattern's list, and `stack` has room for DF_CAPACITY frames.
DF_INLINE DfWalk df_first_reading(DfMatch *match, unsigned types, DfFrame *stack) {
  DfWalk walk;
  walk.match = match;
  walk.types = match->types = df_tables(match)->type_lists + types;
  walk.swaps = 0;
  df_start_reading(&walk, stack);
  return walk;
}

// Starts again with the last ambiguous node swapped that was read as it stands, if there is one.
DF_INLINE bool df_next_reading(DfWalk *walk, DfFrame *stack) {
  for (unsigned i = walk->ambiguities; i--;) {
    const uint32_t bit = (uint32_t)1 << i;
    if (!(walk->swaps & bit)) {
      walk->swaps = (walk->swaps & (bit - 1)) | bit;
      df_start_reading(walk, stack);
      return true;
    }
  }
  return false;
}

// A shape that has matched may have done so for want of a hook, and then its recipe does not run.
DF_INLINE bool df_start_work(DfWork *work, DfMatch *match, unsigned instruction, DfBench *bench) {
  *work = (DfWork){match, match->types, bench, bench->stack, instruction, 0, 0, 0, 0, 0};
  match->replacement = NULL;
  match->failure = match->attempt.missing_hook ? DAGFOLD_MISSING_HOOK : DAGFOLD_BUILD_FAILED;
  return !match->attempt.missing_hook;
}

#endif
