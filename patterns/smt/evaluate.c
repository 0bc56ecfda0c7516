// The values of terms, in plain C. This folds constants, and replays what a solver has found.
#include "patterns/smt/bv.h"

#include "runtime/engine/code/arithmetic.h"

static int64_t as_signed(uint64_t bits, uint32_t width) {
  return df_extend(df_signed(bits), width);
}

static uint64_t high_half(uint64_t a, uint64_t b, uint32_t width) {
  const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
  const uint64_t middle = (a0 * b0 >> 32) + (uint32_t)(a0 * b1) + (uint32_t)(a1 * b0);
  const uint64_t top = a1 * b1 + (a0 * b1 >> 32) + (a1 * b0 >> 32) + (middle >> 32);
  return width == BV_WORD ? top : top << (BV_WORD - width) | a * b >> width;
}

typedef union Number {
  uint64_t wide_bits;
  uint32_t narrow_bits;
  double wide;
  float narrow;
} Number;

static double as_double(uint64_t bits, uint32_t width) {
  return width == 32 ? (Number){.narrow_bits = (uint32_t)bits}.narrow : (Number){bits}.wide;
}

// A double has over twice the digits of a float, so to round twice does no harm.
static uint64_t compute_float(BvOp op, uint64_t left, uint64_t right, uint32_t width) {
  const double a = as_double(left, width), b = as_double(right, width);
  const double result = op == BV_FADD ? a + b : op == BV_FMUL ? a * b : a / b;
  if (__builtin_isnan(result))
    return bv_quiet_nan(width);
  return width == 32 ? (Number){.narrow = (float)result}.narrow_bits
                     : (Number){.wide = result}.wide_bits;
}

// The bits above the width are left to the caller.
static uint64_t compute_known(BvOp op, uint64_t a, uint64_t b, uint32_t width) {
  const int64_t signed_a = as_signed(a, width), signed_b = as_signed(b, width);
  switch (op) {
  case BV_ADD:
    return a + b;
  case BV_SUB:
    return a - b;
  case BV_MUL:
    return a * b;
  case BV_MULHU:
    return high_half(a, b, width);
  case BV_MULHS:
    return high_half(a, b, width) - (signed_a < 0 ? b : 0) - (signed_b < 0 ? a : 0);
  case BV_UDIV:
    return b ? a / b : UINT64_MAX;
  case BV_SDIV:
    return b ? (uint64_t)df_divide(signed_a, signed_b) : signed_a < 0 ? 1 : UINT64_MAX;
  case BV_SHL:
    return b < width ? a << b : 0;
  case BV_LSHR:
    return b < width ? a >> b : 0;
  case BV_ASHR:
    return (uint64_t)df_shift_arithmetic(signed_a, (int64_t)(b < width ? b : width - 1));
  case BV_ULT:
    return a < b;
  case BV_SLT:
    return signed_a < signed_b;
  default:
    return compute_float(op, a, b, width);
  }
}

// Which bits of the result the unknown bits of the operands can reach.
static uint64_t reach(BvOp op, BvBits a, BvBits b, uint32_t width) {
  const uint64_t either = a.unknown | b.unknown;
  if (op == BV_ADD || op == BV_SUB || op == BV_MUL)
    return either | -either;
  if ((op == BV_SHL || op == BV_LSHR || op == BV_ASHR) && !b.unknown)
    return compute_known(op, a.unknown, b.value, width);
  return either ? UINT64_MAX : 0;
}

static BvBits compute(const Bv *term, BvBits a, BvBits b, BvBits c) {
  const uint32_t width = term->operands[0]->width;
  const uint64_t either = a.unknown | b.unknown;
  switch (term->op) {
  case BV_NOT:
    return (BvBits){~a.value, a.unknown};
  case BV_EXTRACT:
    return (BvBits){a.value >> term->value, a.unknown >> term->value};
  case BV_SIGN_EXTEND:
    return (BvBits){(uint64_t)as_signed(a.value, width), (uint64_t)as_signed(a.unknown, width)};
  case BV_CONCAT:
    return (BvBits){a.value << (term->width - width) | b.value,
                    a.unknown << (term->width - width) | b.unknown};
  case BV_ITE:
    if (a.unknown)
      return (BvBits){b.value, b.unknown | c.unknown | (b.value ^ c.value)};
    return a.value ? b : c;
  case BV_AND:
    return (BvBits){a.value & b.value, either & (a.value | a.unknown) & (b.value | b.unknown)};
  case BV_OR:
    return (BvBits){a.value | b.value, either & ~(a.value | b.value)};
  case BV_XOR:
    return (BvBits){a.value ^ b.value, either};
  case BV_EQUAL:
    return (a.value ^ b.value) & ~either ? (BvBits){false} : (BvBits){true, either != 0};
  default:
    return (BvBits){compute_known(term->op, a.value, b.value, width), reach(term->op, a, b, width)};
  }
}

BvBits bv_compute(const Bv *term, const BvBits operands[3]) {
  const BvBits bits = compute(term, operands[0], operands[1], operands[2]);
  const uint64_t mask = bv_mask(term->width);
  return (BvBits){bits.value & ~bits.unknown & mask, bits.unknown & mask};
}

void bv_evaluate(const BvPool *pool, BvBits *values) {
  VEC_EACH (each, &pool->terms) {
    const Bv *const term = *each;
    BvBits operands[3] = {{0}};
    for (unsigned i = 0; i < 3 && term->operands[i]; i++)
      operands[i] = values[term->operands[i]->index];
    if (term->operands[0])
      values[term->index] = bv_compute(term, operands);
    else if (term->op == BV_CONSTANT)
      values[term->index] = (BvBits){term->value, 0};
    else if (term->value != BV_INPUT)
      values[term->index] = (BvBits){0, bv_mask(term->width)};
  }
}

// Of a choice, the condition is to blame if it is unknown, and else the arm that it takes.
static bool is_passed_over(const Bv *term, unsigned position, const BvBits *values) {
  const BvBits first = values[term->operands[0]->index];
  return term->op == BV_ITE && position != (first.unknown ? 0 : first.value ? 1 : 2);
}

// The last to be made is the one nearest to the result.
const Bv *bv_culprit(const BvPool *pool, const Bv *term, const BvBits *values) {
  bool *const is_suspect = memory_zeroed(term->index + 1, sizeof *is_suspect);
  const Bv *culprit = NULL;
  is_suspect[term->index] = true;
  for (uint32_t index = term->index + 1; index--;) {
    const Bv *const each = pool->terms.items[index];
    if (!is_suspect[index] || !values[index].unknown)
      continue;
    if (each->op == BV_VARIABLE && (!culprit || each->value < culprit->value))
      culprit = each;
    for (unsigned i = 0; i < 3 && each->operands[i]; i++)
      is_suspect[each->operands[i]->index] |= !is_passed_over(each, i, values);
  }
  free(is_suspect);
  return culprit;
}
