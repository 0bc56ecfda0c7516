// Matches a shape against a value, and gathers the operands for the recipe.
#ifndef DAGFOLD_ENGINE_SHAPES_H
#define DAGFOLD_ENGINE_SHAPES_H

#include "checks.h"

DF_INLINE const DfWord *df_shape(const DfMatch *match, unsigned offset) {
  return df_tables(match)->shapes + offset;
}

DF_INLINE const DfWord *df_test(const DfMatch *match, const DfWord *shape) {
  return df_tables(match)->tests + *shape;
}

// Whether the value is a vector with `wanted`, 0 or -1, in each element that is defined.
static bool df_is_splat(const DfMatch *match, DagfoldValue value, int64_t wanted) {
  void *const host = match->host;
  while (host_opcode(host, value.node) == DF_BITCONVERT && host_operand_count(host, value.node))
    value = host_operand(host, value.node, 0);
  const unsigned opcode = host_opcode(host, value.node);
  if (opcode != DF_BUILD_VECTOR && opcode != DF_SPLAT_VECTOR)
    return false;
  const unsigned type = df_element_type(match, host_type(host, value));
  bool is_defined = false;
  for (unsigned i = 0, count = host_operand_count(host, value.node); i < count; i++) {
    DagfoldNode element = host_operand(host, value.node, i).node;
    const unsigned kind = host_opcode(host, element);
    if (kind == DF_UNDEF)
      continue;
    if ((kind != DF_IMM && kind != DF_FPIMM) || df_constant(match, element, type) != wanted)
      return false;
    is_defined = true;
  }
  return is_defined;
}

// Whether to read the operands `left` and `left + 1` the other way round, so that `shape` meets a
// constant. Where both are constants, df_try goes through both readings.
DF_INLINE bool df_swaps(DfMatch *match, const DfWord *shape, DagfoldNode node, unsigned left) {
  const unsigned kind = *df_test(match, shape) & DF_TEST_KIND;
  const bool is_vector = kind == DF_ALL_ONES || kind == DF_ALL_ZEROS;
  const int64_t element = kind == DF_ALL_ONES ? -1 : 0;
  const DagfoldValue first = host_operand(match->host, node, left);
  if (!(is_vector ? df_is_splat(match, first, element)
                  : host_opcode(match->host, first.node) == DF_IMM))
    return false;
  const DagfoldValue second = host_operand(match->host, node, left + 1);
  if (!(is_vector ? df_is_splat(match, second, element) : df_is_integer(match, second.node)))
    return true;
  return match->attempt.ambiguities < 32 && (match->swaps >> match->attempt.ambiguities++ & 1);
}

static bool df_is_same(const DagfoldOperand *one, const DagfoldOperand *other) {
  if (one->value.node || other->value.node)
    return one->value.node == other->value.node && one->value.result == other->value.result;
  return one->kind == other->kind && one->number == other->number;
}

DF_INLINE DagfoldOperand *df_slot(DfMatch *match, const DfWord *test) {
  return &match->slots[test[DF_TEST_BINDING] >> 8];
}

// Where a test's operand goes. The first of a repeated name stays, and later ones go to slot 0.
DF_INLINE DagfoldOperand *df_place(DfMatch *match, const DfWord *test) {
  if (*test & DF_REPEATED) {
    const unsigned slot = test[DF_TEST_BINDING] >> 8;
    uint32_t *const bound = &match->attempt.bound[slot / 32];
    if (*bound >> slot % 32 & 1)
      return match->slots;
    *bound |= (uint32_t)1 << slot % 32;
  }
  return df_slot(match, test);
}

// Runs the test's checks on the operand, which is in its place.
DF_INLINE bool df_accept(DfMatch *match, const DfWord *test, const DagfoldOperand *operand) {
  if ((*test & DF_REPEATED) && !df_is_same(df_slot(match, test), operand))
    return df_miss(match, DF_MISS_SAME, operand->value.node, test[DF_TEST_BINDING] >> 8);
  const unsigned checks = test[DF_TEST_CHECKS];
  return !checks || df_check(match, df_tables(match)->checks + checks, operand);
}

DF_INLINE bool df_bind(DfMatch *match, const DfWord *test, DagfoldOperand operand) {
  DagfoldOperand *const place = df_place(match, test);
  *place = operand;
  return df_accept(match, test, place);
}

static bool df_match_leaf(DfMatch *match, const DfWord *shape, DagfoldValue value) {
  const DfWord *const rest = shape + 1;
  switch (*df_test(match, shape) & DF_TEST_KIND) {
  case DF_LITERAL: {
    const unsigned type = host_type(match->host, value);
    const int64_t wanted = df_tables(match)->numbers[*rest];
    if (!df_is_integer(match, value.node))
      return df_miss(match, DF_MISS_OPCODE, value.node, DF_IMM);
    return df_constant(match, value.node, type) == df_at_width(match, wanted, type) ||
           df_miss(match, DF_MISS_CONSTANT, value.node, wanted);
  }
  case DF_HOLDER:
    return host_constant(match->host, value.node) == *rest ||
           df_miss(match, DF_MISS_CONSTANT, value.node, *rest);
  case DF_INTRINSIC:
    return (df_is_integer(match, value.node) && host_constant(match->host, value.node) == *rest) ||
           df_miss(match, DF_MISS_INTRINSIC, value.node, *rest);
  case DF_ALL_ONES:
    return df_is_splat(match, value, -1) || df_miss(match, DF_MISS_SPLAT, value.node, -1);
  default:
    return df_is_splat(match, value, 0) || df_miss(match, DF_MISS_SPLAT, value.node, 0);
  }
}

// Matches all but the operands of a node. The parent is null at the root.
DF_INLINE bool df_match_value(DfMatch *match, const DfWord *shape, DagfoldValue value,
                              DagfoldNode parent) {
  const DfWord *const test = df_test(match, shape);
  const unsigned head = *test, kind = head & DF_TEST_KIND, opcode = test[DF_TEST_OPCODE];
  if (opcode && host_opcode(match->host, value.node) != opcode)
    return df_miss(match, DF_MISS_OPCODE, value.node, opcode);
  const unsigned type = head & DF_TYPED ? host_type(match->host, value) : 0;
  if ((head & DF_TYPED) &&
      !df_check_type(match, DF_MISS_TYPE, value.node, type, test[DF_TEST_BINDING] & 255))
    return false;

  DagfoldOperand *const operand = df_place(match, test);
  *operand = dagfold_use(value);
  if (!(head & (DF_TEST_KIND | DF_AS_LEAF | DF_REPEATED)) && !test[DF_TEST_CHECKS])
    return true; // most leaves ask no more
  if (head & DF_AS_LEAF)
    operand->kind = DAGFOLD_LEAF;
  if (kind == DF_CONSTANT) {
    operand->kind = DAGFOLD_IMMEDIATE;
    operand->type = type;
    operand->number = df_constant(match, value.node, type);
  } else if (kind == DF_COMPLEX) {
    df_defer(&match->complexes[match->attempt.complexes++], shape, operand, parent);
  } else if (kind > DF_SWAPPABLE_CALL && !df_match_leaf(match, shape, value)) {
    return false;
  }
  return df_accept(match, test, operand);
}

DF_INLINE bool df_is_node(const DfMatch *match, const DfWord *shape) {
  const unsigned kind = *df_test(match, shape) & DF_TEST_KIND;
  return kind >= DF_NODE && kind <= DF_SWAPPABLE_CALL;
}

static bool df_descend(DfMatch *match, const DfWord *shape, DagfoldNode node, unsigned result);

DF_INLINE bool df_match(DfMatch *match, const DfWord *shape, DagfoldValue value,
                        DagfoldNode parent) {
  return df_match_value(match, shape, value, parent) &&
         (!df_is_node(match, shape) || df_descend(match, shape, value.node, value.result));
}

DF_INLINE bool df_match_operands(DfMatch *match, const DfWord *shape, DagfoldValue value) {
  const unsigned head = *df_test(match, shape), kind = head & DF_TEST_KIND, count = head >> 8;
  const DfWord *const children = shape + 1;
  DagfoldNode node = value.node;
  const unsigned present = host_operand_count(match->host, node);
  if (present != count && (present < count || !(head & DF_OPEN_ENDED)))
    return df_miss(match, DF_MISS_OPERAND_COUNT, node, count);
  if (value.result != 0)
    return df_miss(match, DF_MISS_RESULT, node, 0);
  if (node != match->root && count && !host_may_fold(match->host, node, match->root))
    return df_miss(match, DF_MISS_HOST, node, 0);

  const unsigned left = kind == DF_SWAPPABLE_CALL;
  const bool swapped =
      kind != DF_NODE && df_swaps(match, df_shape(match, children[left + 1]), node, left);
  for (unsigned i = 0; i < count; i++) {
    const unsigned index = swapped && i - left < 2 ? 2 * left + 1 - i : i;
    if (!df_match(match, df_shape(match, children[i]), host_operand(match->host, node, index),
                  node))
      return false;
  }
  return true;
}

// Only a nested node costs a call: most patterns have none.
DF_APART bool df_descend(DfMatch *match, const DfWord *shape, DagfoldNode node, unsigned result) {
  return df_match_operands(match, shape, dagfold_value(node, result));
}

#endif
