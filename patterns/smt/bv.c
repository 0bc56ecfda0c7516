// Makes terms. The simplifications spare the solver the many questions whose two sides are the
// same but for their spelling.
#include "patterns/smt/bv.h"

#include "support/containers/hash.h"

void bv_pool_free(BvPool *pool) {
  VEC_FREE(&pool->terms);
  hash_index_free(&pool->index);
  arena_free(&pool->arena);
}

static const Bv *add_term(BvPool *pool, Bv term) {
  assert(term.width > 0 && term.width <= BV_WORD);
  term.index = pool->terms.count;
  for (unsigned i = 0; i < 3 && term.operands[i]; i++)
    term.reads_any |= term.operands[i]->reads_any;
  VEC_PUSH(&pool->terms, ARENA_COPY(&pool->arena, &term, 1));
  return VEC_LAST(&pool->terms);
}

static const Bv *intern(BvPool *pool, Bv term) {
  uint32_t key[7] = {term.op, term.width, (uint32_t)term.value, (uint32_t)(term.value >> 32)};
  for (unsigned i = 0; i < 3 && term.operands[i]; i++)
    key[4 + i] = term.operands[i]->index;
  HashProbe probe = hash_index_probe(&pool->index, hash_words(key, COUNT_OF(key)));
  for (uint32_t id; (id = hash_index_next(&pool->index, &probe));) {
    const Bv *const known = pool->terms.items[id - 1];
    if (known->op == term.op && known->width == term.width && known->value == term.value &&
        !memcmp(known->operands, term.operands, sizeof term.operands))
      return known;
  }
  hash_index_insert(&pool->index, &probe, pool->terms.count + 1);
  return add_term(pool, term);
}

const Bv *bv_constant(BvPool *pool, uint32_t width, uint64_t value) {
  return intern(pool, (Bv){BV_CONSTANT, .width = width, .value = value & bv_mask(width)});
}

const Bv *bv_variable(BvPool *pool, uint32_t width, BvPicker picker, const char *label) {
  return add_term(pool, (Bv){BV_VARIABLE, .width = width, .value = picker, .label = label,
                             .reads_any = picker == BV_ANY});
}

// An operation whose constant operands settle it becomes a constant.
static const Bv *make(BvPool *pool, Bv term) {
  BvBits operands[3] = {{0}};
  for (unsigned i = 0; i < 3 && term.operands[i]; i++)
    operands[i] = term.operands[i]->op == BV_CONSTANT
                      ? (BvBits){term.operands[i]->value, 0}
                      : (BvBits){0, bv_mask(term.operands[i]->width)};
  const BvBits bits = bv_compute(&term, operands);
  return bits.unknown ? intern(pool, term) : bv_constant(pool, term.width, bits.value);
}

const Bv *bv_not(BvPool *pool, const Bv *term) {
  return term->op == BV_NOT ? term->operands[0]
                            : make(pool, (Bv){BV_NOT, .width = term->width, .operands = {term}});
}

const Bv *bv_extract(BvPool *pool, const Bv *term, uint32_t low, uint32_t width) {
  assert(low + width <= term->width);
  const Bv *const first = term->operands[0], *const second = term->operands[1];
  if (width == term->width)
    return term;
  if (term->op == BV_EXTRACT)
    return bv_extract(pool, first, low + (uint32_t)term->value, width);
  if (term->op == BV_SIGN_EXTEND && !low)
    return bv_resize(pool, first, width, true);
  if (term->op == BV_CONCAT && low >= second->width)
    return bv_extract(pool, first, low - second->width, width);
  if (term->op == BV_CONCAT && low + width <= second->width)
    return bv_extract(pool, second, low, width);
  return make(pool, (Bv){BV_EXTRACT, .width = width, .value = low, .operands = {term}});
}

const Bv *bv_concat(BvPool *pool, const Bv *high, const Bv *low) {
  if (!high || !low)
    return high ? high : low;
  const uint32_t width = high->width + low->width;
  if (high->op == BV_EXTRACT && low->op == BV_EXTRACT && high->operands[0] == low->operands[0] &&
      high->value == low->value + low->width)
    return bv_extract(pool, low->operands[0], (uint32_t)low->value, width);
  return make(pool, (Bv){BV_CONCAT, .width = width, .operands = {high, low}});
}

const Bv *bv_resize(BvPool *pool, const Bv *term, uint32_t width, bool is_signed) {
  if (width <= term->width)
    return bv_extract(pool, term, 0, width);
  if (!is_signed)
    return bv_concat(pool, bv_constant(pool, width - term->width, 0), term);
  const Bv *const narrow = term->op == BV_SIGN_EXTEND ? term->operands[0] : term;
  return make(pool, (Bv){BV_SIGN_EXTEND, .width = width, .operands = {narrow}});
}

const Bv *bv_ite(BvPool *pool, const Bv *truth, const Bv *then, const Bv *otherwise) {
  assert(truth->width == 1 && then->width == otherwise->width);
  if (truth->op == BV_CONSTANT || then == otherwise)
    return bv_is(truth, true) ? then : otherwise;
  if (truth->op == BV_NOT)
    return bv_ite(pool, truth->operands[0], otherwise, then);
  if (then->width == 1 && then->op == BV_CONSTANT && otherwise->op == BV_CONSTANT)
    return then->value ? truth : bv_not(pool, truth);
  return make(pool, (Bv){BV_ITE, .width = then->width, .operands = {truth, then, otherwise}});
}

// These three return null where they have nothing simpler.
static const Bv *with_itself(BvPool *pool, BvOp op, const Bv *term) {
  if (op == BV_AND || op == BV_OR)
    return term;
  if (op == BV_EQUAL || op == BV_ULT || op == BV_SLT)
    return bv_truth(pool, op == BV_EQUAL);
  return op == BV_XOR || op == BV_SUB ? bv_constant(pool, term->width, 0) : NULL;
}

static const Bv *with_complement(BvPool *pool, BvOp op, uint32_t width) {
  return op == BV_AND || op == BV_OR ? bv_constant(pool, width, op == BV_OR ? UINT64_MAX : 0)
                                     : NULL;
}

static const Bv *with_constant(BvPool *pool, BvOp op, const Bv *term, const Bv *constant) {
  const bool is_zero = bv_is(constant, 0), is_ones = bv_is(constant, UINT64_MAX);
  switch (op) {
  case BV_AND:
    return is_ones ? term : NULL;
  case BV_MUL:
    return is_zero ? constant : bv_is(constant, 1) ? term : NULL;
  case BV_XOR:
    return is_zero ? term : is_ones ? bv_not(pool, term) : NULL;
  case BV_SUB:
    return bv_with(pool, BV_ADD, term, -constant->value);
  case BV_EQUAL:
    if (term->op == BV_ITE && term->operands[1]->op == BV_CONSTANT &&
        term->operands[2]->op == BV_CONSTANT)
      return bv_ite(pool, term->operands[0], bv_truth(pool, term->operands[1] == constant),
                    bv_truth(pool, term->operands[2] == constant));
    return term->width > 1 ? NULL : is_zero ? bv_not(pool, term) : term;
  case BV_OR:
  case BV_ADD:
  case BV_SHL:
  case BV_LSHR:
  case BV_ASHR:
    return is_zero ? term : NULL;
  default:
    return NULL;
  }
}

// A solver can drop a quantifier whose variable is equated with something, but not within a concat.
static const Bv *equal_by_parts(BvPool *pool, const Bv *concat, const Bv *other) {
  const Bv *const high = concat->operands[0], *const low = concat->operands[1];
  const Bv *const above =
      bv_pair(pool, BV_EQUAL, high, bv_extract(pool, other, low->width, high->width));
  return bv_and(pool, above, bv_pair(pool, BV_EQUAL, low, bv_extract(pool, other, 0, low->width)));
}

static bool goes_last(const Bv *term, const Bv *other) {
  return (term->op == BV_CONSTANT) == (other->op == BV_CONSTANT) ? term->index > other->index
                                                                 : term->op == BV_CONSTANT;
}

const Bv *bv_pair(BvPool *pool, BvOp op, const Bv *left, const Bv *right) {
  assert(op >= BV_AND && left->width == right->width);
  if (op <= BV_LAST_COMMUTATIVE && goes_last(left, right))
    return bv_pair(pool, op, right, left);
  const bool are_complements = right->op == BV_NOT && right->operands[0] == left;
  const Bv *const simpler = left == right              ? with_itself(pool, op, left)
                            : are_complements          ? with_complement(pool, op, left->width)
                            : right->op == BV_CONSTANT ? with_constant(pool, op, left, right)
                                                       : NULL;
  if (simpler)
    return simpler;
  if (op == BV_EQUAL && left->op == BV_CONCAT && left->reads_any)
    return equal_by_parts(pool, left, right);
  if (op == BV_EQUAL && right->op == BV_CONCAT && right->reads_any)
    return equal_by_parts(pool, right, left);
  const bool is_comparison = op == BV_EQUAL || op == BV_ULT || op == BV_SLT;
  return make(pool, (Bv){op, .width = is_comparison ? 1 : left->width, .operands = {left, right}});
}
