// Terms on bit vectors of 1 to 64 bits, as in SMT-LIB. They are immutable, hash-consed, and
// simplified as they are made. A truth is a vector of one bit.
//
//   bv.c        making terms
//   derived.c   the operations that are made of others
//   evaluate.c  their values, in plain C
//   script.c    a term as a question for a solver; solver.h asks it
#ifndef DAGFOLD_PATTERNS_SMT_BV_H
#define DAGFOLD_PATTERNS_SMT_BV_H

#include "support/containers/symbols.h"
#include "support/text/buffer.h"

#include <stdbool.h>

enum { BV_WORD = 64 };

typedef enum BvOp {
  BV_CONSTANT,
  BV_VARIABLE,
  BV_NOT,
  BV_EXTRACT, // from bit `value` up
  BV_SIGN_EXTEND,
  BV_CONCAT, // the first operand is the high part
  BV_ITE,
  // The rest have two operands of one width. Up to BV_LAST_COMMUTATIVE, their order is free.
  BV_AND,
  BV_OR,
  BV_XOR,
  BV_ADD,
  BV_MUL,
  BV_MULHU, // the high half of the product
  BV_MULHS,
  BV_EQUAL,
  BV_FADD, // IEEE 754 on 32 or 64 bits, to nearest. Each NaN that they give is bv_quiet_nan.
  BV_FMUL,
  BV_LAST_COMMUTATIVE = BV_FMUL,
  BV_FDIV,
  BV_SUB,
  BV_UDIV,
  BV_SDIV,
  BV_SHL,
  BV_LSHR,
  BV_ASHR,
  BV_ULT,
  BV_SLT,
  BV_OP_COUNT
} BvOp;

// Who picks a variable's value, when a term is asked to hold.
typedef enum BvPicker {
  BV_INPUT,   // the solver
  BV_UNKNOWN, // the solver too, but its pick may never occur
  BV_ANY,     // no one: the term must hold for all values
} BvPicker;

typedef struct Bv {
  BvOp op;
  uint32_t index; // in its pool, and above those of its operands
  uint32_t width;
  uint64_t value; // of a constant; the BvPicker of a variable
  const struct Bv *operands[3];
  const char *label; // of a variable: what it stands for
  bool reads_any;    // whether a variable in it is of kind BV_ANY
} Bv;

// A zeroed pool is empty.
typedef struct BvPool {
  VEC(const Bv *) terms;
  HashIndex index;
  Arena arena;
} BvPool;

typedef VEC(const Bv *) BvList;

void bv_pool_free(BvPool *pool);

static inline uint64_t bv_mask(uint32_t width) {
  return width < BV_WORD ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}
static inline uint64_t bv_sign_bit(uint32_t width) { return UINT64_C(1) << (width - 1); }

static inline uint64_t bv_quiet_nan(uint32_t width) {
  return width == 32 ? 0x7fc00000 : UINT64_C(0x7ff8) << 48;
}

static inline bool bv_is(const Bv *term, uint64_t value) {
  return term->op == BV_CONSTANT && term->value == (value & bv_mask(term->width));
}

// bv.c

// It takes the value's low bits.
const Bv *bv_constant(BvPool *pool, uint32_t width, uint64_t value);
// Each call makes a new one.
const Bv *bv_variable(BvPool *pool, uint32_t width, BvPicker picker, const char *label);
const Bv *bv_not(BvPool *pool, const Bv *term);
const Bv *bv_extract(BvPool *pool, const Bv *term, uint32_t low, uint32_t width);
// Either may be null, for no bits.
const Bv *bv_concat(BvPool *pool, const Bv *high, const Bv *low);
// Extends or truncates.
const Bv *bv_resize(BvPool *pool, const Bv *term, uint32_t width, bool is_signed);
const Bv *bv_ite(BvPool *pool, const Bv *truth, const Bv *then, const Bv *otherwise);
const Bv *bv_pair(BvPool *pool, BvOp op, const Bv *left, const Bv *right);

static inline const Bv *bv_truth(BvPool *pool, bool truth) { return bv_constant(pool, 1, truth); }

static inline const Bv *bv_and(BvPool *pool, const Bv *left, const Bv *right) {
  return bv_pair(pool, BV_AND, left, right);
}

static inline const Bv *bv_or(BvPool *pool, const Bv *left, const Bv *right) {
  return bv_pair(pool, BV_OR, left, right);
}

// The right operand is a constant.
static inline const Bv *bv_with(BvPool *pool, BvOp op, const Bv *left, uint64_t right) {
  return bv_pair(pool, op, left, bv_constant(pool, left->width, right));
}

// derived.c

const Bv *bv_differ(BvPool *pool, const Bv *left, const Bv *right);
const Bv *bv_is_nonzero(BvPool *pool, const Bv *term);
const Bv *bv_sign(BvPool *pool, const Bv *term);
const Bv *bv_negate(BvPool *pool, const Bv *term);
// That of BV_UDIV or BV_SDIV.
const Bv *bv_remainder(BvPool *pool, BvOp division, const Bv *left, const Bv *right);
// The order of its groups of so many bits.
const Bv *bv_reverse(BvPool *pool, const Bv *term, uint32_t group);
// These three are as wide as the term. The last two give that width for 0.
const Bv *bv_popcount(BvPool *pool, const Bv *term);
const Bv *bv_leading_zeros(BvPool *pool, const Bv *term);
const Bv *bv_trailing_zeros(BvPool *pool, const Bv *term);

// evaluate.c

// Bits, of which some may be unknown. Those are 0 in `value`.
typedef struct BvBits {
  uint64_t value, unknown;
} BvBits;

// For a term other than a leaf, from the values of its operands.
BvBits bv_compute(const Bv *term, const BvBits operands[3]);
// `values` has an entry for each term of the pool. This reads those of the inputs, and sets the
// rest. Other variables are unknown, so a bit that comes out known is the same whatever they are.
void bv_evaluate(const BvPool *pool, BvBits *values);
// A variable to which the term owes an unknown bit; one of kind BV_UNKNOWN, if there is one.
const Bv *bv_culprit(const BvPool *pool, const Bv *term, const BvBits *values);

// script.c

// Writes the SMT-LIB commands that ask whether the truth can hold, and for which values of the
// inputs, which it appends. Terms of one form get one text, whatever else their pools hold.
void bv_write_script(const BvPool *pool, const Bv *truth, BvList *inputs, Buffer *out);

#endif
