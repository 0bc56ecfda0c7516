// The operations on bit vectors that are made of others.
#include "patterns/smt/bv.h"

const Bv *bv_differ(BvPool *pool, const Bv *left, const Bv *right) {
  return bv_not(pool, bv_pair(pool, BV_EQUAL, left, right));
}

const Bv *bv_is_nonzero(BvPool *pool, const Bv *term) {
  return bv_not(pool, bv_with(pool, BV_EQUAL, term, 0));
}

const Bv *bv_sign(BvPool *pool, const Bv *term) {
  return bv_extract(pool, term, term->width - 1, 1);
}

const Bv *bv_negate(BvPool *pool, const Bv *term) {
  return bv_pair(pool, BV_SUB, bv_constant(pool, term->width, 0), term);
}

// SMT-LIB has remainders, but solvers cannot relate a wide one to its quotient.
const Bv *bv_remainder(BvPool *pool, BvOp division, const Bv *left, const Bv *right) {
  const Bv *const quotient = bv_pair(pool, division, left, right);
  return bv_pair(pool, BV_SUB, left, bv_pair(pool, BV_MUL, quotient, right));
}

const Bv *bv_reverse(BvPool *pool, const Bv *term, uint32_t group) {
  assert(term->width % group == 0);
  const Bv *reversed = NULL;
  for (uint32_t low = 0; low < term->width; low += group)
    reversed = bv_concat(pool, reversed, bv_extract(pool, term, low, group));
  return reversed;
}

// By halves, as programs count: a solver finds two sums equal only if their parts are.
static const Bv *count_ones(BvPool *pool, const Bv *term) {
  if (term->width == 1)
    return term;
  const uint32_t half = term->width / 2;
  const Bv *const low = count_ones(pool, bv_extract(pool, term, 0, half));
  const Bv *const high = count_ones(pool, bv_extract(pool, term, half, term->width - half));
  const Bv *const wide = bv_resize(pool, low, high->width + 1, false);
  return bv_pair(pool, BV_ADD, wide, bv_resize(pool, high, wide->width, false));
}

const Bv *bv_popcount(BvPool *pool, const Bv *term) {
  return bv_resize(pool, count_ones(pool, term), term->width, false);
}

// The last bit to be asked about has the last word.
static const Bv *count_zeros(BvPool *pool, const Bv *term, bool is_from_top) {
  const Bv *count = bv_constant(pool, term->width, term->width);
  for (uint32_t zeros = term->width; zeros--;) {
    const Bv *const bit = bv_extract(pool, term, is_from_top ? term->width - 1 - zeros : zeros, 1);
    count = bv_ite(pool, bit, bv_constant(pool, term->width, zeros), count);
  }
  return count;
}

const Bv *bv_leading_zeros(BvPool *pool, const Bv *term) { return count_zeros(pool, term, true); }
const Bv *bv_trailing_zeros(BvPool *pool, const Bv *term) { return count_zeros(pool, term, false); }
