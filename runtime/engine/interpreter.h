// Runs the requirement, the match program and the emit program of a pattern from the tables.
#ifndef DAGFOLD_ENGINE_INTERPRETER_H
#define DAGFOLD_ENGINE_INTERPRETER_H

#include "attempt.h"
#include "keys.h"

#define DF_ARGUMENTS_0 at
#define DF_ARGUMENTS_1 DF_ARGUMENTS_0, op[1]
#define DF_ARGUMENTS_2 DF_ARGUMENTS_1, op[2]
#define DF_ARGUMENTS_3 DF_ARGUMENTS_2, op[3]
#define DF_ARGUMENTS_4 DF_ARGUMENTS_3, op[4]
#define DF_ARGUMENTS_5 DF_ARGUMENTS_4, op[5]
#define DF_ARGUMENTS_6 DF_ARGUMENTS_5, op[6]
#define DF_OP_CASE(name, function, count, parameters)                                              \
  case name:                                                                                       \
    if (!function(DF_ARGUMENTS_##count))                                                           \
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
DF_INLINE bool df_run_permutation(DfCursor *at, const DfWord *next) {
  const DfFrame *const stack = at->outer;
  for (;;) {
    const size_t word = *next++;
    const DfWord *const op = df_tables(at->match)->ops + (word >> 1);
    switch (*op) {
      DF_MATCH_OPS(DF_OP_CASE)
#if DF_CONTESTS
      DF_CONTEST_MATCH_OPS(DF_OP_CASE)
#endif
    default:
      if (*op == DF_WITH_HOOK && !df_hook(at->match, op[1]))
        break;
      if (!(word & DF_LAST_OP)) {
        at->outer->next_op = next;
        df_open(at);
      }
      next = op + (*op == DF_WITH_HOOK ? 2 : 1);
      continue;
    }
    if (word & DF_LAST_OP) {
      if (at->outer == stack)
        return true;
      df_close(at);
      next = at->outer->next_op;
    }
  }
}

// True if the match program matches, or would but for attempt.missing_hook.
DF_NOINLINE bool df_run_match(DfMatch *match, unsigned program, unsigned types) {
  DfFrame stack[DF_CAPACITY];
  DfCursor cursor = df_first_permutation(match, types, stack);
  while (!df_run_permutation(&cursor, df_tables(match)->match_programs + program))
    if (!df_next_permutation(&cursor, stack))
      return false;
  return true;
}

DF_INLINE bool df_run_op(DfEmitter *at, const DfWord *op) {
  switch (*op) {
    DF_EMIT_OPS(DF_OP_CASE) // NOLINT(bugprone-branch-clone): several operations share a function
#if DF_CONTESTS
    DF_CONTEST_EMIT_OPS(DF_OP_CASE)
#endif
#if DF_NEEDS_ADD_NODE
    DF_EXPANSION_OPS(DF_OP_CASE)
#endif
  default:
    return false;
  }
  return true;
}

DF_NOINLINE void df_run_emit(DfMatch *match, unsigned program, unsigned instruction) {
  DfOperandStack stack;
  DfEmitter emitter;
  const DfWord *next = df_tables(match)->emit_programs + program;
  for (bool goes_on = df_start_emitting(&emitter, match, instruction, &stack); goes_on; next++)
    goes_on = df_run_op(&emitter, df_tables(match)->ops + (*next >> 1));
}

#endif
