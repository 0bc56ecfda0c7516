// The operations that run code from the description. They come after those that walk the graph. A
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
#define DF_CALLER DF_NOINLINE
#endif

// A hook gets the first member. Those of code.h find the rest from it.
typedef struct DfCall {
  DagfoldCall told;
  DfMatch *match;
  bool is_on_constant;
} DfCall;

// What a piece of code is told about the operand that it is called for.
DF_INLINE DfCall df_call(DfMatch *match, unsigned hook, const DagfoldOperand *operand) {
  // NOLINTNEXTLINE(clang-analyzer-core.*): an earlier operation has put the operand there
  const DagfoldValue value = dagfold_value(operand->value.node, operand->value.result);
  DfCall call = {{match->host, hook, value, operand->type, 0, NULL, match->root, NULL, NULL},
                 match,
                 operand->kind == DAGFOLD_IMMEDIATE};
  if (call.is_on_constant) {
    call.told.immediate = operand->number;
  } else if (value.node) {
    const unsigned opcode = host_opcode(match->host, value.node);
    call.told.type = host_type(match->host, value);
    call.is_on_constant = opcode >= DF_IMM && opcode <= DF_VT;
    if (call.is_on_constant)
      call.told.immediate = df_number_of(match, value.node, opcode < DF_COND ? call.told.type : 0);
  }
  return call;
}

DF_INLINE DagfoldHook *df_require_hook(DfMatch *match, unsigned hook) {
  DagfoldHook *const function = df_hook(match, hook);
  if (!function && !match->attempt.missing_hook)
    match->attempt.missing_hook = hook;
  return function;
}

// For a transform, since an emit program must not stop half-way for want of one.
DF_INLINE bool df_need_hook(DfCursor *cursor, unsigned hook) {
  df_require_hook(cursor->match, hook);
  return true;
}

// Keeps the value at hand among the operands that predicates read.
DF_INLINE bool df_scoped(DfCursor *cursor, unsigned place) {
  cursor->match->scoped[place] = cursor->value;
  return true;
}

DF_CALLER bool df_call_predicate(DfMatch *match, unsigned hook, unsigned slot,
                                 unsigned first_scoped) {
  DagfoldHook *const function = df_require_hook(match, hook);
  if (!function)
    return true;
  DfCall call = df_call(match, hook, &match->slots[slot]);
  call.told.operands = match->scoped + first_scoped;
  return function(&call.told) || df_mismatch(match, DF_MISMATCH_CODE, call.told.value.node, hook);
}

DF_INLINE bool df_predicate(DfCursor *cursor, unsigned hook, unsigned slot, unsigned first_scoped) {
  return df_call_predicate(cursor->match, hook, slot, first_scoped);
}

// An operand that df_complex is to be called for.
DF_INLINE bool df_complex_input(DfCursor *cursor, unsigned type, unsigned slot) {
  cursor->match->parents[slot] = cursor->position.parent;
  return df_operand(cursor, type, slot);
}

DF_CALLER bool df_call_complex(DfMatch *match, unsigned hook, unsigned slot, unsigned count) {
  DagfoldHook *const function = df_require_hook(match, hook);
  if (!function) {
    match->attempt.lacks_parts = true;
    return true;
  }
  DfCall call = df_call(match, hook, &match->slots[slot]);
  call.told.parent = match->parents[slot];
  call.told.results = match->slots + slot;
  static const DagfoldOperand zero = {DAGFOLD_IMMEDIATE, 0, 0, {NULL, 0}};
  for (size_t i = 0; i < count; i++)
    memcpy(&match->slots[slot + i], &zero, sizeof zero); // in fewer stores than an assignment
  return function(&call.told) || df_mismatch(match, DF_MISMATCH_CODE, call.told.value.node, hook);
}

// Puts the `count` parts that a complex pattern gives in the place of its input, from `slot` on.
DF_INLINE bool df_complex(DfCursor *cursor, unsigned hook, unsigned slot, unsigned count) {
  return df_call_complex(cursor->match, hook, slot, count);
}

// Takes up one of those parts, to match it against an operand of the complex pattern.
DF_INLINE bool df_part(DfCursor *cursor, unsigned part, unsigned slot) {
  DagfoldOperand *const slots = cursor->match->slots;
  df_copy_operand(&slots[slot], &slots[part]);
  cursor->value = slots[slot].value;
  cursor->position.parent = NULL;
  return true;
}

// It may be a number or a register instead, of which no fact holds.
DF_INLINE bool df_part_is_node(DfCursor *cursor, unsigned opcode) {
  return cursor->value.node || df_mismatch(cursor->match, DF_MISMATCH_OPCODE, NULL, opcode);
}

// A symbol may stand where the pattern has an immediate, as the low part of an address does.
DF_INLINE bool df_part_is_constant(DfCursor *cursor, unsigned opcode, unsigned type,
                                   unsigned slot) {
  return cursor->match->slots[slot].kind != DAGFOLD_VALUE ||
         (df_part_is_node(cursor, opcode) && df_constant(cursor, opcode, type, slot));
}

DF_INLINE bool df_part_is_literal(DfCursor *cursor, unsigned number, unsigned type, unsigned slot) {
  DfMatch *const match = cursor->match;
  const DagfoldOperand *const part = &match->slots[slot];
  if (part->kind != DAGFOLD_IMMEDIATE)
    return df_part_is_node(cursor, 0) && df_operand(cursor, type, slot) &&
           df_literal(cursor, number);
  const int64_t wanted = df_tables(match)->numbers[number];
  return df_at_width(match, wanted, part->type) == df_at_width(match, part->number, part->type) ||
         df_mismatch(match, DF_MISMATCH_CONSTANT, cursor->value.node, wanted);
}

#endif
