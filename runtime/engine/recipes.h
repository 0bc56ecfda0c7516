// The steps of a recipe. They build the instructions of the pattern that matched, on a stack of
// operands, and move the users of the matched nodes over. One that gives false ends the recipe,
// which has failed unless the root has its replacement by then.
#ifndef DAGFOLD_ENGINE_RECIPES_H
#define DAGFOLD_ENGINE_RECIPES_H

#include "hooks.h"

typedef struct DfBench {
  DagfoldOperand stack[DF_CAPACITY];
  DagfoldNode built[DF_CAPACITY];
  unsigned types[DF_CAPACITY + 1]; // of the next instruction's results
  unsigned places[DF_CAPACITY];    // for each result of the root, the one that takes over
} DfBench;

// Like a DfWalk, this lives in registers.
typedef struct DfWork {
  DfMatch *match;
  const DfWord *types;
  DfBench *bench;
  DagfoldOperand *top;
  unsigned instruction; // the row's
  unsigned built_count, more_results;
} DfWork;

DF_INLINE bool df_push(DfWork *work, DagfoldOperand operand) {
  *work->top++ = operand;
  return true;
}

DF_INLINE bool df_push_slots(DfWork *work, unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    df_copy_operand(work->top++, &work->match->slots[first + i]);
  return true;
}

DF_INLINE bool df_push_number(DfWork *work, unsigned type, unsigned number) {
  const int64_t value = df_tables(work->match)->numbers[number];
  return df_push(work, dagfold_immediate(value, df_type(work->match, work->types, type)));
}

// The number of a class, a sub-register index or a condition.
DF_INLINE bool df_push_index(DfWork *work, unsigned index) {
  return df_push(work, dagfold_immediate(index, 0));
}

DF_INLINE bool df_push_register(DfWork *work, unsigned type, unsigned physical) {
  return df_push(work, dagfold_register(physical, df_type(work->match, work->types, type)));
}

// An instruction that the recipe has built before.
DF_INLINE bool df_push_built(DfWork *work, unsigned which) {
  return df_push(work, dagfold_use(dagfold_value(work->bench->built[which], 0)));
}

// Changes the operand on top.
DF_INLINE bool df_transform(DfWork *work, unsigned type, unsigned hook) {
  DfMatch *const match = work->match;
  DagfoldCall call = df_call(match, hook, work->top - 1);
  call.results = work->top - 1;
  *call.results = dagfold_immediate(0, df_type(match, work->types, type));
  if (df_hook(match, hook)(&call))
    return true;
  match->attempt.missing_hook = hook;
  return false;
}

// If the operand on top is a value, it replaces the root as it is.
DF_INLINE bool df_forward(DfWork *work) {
  DfMatch *const match = work->match;
  if (work->top[-1].kind != DAGFOLD_VALUE) // NOLINT(clang-analyzer-core.*): it has been pushed
    return true;
  host_replace(match->host, dagfold_value(match->root, 0), work->top[-1].value);
  match->replacement = work->top[-1].value.node;
  return false;
}

// Gives the next instruction one more result, after its first.
DF_INLINE bool df_more_results(DfWork *work, unsigned type) {
  work->bench->types[++work->more_results] = df_type(work->match, work->types, type);
  return true;
}

// With DF_MOVES_RESULTS, there is one of these for each result of the root.
DF_INLINE bool df_move_result(DfWork *work, unsigned result, unsigned place) {
  work->bench->places[result] = place;
  return true;
}

// An `instruction` of 0 is the row's, and a `type` of 0 means no result. The operands lie in the
// slots from `slot` on, or if that is 0 on the stack.
DF_INLINE DagfoldNode df_make(DfWork *work, unsigned instruction, unsigned slot, unsigned count,
                              unsigned type, unsigned flags, bool is_outermost, unsigned results) {
  DfMatch *const match = work->match;
  const bool is_chained = flags & DF_CHAINED;
  const unsigned type_count = (type != 0) + work->more_results;
  work->top -= slot ? 0 : count;
  if (type)
    work->bench->types[0] = df_type(match, work->types, type);
  const DagfoldBuild build = {
      .instruction = instruction ? instruction : work->instruction,
      .operands = slot ? match->slots + slot : work->top,
      .operand_count = count,
      .types = work->bench->types,
      .type_count = type_count,
      .root = match->root,
      .replaces_root = is_outermost && type_count == results && !(flags & DF_MOVES_RESULTS),
      .is_variadic = flags & DF_VARIADIC,
      .first_extra = flags >> DF_FIRST_EXTRA_SHIFT,
      .fixed = match->fixed,
      .fixed_count = is_outermost ? match->attempt.fixed : 0,
      .has_chain = is_chained,
      .chains = match->chains,
      .chain_count = is_chained ? match->attempt.chains : 0,
      .glue = is_outermost ? match->attempt.glue : NULL,
      .gives_glue = flags & DF_GIVES_GLUE,
      .accesses = match->accesses,
      .access_count = flags & DF_ACCESSES ? match->attempt.accesses : 0,
  };
  work->more_results = 0;
  return host_build(match->host, &build);
}

// An inner instruction, which becomes an operand.
DF_INLINE bool df_build(DfWork *work, unsigned instruction, unsigned slot, unsigned count,
                        unsigned type, unsigned flags) {
  DagfoldNode node = df_make(work, instruction, slot, count, type, flags, false, 0);
  if (flags & DF_CHAINED) {
    work->match->chains[0] = node;
    work->match->attempt.chains = 1;
  }
  work->bench->built[work->built_count++] = node;
  return node && df_push(work, dagfold_use(dagfold_value(node, 0)));
}

DF_INLINE void df_hand_over(const DfMatch *match, DagfoldNode from, unsigned result,
                            unsigned place) {
  if (from != match->replacement)
    host_replace(match->host, dagfold_value(from, result),
                 dagfold_value(match->replacement, place));
}

// The outermost instruction, which takes over the effects and the root's `results`.
DF_INLINE bool df_finish(DfWork *work, unsigned instruction, unsigned slot, unsigned count,
                         unsigned type, unsigned flags, unsigned results) {
  DfMatch *const match = work->match;
  match->replacement = df_make(work, instruction, slot, count, type, flags, true, results);
  if (!match->replacement)
    return false;
  for (unsigned i = 0; (flags & DF_CHAINED) && i < match->attempt.effects; i++)
    if (match->effects[i].kinds & DF_CHAINED)
      df_hand_over(match, match->effects[i].node, DAGFOLD_CHAIN, DAGFOLD_CHAIN);
  if (flags & DF_GIVES_GLUE)
    df_hand_over(match, match->root, DAGFOLD_GLUE, DAGFOLD_GLUE);
  for (unsigned i = 0; i < results; i++)
    df_hand_over(match, match->root, i, flags & DF_MOVES_RESULTS ? work->bench->places[i] : i);
  return false;
}

#endif
