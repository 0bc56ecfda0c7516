// The steps that walk over the nodes of a pattern, and put values into slots for its recipe.
// An `opcode` or a `type` of 0 is not checked.
#ifndef DAGFOLD_ENGINE_MATCH_H
#define DAGFOLD_ENGINE_MATCH_H

#include "checks.h"

DF_INLINE bool df_is(DfWalk *walk, unsigned opcode, unsigned type) {
  void *const host = walk->match->host;
  if (opcode && host_opcode(host, walk->value.node) != opcode)
    return df_miss(walk->match, DF_MISS_OPCODE, walk->value.node, opcode);
  return !type || df_check_type(walk, DF_MISS_TYPE, host_type(host, walk->value), type);
}

// Goes on to the next operand. Without a parent, the value at hand is the one to match.
DF_INLINE bool df_visit(DfWalk *walk, unsigned opcode, unsigned type) {
  DfPosition *const at = &walk->position;
  if (at->parent) {
    walk->value = host_operand(walk->match->host, at->parent, at->next++ ^ (at->flips & 3));
    at->flips >>= 2;
  }
  return df_is(walk, opcode, type);
}

// Keeps the value at hand, as an operand of this DagfoldOperandKind.
DF_INLINE bool df_bind(DfWalk *walk, unsigned slot, unsigned kind) {
  walk->match->slots[slot] = (DagfoldOperand){(DagfoldOperandKind)kind, 0, 0, walk->value};
  return true;
}

DF_INLINE bool df_operand(DfWalk *walk, unsigned type, unsigned slot) {
  return df_visit(walk, 0, type) && df_bind(walk, slot, DAGFOLD_VALUE);
}

// An `imm` or a `timm`.
DF_INLINE bool df_constant(DfWalk *walk, unsigned opcode, unsigned type, unsigned slot) {
  if (!df_visit(walk, opcode, type))
    return false;
  DfMatch *const match = walk->match;
  const unsigned own = type ? df_type(match, walk->types, type) : 0;
  const int64_t number = df_number_of(match, walk->value.node, own);
  match->slots[slot] = (DagfoldOperand){DAGFOLD_IMMEDIATE, own, number, walk->value};
  return true;
}

// A `cond` or a `vt`.
DF_INLINE bool df_holder(DfWalk *walk, unsigned opcode, unsigned type, unsigned slot,
                         unsigned content) {
  return df_visit(walk, opcode, type) && df_bind(walk, slot, DAGFOLD_LEAF) &&
         (host_constant(walk->match->host, walk->value.node) == content ||
          df_miss(walk->match, DF_MISS_CONSTANT, walk->value.node, content));
}

DF_INLINE bool df_has_operands(DfWalk *walk, unsigned count, unsigned may_have_more) {
  const unsigned present = host_operand_count(walk->match->host, walk->value.node);
  return present == count || (present > count && may_have_more) ||
         df_miss(walk->match, DF_MISS_OPERAND_COUNT, walk->value.node, count);
}

// The operation at the root, whose opcode has led to the pattern. Its operands come next.
DF_INLINE bool df_root(DfWalk *walk, unsigned type, unsigned count, unsigned may_have_more) {
  walk->position.parent = walk->value.node;
  return df_is(walk, 0, type) && df_has_operands(walk, count, may_have_more);
}

// An operation that the instruction would compute as well. If it has operands, they come next.
DF_INLINE bool df_node(DfWalk *walk, unsigned opcode, unsigned type, unsigned count,
                       unsigned may_have_more) {
  if (!df_visit(walk, opcode, type) || !df_has_operands(walk, count, may_have_more))
    return false;
  DfMatch *const match = walk->match;
  DagfoldNode node = walk->value.node;
  if (walk->value.result != 0)
    return df_miss(match, DF_MISS_RESULT, node, 0);
  if (!count)
    return true;
  walk->position = (DfPosition){node, 0, 0};
  return node == match->root || host_may_fold(match->host, node, match->root) ||
         df_miss(match, DF_MISS_HOST, node, 0);
}

// The steps for an operand that has operands of its own stand between these two.
DF_INLINE bool df_open(DfWalk *walk) {
  const DfPosition *const at = &walk->position;
  walk->outer++->position = (DfPosition){at->parent, at->next + 1, at->flips >> 2};
  return true;
}

DF_INLINE bool df_close(DfWalk *walk) {
  walk->position = (--walk->outer)->position;
  return true;
}

// Has the operands `left` and `left + 1` of the node just entered read the other way round, if
// that brings a constant to the right. Where both are constants, each reading is tried.
DF_INLINE bool df_swap(DfWalk *walk, unsigned left, unsigned constant) {
  DfMatch *const match = walk->match;
  const bool is_vector = constant != DF_AN_INTEGER;
  const int64_t element = constant == DF_ALL_ONES ? -1 : 0;
  const DagfoldValue first = host_operand(match->host, walk->value.node, left);
  if (!(is_vector ? df_is_splat(match, first, element)
                  : host_opcode(match->host, first.node) == DF_IMM))
    return true;
  const DagfoldValue second = host_operand(match->host, walk->value.node, left + 1);
  const bool are_both =
      is_vector ? df_is_splat(match, second, element) : df_is_integer(match, second.node);
  if (!are_both || (walk->ambiguities < 32 && (walk->swaps >> walk->ambiguities++ & 1)))
    walk->position.flips = (left ^ (left + 1)) * 5 << 2 * left;
  return true;
}

DF_INLINE bool df_is_same(const DagfoldOperand *one, const DagfoldOperand *other) {
  if (one->value.node || other->value.node)
    return one->value.node == other->value.node && one->value.result == other->value.result;
  return one->kind == other->kind && one->number == other->number;
}

// A name that stands more than once keeps its first operand in `shared`, and the rest must agree.
DF_INLINE bool df_repeat(DfWalk *walk, unsigned slot, unsigned shared) {
  DfMatch *const match = walk->match;
  uint32_t *const bound = &match->attempt.bound[shared / 32], bit = (uint32_t)1 << shared % 32;
  if (*bound & bit)
    return df_is_same(&match->slots[shared], &match->slots[slot]) ||
           df_miss(match, DF_MISS_SAME, walk->value.node, 0);
  *bound |= bit;
  df_copy_operand(&match->slots[shared], &match->slots[slot]);
  return true;
}

#endif
