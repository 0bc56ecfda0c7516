// The steps that run code from the description. They come after those that walk the graph. A
// missing hook counts as a pass and is remembered, so the pattern can still fail for another reason
// but cannot win.
#ifndef DAGFOLD_ENGINE_HOOKS_H
#define DAGFOLD_ENGINE_HOOKS_H

#include "match.h"

// Code that is compiled in can be inlined too. A call through a pointer is better made in one
// place.
#if DF_FIXED_HOOKS
#define DF_CALLER DF_INLINE
#else
#define DF_CALLER DF_APART
#endif

// What a piece of code is told about the operand that it is called for.
DF_INLINE DagfoldCall df_call(const DfMatch *match, unsigned hook, const DagfoldOperand *operand) {
  // NOLINTNEXTLINE(clang-analyzer-core.*): an earlier step has put the operand there
  const DagfoldValue value = dagfold_value(operand->value.node, operand->value.result);
  DagfoldCall call = {match->host, hook, value, operand->type, 0, NULL, match->root, NULL, NULL};
  if (operand->kind == DAGFOLD_IMMEDIATE) {
    call.immediate = operand->number;
  } else if (value.node) {
    const unsigned opcode = host_opcode(match->host, value.node);
    call.type = host_type(match->host, value);
    if (opcode >= DF_IMM && opcode <= DF_VT)
      call.immediate = df_number_of(match, value.node, opcode < DF_COND ? call.type : 0);
  }
  return call;
}

DF_INLINE DagfoldHook *df_require_hook(DfMatch *match, unsigned hook) {
  DagfoldHook *const function = df_hook(match, hook);
  if (!function && !match->attempt.missing_hook)
    match->attempt.missing_hook = hook;
  return function;
}

// For a transform, since a recipe must not stop half-way for want of one.
DF_INLINE bool df_need_hook(DfWalk *walk, unsigned hook) {
  df_require_hook(walk->match, hook);
  return true;
}

// Keeps the value at hand among the operands that predicates read.
DF_INLINE bool df_scoped(DfWalk *walk, unsigned place) {
  walk->match->scoped[place] = walk->value;
  return true;
}

DF_CALLER bool df_call_predicate(DfMatch *match, unsigned hook, unsigned slot,
                                 unsigned first_scoped) {
  DagfoldHook *const function = df_require_hook(match, hook);
  if (!function)
    return true;
  DagfoldCall call = df_call(match, hook, &match->slots[slot]);
  call.operands = match->scoped + first_scoped;
  return function(&call) || df_miss(match, DF_MISS_CODE, call.value.node, hook);
}

DF_INLINE bool df_predicate(DfWalk *walk, unsigned hook, unsigned slot, unsigned first_scoped) {
  return df_call_predicate(walk->match, hook, slot, first_scoped);
}

// An operand that df_complex is to be called for.
DF_INLINE bool df_complex_input(DfWalk *walk, unsigned type, unsigned slot) {
  walk->match->parents[slot] = walk->position.parent;
  return df_operand(walk, type, slot);
}

DF_CALLER bool df_call_complex(DfMatch *match, unsigned hook, unsigned slot, unsigned count) {
  DagfoldHook *const function = df_require_hook(match, hook);
  if (!function)
    return true;
  DagfoldCall call = df_call(match, hook, &match->slots[slot]);
  call.parent = match->parents[slot];
  call.results = match->slots + slot;
  for (unsigned i = 0; i < count; i++)
    match->slots[slot + i] = dagfold_immediate(0, 0);
  return function(&call) || df_miss(match, DF_MISS_CODE, call.value.node, hook);
}

// Puts the `count` parts that a complex pattern gives in the place of its input, from `slot` on.
DF_INLINE bool df_complex(DfWalk *walk, unsigned hook, unsigned slot, unsigned count) {
  return df_call_complex(walk->match, hook, slot, count);
}

// Takes up one of those parts, to match it against an operand of the complex pattern.
DF_INLINE bool df_part(DfWalk *walk, unsigned part, unsigned slot) {
  DagfoldOperand *const slots = walk->match->slots;
  df_copy_operand(&slots[slot], &slots[part]);
  walk->value = slots[slot].value;
  walk->position.parent = NULL;
  return true;
}

// It may be a number or a register instead, of which no fact holds.
DF_INLINE bool df_part_is_node(DfWalk *walk, unsigned opcode) {
  return walk->value.node || df_miss(walk->match, DF_MISS_OPCODE, NULL, opcode);
}

// A symbol may stand where the pattern has an immediate, as the low part of an address does.
DF_INLINE bool df_part_is_constant(DfWalk *walk, unsigned opcode, unsigned type, unsigned slot) {
  return walk->match->slots[slot].kind != DAGFOLD_VALUE ||
         (df_part_is_node(walk, opcode) && df_constant(walk, opcode, type, slot));
}

DF_INLINE bool df_part_is_literal(DfWalk *walk, unsigned number, unsigned type, unsigned slot) {
  DfMatch *const match = walk->match;
  const DagfoldOperand *const part = &match->slots[slot];
  if (part->kind != DAGFOLD_IMMEDIATE)
    return df_part_is_node(walk, 0) && df_operand(walk, type, slot) && df_literal(walk, number);
  const int64_t wanted = df_tables(match)->numbers[number];
  return df_at_width(match, wanted, part->type) == df_at_width(match, part->number, part->type) ||
         df_miss(match, DF_MISS_CONSTANT, walk->value.node, wanted);
}

#endif
