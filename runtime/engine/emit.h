// The operations of an emit program. They build the instructions of the pattern that matched, on a
// stack of operands, and move the users of the matched nodes over. One that returns false ends the
// emit program, which has failed unless the root has its replacement by then.
#ifndef DAGFOLD_ENGINE_EMIT_H
#define DAGFOLD_ENGINE_EMIT_H

#include "hooks.h"

// A load whose operands are ready.
typedef struct DfDeferred {
  unsigned instruction, type;
  unsigned first, count; // its operands, on the stack
  unsigned place;        // among the built instructions
  DagfoldNode access;
} DfDeferred;

typedef struct DfOperandStack {
  DagfoldOperand operands[DF_CAPACITY];
  DagfoldNode built[DF_CAPACITY];
  unsigned types[DF_CAPACITY + 1];   // of the next instruction's results
  unsigned places[DF_CAPACITY];      // for each result of the root, the one that takes over
  DagfoldNode accesses[DF_CAPACITY]; // of the next instruction, unless it has them all
  DagfoldOperand fixed[DF_CAPACITY]; // likewise
  DfDeferred deferred[DF_CAPACITY];
} DfOperandStack;

// Like a DfCursor, this lives in registers.
typedef struct DfEmitter {
  DfMatch *match;
  const DfWord *types;
  DfOperandStack *stack;
  DagfoldOperand *top;
  unsigned instruction; // the row's
  unsigned built_count, more_results, own_accesses, own_fixed, deferred_count;
} DfEmitter;

DF_INLINE bool df_push(DfEmitter *emitter, DagfoldOperand operand) {
  *emitter->top++ = operand;
  return true;
}

DF_INLINE bool df_push_slots(DfEmitter *emitter, unsigned first, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    df_copy_operand(emitter->top++, &emitter->match->slots[first + i]);
  return true;
}

// Gives an immediate the form that a matched constant of its type has.
DF_INLINE void df_sign_extend(const DfMatch *match, DagfoldOperand *operand) {
  const DfTables *const tables = df_tables(match);
  const unsigned flags =
      operand->type < tables->type_limit ? tables->types[operand->type].flags : 0;
  if (operand->kind == DAGFOLD_IMMEDIATE && (flags == DAGFOLD_INTEGER || flags == DAGFOLD_FLOAT))
    operand->number = df_at_width(match, operand->number, operand->type);
}

DF_INLINE bool df_push_number(DfEmitter *emitter, unsigned type, unsigned number) {
  const int64_t value = df_tables(emitter->match)->numbers[number];
  DagfoldOperand operand = dagfold_immediate(value, df_type(emitter->match, emitter->types, type));
  df_sign_extend(emitter->match, &operand);
  return df_push(emitter, operand);
}

// The number of a class, a sub-register index or a condition.
DF_INLINE bool df_push_index(DfEmitter *emitter, unsigned index) {
  return df_push(emitter, dagfold_immediate(index, 0));
}

DF_INLINE bool df_push_register(DfEmitter *emitter, unsigned type, unsigned physical) {
  return df_push(emitter,
                 dagfold_register(physical, df_type(emitter->match, emitter->types, type)));
}

// An instruction that the emit program has built before.
DF_INLINE bool df_push_built(DfEmitter *emitter, unsigned which) {
  return df_push(emitter, dagfold_use(dagfold_value(emitter->stack->built[which], 0)));
}

// Changes the operand on top. A type that nothing has settled does not limit the result.
DF_INLINE bool df_transform(DfEmitter *emitter, unsigned type, unsigned hook, unsigned is_settled) {
  DfMatch *const match = emitter->match;
  DagfoldOperand *const result = emitter->top - 1;
  DfCall call = df_call(match, hook, result);
  call.told.results = result;
  *result = dagfold_immediate(0, df_type(match, emitter->types, type));
  if (!df_hook(match, hook)(&call.told)) {
    match->attempt.missing_hook = hook;
    return false;
  }
  if (is_settled)
    df_sign_extend(match, result);
  return true;
}

// If the operand on top is a value, it replaces the root as it is.
DF_INLINE bool df_forward(DfEmitter *emitter) {
  DfMatch *const match = emitter->match;
  if (emitter->top[-1].kind != DAGFOLD_VALUE) // NOLINT(clang-analyzer-core.*): it has been pushed
    return true;
  host_replace(match->host, dagfold_value(match->root, 0), emitter->top[-1].value);
  match->replacement = emitter->top[-1].value.node;
  return false;
}

// Gives the next instruction one more result, after its first.
DF_INLINE bool df_more_results(DfEmitter *emitter, unsigned type) {
  emitter->stack->types[++emitter->more_results] = df_type(emitter->match, emitter->types, type);
  return true;
}

// With DF_MOVES_RESULTS, there is one of these for each result of the root.
DF_INLINE bool df_move_result(DfEmitter *emitter, unsigned result, unsigned place) {
  emitter->stack->places[result] = place;
  return true;
}

// Gives the next instruction one of the matched accesses. With DF_ACCESSES it has them all.
DF_INLINE bool df_own_access(DfEmitter *emitter, unsigned access) {
  emitter->stack->accesses[emitter->own_accesses++] = emitter->match->accesses[access];
  return true;
}

// The same for the values in physical registers, and DF_ALL_FIXED.
DF_INLINE bool df_own_fixed(DfEmitter *emitter, unsigned which) {
  emitter->stack->fixed[emitter->own_fixed++] = emitter->match->fixed[which];
  return true;
}

// The rules that a pattern has used may have brought none.
DF_INLINE bool df_has_matched_chain(const DfMatch *match) {
  for (unsigned i = 0; i < match->attempt.effects; i++)
    if (match->effects[i].kinds & DF_CHAINED)
      return true;
  return false;
}

// A `type` of 0 means no result. The operands lie in the slots from `slot` on, or if that is 0 on
// the stack.
DF_INLINE DagfoldNode df_make(DfEmitter *emitter, unsigned instruction, unsigned slot,
                              unsigned count, unsigned type, unsigned flags, bool is_outermost,
                              unsigned results) {
  DfMatch *const match = emitter->match;
  const bool is_chained = (flags & DF_CHAINED) && (!DF_CONTESTS || df_has_matched_chain(match));
  const unsigned type_count = (type != 0) + emitter->more_results;
  emitter->top -= slot ? 0 : count;
  if (type)
    emitter->stack->types[0] = df_type(match, emitter->types, type);
  const DagfoldBuild build = {
      .instruction = instruction == DF_OF_ROW ? emitter->instruction : instruction,
      .operands = slot ? match->slots + slot : emitter->top,
      .operand_count = count,
      .types = emitter->stack->types,
      .type_count = type_count,
      .root = match->root,
      .replaces_root = is_outermost && type_count == results && !(flags & DF_MOVES_RESULTS),
      .is_variadic = flags & DF_VARIADIC,
      .first_extra = flags >> DF_FIRST_EXTRA_SHIFT,
      .fixed = flags & DF_ALL_FIXED ? match->fixed : emitter->stack->fixed,
      .fixed_count = flags & DF_ALL_FIXED ? match->attempt.fixed : emitter->own_fixed,
      .has_chain = is_chained,
      .chains = match->chains,
      .chain_count = is_chained ? match->attempt.chains : 0,
      .glue = flags & DF_TAKES_GLUE ? match->attempt.glue : NULL,
      .gives_glue = flags & DF_GIVES_GLUE,
      .accesses = flags & DF_ACCESSES ? match->accesses : emitter->stack->accesses,
      .access_count = flags & DF_ACCESSES ? match->attempt.accesses : emitter->own_accesses,
  };
  emitter->more_results = emitter->own_accesses = emitter->own_fixed = 0;
  return host_build(match->host, &build);
}

// An inner instruction, which becomes an operand.
DF_INLINE bool df_build(DfEmitter *emitter, unsigned instruction, unsigned slot, unsigned count,
                        unsigned type, unsigned flags) {
  DagfoldNode node = df_make(emitter, instruction, slot, count, type, flags, false, 0);
  if (flags & DF_CHAINED) {
    emitter->match->chains[0] = node;
    emitter->match->attempt.chains = 1;
  }
  if (flags & DF_TAKES_GLUE)
    emitter->match->attempt.glue = flags & DF_GIVES_GLUE ? node : NULL;
  emitter->stack->built[emitter->built_count++] = node;
  return node && df_push(emitter, dagfold_use(dagfold_value(node, 0)));
}

// Sets a load aside, with its operands, for df_build_deferred.
DF_INLINE bool df_defer(DfEmitter *emitter, unsigned instruction, unsigned count, unsigned type,
                        unsigned access) {
  const unsigned first = (unsigned)(emitter->top - emitter->stack->operands) - count;
  emitter->stack->deferred[emitter->deferred_count++] = (DfDeferred){
      instruction, type, first, count, emitter->built_count++, emitter->match->accesses[access]};
  return true;
}

// The match program has made sure that no longer path leads from one matched node to another.
DAGFOLD_INLINE bool df_follows(const DfMatch *match, DagfoldNode later, DagfoldNode earlier) {
  DagfoldNode chain = DF_CHAIN_OF(match, later);
  if (!chain || host_opcode(match->host, chain) != DAGFOLD_TOKEN_FACTOR)
    return chain == earlier;
  for (unsigned i = 0, count = host_operand_count(match->host, chain); i < count; i++)
    if (host_operand(match->host, chain, i).node == earlier)
      return true;
  return false;
}

// Takes out the first of the deferred loads that follows none of the others.
DAGFOLD_INLINE DfDeferred df_take_ready(DfEmitter *emitter) {
  DfDeferred *const loads = emitter->stack->deferred;
  const unsigned last = --emitter->deferred_count;
  unsigned ready = 0;
  for (unsigned other = 0; other <= last && ready < last;)
    if (df_follows(emitter->match, loads[ready].access, loads[other++].access)) {
      ready++;
      other = 0;
    }
  const DfDeferred load = loads[ready];
  for (; ready < last; ready++)
    loads[ready] = loads[ready + 1];
  return load;
}

// It works on a copy, so that the caller's can stay in registers.
DF_NOINLINE bool df_build_in_order(DfEmitter emitter) {
  while (emitter.deferred_count) {
    const DfDeferred load = df_take_ready(&emitter);
    emitter.top = emitter.stack->operands + load.first + load.count;
    emitter.built_count = load.place;
    emitter.stack->accesses[emitter.own_accesses++] = load.access;
    const DagfoldOperand kept =
        emitter.stack->operands[load.first]; // the next load's, if it has none
    if (!df_build(&emitter, load.instruction, 0, load.count, load.type, DF_CHAINED))
      return false;
    emitter.stack->operands[load.first] = kept;
  }
  return true;
}

// Builds the deferred loads in the order that the graph gives their accesses.
DF_INLINE bool df_build_deferred(DfEmitter *emitter) { return df_build_in_order(*emitter); }

DF_INLINE void df_hand_over(const DfMatch *match, DagfoldNode from, unsigned result,
                            unsigned place) {
  if (from != match->replacement)
    host_replace(match->host, dagfold_value(from, result),
                 dagfold_value(match->replacement, place));
}

// The outermost instruction, which takes over the effects and the root's `results`.
DF_INLINE bool df_finish(DfEmitter *emitter, unsigned instruction, unsigned slot, unsigned count,
                         unsigned type, unsigned flags, unsigned results) {
  DfMatch *const match = emitter->match;
  match->replacement = df_make(emitter, instruction, slot, count, type, flags, true, results);
  if (!match->replacement)
    return false;
  for (unsigned i = 0; (flags & DF_CHAINED) && i < match->attempt.effects; i++)
    if (match->effects[i].kinds & DF_CHAINED)
      df_hand_over(match, match->effects[i].node, DAGFOLD_CHAIN, DAGFOLD_CHAIN);
  if (flags & DF_GIVES_GLUE)
    df_hand_over(match, match->root, DAGFOLD_GLUE, DAGFOLD_GLUE);
  for (unsigned i = 0; i < results; i++)
    df_hand_over(match, match->root, i, flags & DF_MOVES_RESULTS ? emitter->stack->places[i] : i);
  return false;
}

#endif
