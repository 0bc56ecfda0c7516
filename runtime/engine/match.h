// The operations that walk over the nodes of a pattern, and put values into slots for its emit
// program. An `opcode` or a `type` of 0 is not checked.
#ifndef DAGFOLD_ENGINE_MATCH_H
#define DAGFOLD_ENGINE_MATCH_H

#include "checks.h"

DF_INLINE DfCursor df_at_subject(DfMatch *match) {
  return (DfCursor){match, match->types, df_subject(match), {NULL, 0, 0}};
}

DF_INLINE DfCursor df_at_operand(DfMatch *match, DagfoldNode parent, unsigned index) {
  return (DfCursor){match, match->types, host_operand(match->host, parent, index), {parent, 0, 0}};
}

// Returns the index of the operand that is to be visited next, and moves past it.
DF_INLINE unsigned df_next_index(DfPosition *position) {
  const unsigned index = position->next++ ^ (position->flips & 3);
  position->flips >>= 2;
  return index;
}

DF_INLINE bool df_is(DfCursor *cursor, unsigned opcode, unsigned type) {
  void *const host = cursor->match->host;
  if (opcode && host_opcode(host, cursor->value.node) != opcode)
    return df_mismatch(cursor->match, DF_MISMATCH_OPCODE, cursor->value.node, opcode);
  return !type || df_check_type(cursor, DF_MISMATCH_TYPE, host_type(host, cursor->value), type);
}

// Keeps the value at hand, as an operand of this DagfoldOperandKind.
DF_INLINE bool df_bind(DfCursor *cursor, unsigned slot, unsigned kind) {
  cursor->match->slots[slot] = (DagfoldOperand){(DagfoldOperandKind)kind, 0, 0, cursor->value};
  return true;
}

DF_INLINE bool df_operand(DfCursor *cursor, unsigned type, unsigned slot) {
  return df_is(cursor, 0, type) && df_bind(cursor, slot, DAGFOLD_VALUE);
}

// An `imm` or a `timm`.
DF_INLINE bool df_constant(DfCursor *cursor, unsigned opcode, unsigned type, unsigned slot) {
  if (!df_is(cursor, opcode, type))
    return false;
  DfMatch *const match = cursor->match;
  const unsigned own = type ? df_type(match, cursor->types, type) : 0;
  const int64_t number = df_number_of(match, cursor->value.node, own);
  match->slots[slot] = (DagfoldOperand){DAGFOLD_IMMEDIATE, own, number, cursor->value};
  return true;
}

// A `cond` or a `vt`.
DF_INLINE bool df_leaf_value(DfCursor *cursor, unsigned opcode, unsigned type, unsigned slot,
                             unsigned content) {
  return df_is(cursor, opcode, type) && df_bind(cursor, slot, DAGFOLD_LEAF) &&
         (host_constant(cursor->match->host, cursor->value.node) == content ||
          df_mismatch(cursor->match, DF_MISMATCH_CONSTANT, cursor->value.node, content));
}

DF_INLINE bool df_has_operands(DfCursor *cursor, unsigned count, unsigned may_have_more) {
  const unsigned present = host_operand_count(cursor->match->host, cursor->value.node);
  return present == count || (present > count && may_have_more) ||
         df_mismatch(cursor->match, DF_MISMATCH_OPERAND_COUNT, cursor->value.node, count);
}

// The operation at the root, whose opcode has led to the pattern. Its operands come next.
DF_INLINE bool df_root(DfCursor *cursor, unsigned type, unsigned count, unsigned may_have_more) {
  cursor->position.parent = cursor->value.node;
  return df_is(cursor, 0, type) && df_has_operands(cursor, count, may_have_more);
}

// An operation that the instruction would compute as well. If it has operands, they come next.
DF_INLINE bool df_node(DfCursor *cursor, unsigned opcode, unsigned type, unsigned count,
                       unsigned may_have_more) {
  if (!df_is(cursor, opcode, type) || !df_has_operands(cursor, count, may_have_more))
    return false;
  DfMatch *const match = cursor->match;
  DagfoldNode node = cursor->value.node;
  if (cursor->value.result != 0)
    return df_mismatch(match, DF_MISMATCH_RESULT, node, 0);
  if (!count)
    return true;
  cursor->position = (DfPosition){node, 0, 0};
  return node == match->root || host_may_fold(match->host, node, match->root) ||
         df_mismatch(match, DF_MISMATCH_HOST, node, 0);
}

// Has the operands `left` and `left + 1` of the node just entered read the other way round, if
// that brings a constant to the right. Where both are constants, each permutation is tried.
DF_INLINE bool df_swap(DfCursor *cursor, unsigned left, unsigned constant) {
  DfMatch *const match = cursor->match;
  const bool is_vector = constant != DF_AN_INTEGER;
  const int64_t element = constant == DF_ALL_ONES ? -1 : 0;
  const DagfoldValue first = host_operand(match->host, cursor->value.node, left);
  if (!(is_vector ? df_is_splat(match, first, element)
                  : host_opcode(match->host, first.node) == DF_IMM))
    return true;
  const DagfoldValue second = host_operand(match->host, cursor->value.node, left + 1);
  const bool are_both =
      is_vector ? df_is_splat(match, second, element) : df_is_integer(match, second.node);
  if (!are_both || df_takes_other_way(match))
    cursor->position.flips = (left ^ (left + 1)) * 5 << 2 * left;
  return true;
}

DF_INLINE bool df_is_same(const DagfoldOperand *one, const DagfoldOperand *other) {
  if (one->value.node || other->value.node)
    return one->value.node == other->value.node && one->value.result == other->value.result;
  return one->kind == other->kind && one->number == other->number;
}

// A name that stands more than once keeps its first operand in `shared`, and the rest must agree.
DF_INLINE bool df_repeat(DfCursor *cursor, unsigned slot, unsigned shared) {
  DfMatch *const match = cursor->match;
  uint32_t *const bound = &match->attempt.bound[shared / 32], bit = (uint32_t)1 << shared % 32;
  if (*bound & bit)
    return df_is_same(&match->slots[shared], &match->slots[slot]) ||
           df_mismatch(match, DF_MISMATCH_SAME, cursor->value.node, 0);
  *bound |= bit;
  df_copy_operand(&match->slots[shared], &match->slots[slot]);
  return true;
}

#endif
