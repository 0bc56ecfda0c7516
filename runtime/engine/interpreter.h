// Runs the requirement, the match program and the emit program of a pattern from the tables.
#ifndef DAGFOLD_ENGINE_INTERPRETER_H
#define DAGFOLD_ENGINE_INTERPRETER_H

#include "attempt.h"
#include "keys.h"

// Generated code says which operations its tables ever run, and the compiler is spared the rest.
#ifndef DF_IS_INTERPRETED
#define DF_IS_INTERPRETED(kind) true
#endif

#define DF_ARGUMENTS_0 at
#define DF_ARGUMENTS_1 DF_ARGUMENTS_0, op[1]
#define DF_ARGUMENTS_2 DF_ARGUMENTS_1, op[2]
#define DF_ARGUMENTS_3 DF_ARGUMENTS_2, op[3]
#define DF_ARGUMENTS_4 DF_ARGUMENTS_3, op[4]
#define DF_ARGUMENTS_5 DF_ARGUMENTS_4, op[5]
#define DF_ARGUMENTS_6 DF_ARGUMENTS_5, op[6]
#define DF_OP_CASE(name, function, count, parameters)                                              \
  case name:                                                                                       \
    if (!DF_IS_INTERPRETED(name) || !function(DF_ARGUMENTS_##count))                               \
      return false;                                                                                \
    break;
#define DF_MATCH_CASE(name, function, count, parameters)                                           \
  case name:                                                                                       \
    if (DF_IS_INTERPRETED(name) && DF_VISITS(name))                                                \
      df_visit(at);                                                                                \
    if (!DF_IS_INTERPRETED(name) || !function(DF_ARGUMENTS_##count))                               \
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

// Where to go on after a group of operations.
typedef struct DfFrame {
  DfPosition position;
  const DfWord *next_op;
} DfFrame;

DF_INLINE void df_visit(DfCursor *at) {
  if (at->position.parent)
    at->value = host_operand(at->match->host, at->position.parent, df_next_index(&at->position));
}

// A group that comes last has nothing to come back to, so it gets no frame.
DF_ONE_CALLER bool df_run_permutation(DfMatch *match, const DfWord *next, DfFrame *stack) {
  DfFrame *outer = stack;
  DfCursor cursor = df_at_subject(match), *const at = &cursor;
  for (;;) {
    const size_t word = *next++;
    const DfWord *const op = df_tables(match)->ops + (word >> 1);
    switch (*op) {
      DF_MATCH_OPS(DF_MATCH_CASE)
#if DF_CONTESTS
      DF_CONTEST_MATCH_OPS(DF_MATCH_CASE)
#endif
    default:
      if (*op == DF_WITH_HOOK && !df_hook(match, op[1]))
        break;
      if (!(word & DF_LAST_OP)) {
        *outer = (DfFrame){at->position, next};
        df_next_index(&outer++->position);
      }
      next = op + (*op == DF_WITH_HOOK ? 2 : 1);
      continue;
    }
    if (word & DF_LAST_OP) {
      if (outer == stack)
        return true;
      at->position = (--outer)->position;
      next = outer->next_op;
    }
  }
}

// True if the match program matches, or would but for attempt.missing_hook.
DF_NOINLINE bool df_run_match(DfMatch *match, unsigned program, unsigned types) {
  DfFrame stack[DF_CAPACITY];
  df_first_permutation(match, types);
  while (!df_run_permutation(match, df_tables(match)->match_programs + program, stack))
    if (!df_next_permutation(match))
      return false;
  return true;
}

DF_ONE_CALLER bool df_run_op(DfEmitter *at, const DfWord *op) {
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
