// Runs the requirement, the shape and the recipe of a pattern from the tables.
#ifndef DAGFOLD_ENGINE_INTERPRETER_H
#define DAGFOLD_ENGINE_INTERPRETER_H

#include "attempt.h"

#define DF_ARGUMENTS_0 at
#define DF_ARGUMENTS_1 DF_ARGUMENTS_0, step[1]
#define DF_ARGUMENTS_2 DF_ARGUMENTS_1, step[2]
#define DF_ARGUMENTS_3 DF_ARGUMENTS_2, step[3]
#define DF_ARGUMENTS_4 DF_ARGUMENTS_3, step[4]
#define DF_ARGUMENTS_5 DF_ARGUMENTS_4, step[5]
#define DF_ARGUMENTS_6 DF_ARGUMENTS_5, step[6]
#define DF_STEP_CASE(name, function, arguments)                                                    \
  case name:                                                                                       \
    if (!function(DF_ARGUMENTS_##arguments))                                                       \
      return false;                                                                                \
    break;

DF_INLINE bool df_has_features(DfMatch *match, unsigned requirement) {
  const DfWord *feature = df_tables(match)->requirements + requirement;
  for (; *feature; feature++)
    if (!df_has(match, *feature))
      return false;
  while (*++feature) {
    bool lacks_one = false;
    for (; *feature; feature++)
      lacks_one = lacks_one || df_lacks(match, *feature);
    if (!lacks_one)
      return false;
  }
  return true;
}

// A group that comes last has nothing to come back to, so it is not opened.
DF_INLINE bool df_run_reading(DfWalk *at, const DfWord *next) {
  const DfFrame *const stack = at->outer;
  for (;;) {
    const size_t word = *next++;
    const DfWord *const step = df_tables(at->match)->steps + (word >> 1);
    switch (*step) {
      DF_SHAPE_STEPS(DF_STEP_CASE)
    default:
      if (*step == DF_WITH_HOOK && !df_hook(at->match, step[1]))
        break;
      if (!(word & DF_LAST_STEP)) {
        at->outer->next_step = next;
        df_open(at);
      }
      next = step + (*step == DF_WITH_HOOK ? 2 : 1);
      continue;
    }
    if (word & DF_LAST_STEP) {
      if (at->outer == stack)
        return true;
      df_close(at);
      next = at->outer->next_step;
    }
  }
}

// True if the shape matches, or would but for attempt.missing_hook.
DF_APART bool df_run_shape(DfMatch *match, unsigned types, unsigned shape) {
  DfFrame stack[DF_CAPACITY];
  DfWalk walk = df_first_reading(match, types, stack);
  while (!df_run_reading(&walk, df_tables(match)->shapes + shape))
    if (!df_next_reading(&walk, stack))
      return false;
  return true;
}

DF_INLINE bool df_run_step(DfWork *at, const DfWord *step) {
  switch (*step) {
    DF_RECIPE_STEPS(DF_STEP_CASE)
  default:
    return false;
  }
  return true;
}

DF_APART void df_run_recipe(DfMatch *match, unsigned instruction, unsigned recipe) {
  DfBench bench;
  DfWork work;
  const DfWord *next = df_tables(match)->recipes + recipe;
  for (bool goes_on = df_start_work(&work, match, instruction, &bench); goes_on; next++)
    goes_on = df_run_step(&work, df_tables(match)->steps + (*next >> 1));
}

#endif
