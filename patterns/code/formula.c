// Hash-conses formulas, and simplifies each as it is made.
#include "patterns/code/formula.h"

#include "runtime/engine/code/arithmetic.h"
#include "support/containers/hash.h"

static_assert(FORMULA_OP_COUNT <= 64, "a formula has a bit for each kind of input");

const FormulaOpInfo formula_ops[] = {
#define X(op, name, sort, count) {name, SORT_##sort, count},
    FORMULA_OPERATIONS(X)
#undef X
};

void formula_pool_free(FormulaPool *pool) {
  VEC_FREE(&pool->formulas);
  hash_index_free(&pool->index);
  arena_free(&pool->arena);
}

static int64_t width_of(const Formula *key) {
  const Formula *const a = key->operands[0], *const b = key->operands[1];
  switch (key->op) {
  case FORMULA_CONSTANT:
    return 64 - df_leading_zeros(key->value);
  case FORMULA_AND:
    return a->width < b->width ? a->width : b->width;
  case FORMULA_OR:
  case FORMULA_XOR:
  case FORMULA_ADD:
    return (a->width > b->width ? a->width : b->width) + (key->op == FORMULA_ADD);
  case FORMULA_MULTIPLY:
    return a->width + b->width;
  case FORMULA_CHOICE:
    return b->width > key->operands[2]->width ? b->width : key->operands[2]->width;
  case FORMULA_SHIFT_LEFT:
    return formula_is_known(b) ? a->width + (b->value & 63) : 64;
  case FORMULA_SHIFT_RIGHT:
    return a->width - (formula_is_known(b) ? b->value & 63 : 0);
  case FORMULA_POPCOUNT:
  case FORMULA_LEADING_ZEROS:
  case FORMULA_TRAILING_ZEROS:
    return 7;
  case FORMULA_NUMBER:
    return 64;
  default: // every other input is an `unsigned`
    return key->sort == SORT_TRUTH ? 1 : key->op >= FIRST_FORMULA_INPUT ? 32 : 64;
  }
}

static void summarise(Formula *formula) {
  const int64_t width = width_of(formula);
  formula->width = (uint8_t)(width < 0 ? 0 : width > 64 ? 64 : width);
  formula->inputs = (uint64_t)(formula->op >= FIRST_FORMULA_INPUT) << formula->op;
  for (unsigned i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++) {
    const Formula *const operand = formula->operands[i];
    formula->inputs |= operand->inputs;
    if (formula->depth <= operand->depth)
      formula->depth = (uint16_t)(operand->depth + (operand->depth < UINT16_MAX));
  }
}

static const Formula *intern(FormulaPool *pool, Formula key) {
  uint32_t words[6] = {key.op << 8 | key.sort, (uint32_t)key.value, (uint32_t)(key.value >> 32)};
  for (unsigned i = 0; i < COUNT_OF(key.operands); i++)
    words[3 + i] = key.operands[i] ? key.operands[i]->index : 0;
  HashProbe probe = hash_index_probe(&pool->index, hash_words(words, COUNT_OF(words)));
  for (uint32_t id; (id = hash_index_next(&pool->index, &probe));) {
    const Formula *const known = pool->formulas.items[id - 1];
    if (known->op == key.op && known->sort == key.sort && known->value == key.value &&
        !memcmp(known->operands, key.operands, sizeof key.operands))
      return known;
  }
  key.index = pool->formulas.count;
  summarise(&key);
  VEC_PUSH(&pool->formulas, ARENA_COPY(&pool->arena, &key, 1));
  hash_index_insert(&pool->index, &probe, pool->formulas.count);
  return VEC_LAST(&pool->formulas);
}

const Formula *formula_leaf(FormulaPool *pool, FormulaOp op, Sort sort, int64_t value) {
  assert(op == FORMULA_CONSTANT || op == FORMULA_FEATURE || op == FORMULA_OPAQUE);
  return intern(pool, (Formula){op, sort, .value = value});
}

static int64_t calculate(FormulaOp op, int64_t a, int64_t b) {
  // clang-format off
  switch (op) {
  case FORMULA_EQUAL:              return a == b;
  case FORMULA_LESS:               return a < b;
  case FORMULA_BELOW:              return df_below(a, b);
  case FORMULA_AND:                return a & b;
  case FORMULA_OR:                 return a | b;
  case FORMULA_XOR:                return a ^ b;
  case FORMULA_ADD:                return df_add(a, b);
  case FORMULA_MULTIPLY:           return df_multiply(a, b);
  case FORMULA_SUBTRACT:           return df_subtract(a, b);
  case FORMULA_DIVIDE:             return df_divide(a, b);
  case FORMULA_DIVIDE_UNSIGNED:    return df_divide_unsigned(a, b);
  case FORMULA_REMAINDER:          return df_remainder(a, b);
  case FORMULA_REMAINDER_UNSIGNED: return df_remainder_unsigned(a, b);
  case FORMULA_SHIFT_LEFT:         return df_shift_left(a, b);
  case FORMULA_SHIFT_RIGHT:        return df_shift_right(a, b);
  case FORMULA_SHIFT_ARITHMETIC:   return df_shift_arithmetic(a, b);
  case FORMULA_EXTEND:             return df_extend(a, b);
  case FORMULA_POPCOUNT:           return df_popcount(a);
  case FORMULA_LEADING_ZEROS:      return df_leading_zeros(a);
  case FORMULA_TRAILING_ZEROS:     return df_trailing_zeros(a);
  default:                         assert(op == FORMULA_NOT); return !a;
  }
  // clang-format on
}

// Each simplify_ function returns null where it has no rule.

static bool are_opposite(const Formula *a, const Formula *b) {
  return (a->op == FORMULA_NOT && a->operands[0] == b) ||
         (b->op == FORMULA_NOT && b->operands[0] == a);
}

static const Formula *simplify_logic(FormulaPool *pool, FormulaOp op, const Formula *a,
                                     const Formula *b) {
  const bool decisive = op == FORMULA_EITHER; // the truth that settles it alone
  if (formula_is(a, decisive) || formula_is(b, decisive) || are_opposite(a, b))
    return formula_truth(pool, decisive);
  if (formula_is_known(a))
    return b;
  const bool is_in_first = a->op == op && (a->operands[0] == b || a->operands[1] == b);
  return formula_is_known(b) || a == b || is_in_first ? a : NULL;
}

static const Formula *simplify_choice(FormulaPool *pool, const Formula *test, const Formula *a,
                                      const Formula *b) {
  if (formula_is_known(test) || a == b)
    return test->value ? a : b;
  if (test->op == FORMULA_NOT)
    return formula_make(pool, FORMULA_CHOICE, test->operands[0], b, a);
  if (a->sort != SORT_TRUTH || b->sort != SORT_TRUTH)
    return NULL;
  if (formula_is_known(a))
    return a->value ? formula_pair(pool, FORMULA_EITHER, test, b)
                    : formula_pair(pool, FORMULA_BOTH, formula_not(pool, test), b);
  if (formula_is_known(b))
    return b->value ? formula_pair(pool, FORMULA_EITHER, formula_not(pool, test), a)
                    : formula_pair(pool, FORMULA_BOTH, test, a);
  return NULL;
}

static int64_t greatest(const Formula *formula) {
  return formula->width ? df_shift_right(-1, 64 - formula->width) : 0;
}

static const Formula *simplify_comparison(FormulaPool *pool, FormulaOp op, const Formula *a,
                                          const Formula *b) {
  if (a == b)
    return formula_truth(pool, op == FORMULA_EQUAL);
  const bool is_signed = op == FORMULA_LESS;
  if (formula_is_known(a) && b->width < 64 + !is_signed) // which only an ordering leaves first
    return !calculate(op, a->value, greatest(b)) ? formula_truth(pool, false)
           : calculate(op, a->value, 0)          ? formula_truth(pool, true)
                                                 : NULL;
  if (!formula_is_known(b) || a->width == 64 + !is_signed)
    return NULL;
  if (op != FORMULA_EQUAL)
    return calculate(op, greatest(a), b->value) ? formula_truth(pool, true)
           : !calculate(op, 0, b->value)        ? formula_truth(pool, false)
                                                : NULL;
  if (df_below(greatest(a), b->value))
    return formula_truth(pool, false);
  return a->sort != SORT_TRUTH ? NULL : b->value ? a : formula_not(pool, a);
}

// With a constant for the second operand.
static const Formula *simplify_word(FormulaPool *pool, FormulaOp op, const Formula *a, int64_t b) {
  const bool has_constant = a->op == op && formula_is_known(a->operands[1]);
  if (has_constant && op <= FORMULA_MULTIPLY) // those are associative
    return formula_pair(pool, op, a->operands[0],
                        formula_word(pool, calculate(op, a->operands[1]->value, b)));
  switch (op) {
  case FORMULA_AND:
    return !(greatest(a) & b) ? formula_word(pool, 0) : greatest(a) & ~b ? NULL : a;
  case FORMULA_MULTIPLY:
  case FORMULA_DIVIDE:
  case FORMULA_DIVIDE_UNSIGNED:
    return b == 1 ? a : NULL;
  case FORMULA_REMAINDER:
  case FORMULA_REMAINDER_UNSIGNED:
    return NULL;
  case FORMULA_EXTEND:
    return !(b & 63) || a->width < (b & 63) || (has_constant && a->operands[1]->value == b) ? a
                                                                                            : NULL;
  default:
    return b ? NULL : a;
  }
}

static const Formula *simplify(FormulaPool *pool, const Formula *key) {
  const FormulaOp op = key->op;
  const Formula *const a = key->operands[0], *const b = key->operands[1];
  if (op == FORMULA_BOTH || op == FORMULA_EITHER)
    return simplify_logic(pool, op, a, b);
  if (op == FORMULA_CHOICE)
    return simplify_choice(pool, a, b, key->operands[2]);
  if (formula_is_known(a) && (!b || formula_is_known(b)))
    return formula_leaf(pool, FORMULA_CONSTANT, key->sort,
                        calculate(op, a->value, b ? b->value : 0));
  if (!b)
    return op == FORMULA_NOT && a->op == FORMULA_NOT ? a->operands[0] : NULL;
  if (op <= FORMULA_BELOW)
    return simplify_comparison(pool, op, a, b);
  return formula_is_known(b) ? simplify_word(pool, op, a, b->value) : NULL;
}

static bool commutes(FormulaOp op) {
  return op == FORMULA_EQUAL || (op >= FORMULA_AND && op <= FORMULA_MULTIPLY);
}

const Formula *formula_make(FormulaPool *pool, FormulaOp op, const Formula *first,
                            const Formula *second, const Formula *third) {
  assert(formula_ops[op].operand_count == (unsigned)(!!first + !!second + !!third));
  assert(op > FORMULA_CHOICE || (first && first->sort == SORT_TRUTH));
  const bool swaps = commutes(op) && formula_is_known(first);
  Formula key = {op, formula_ops[op].sort,
                 .operands = {swaps ? second : first, swaps ? first : second, third}};
  if (op == FORMULA_CHOICE)
    key.sort = second->sort > third->sort ? second->sort : third->sort;
  const Formula *const simpler = op < FIRST_FORMULA_INPUT ? simplify(pool, &key) : NULL;
  return simpler ? simpler : intern(pool, key);
}
