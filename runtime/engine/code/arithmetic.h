// Arithmetic on 64-bit words, for the code in descriptions that dagfold understands. Each function
// is defined for all arguments: results wrap, counts are taken modulo 64, and dividing by 0 gives
// 0. The generator folds constants with these same functions.
#ifndef DAGFOLD_ENGINE_ARITHMETIC_H
#define DAGFOLD_ENGINE_ARITHMETIC_H

#include "../target.h"

DAGFOLD_INLINE int64_t df_signed(uint64_t bits) {
  return bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
}

DAGFOLD_INLINE bool df_below(int64_t a, int64_t b) { return (uint64_t)a < (uint64_t)b; }
DAGFOLD_INLINE bool df_below_or_equal(int64_t a, int64_t b) { return !df_below(b, a); }

DAGFOLD_INLINE int64_t df_add(int64_t a, int64_t b) { return df_signed((uint64_t)a + (uint64_t)b); }

DAGFOLD_INLINE int64_t df_subtract(int64_t a, int64_t b) {
  return df_signed((uint64_t)a - (uint64_t)b);
}

DAGFOLD_INLINE int64_t df_multiply(int64_t a, int64_t b) {
  return df_signed((uint64_t)a * (uint64_t)b);
}

DAGFOLD_INLINE int64_t df_divide(int64_t a, int64_t b) {
  return b == -1 ? df_subtract(0, a) : b ? a / b : 0;
}

DAGFOLD_INLINE int64_t df_remainder(int64_t a, int64_t b) { return b && b != -1 ? a % b : 0; }

DAGFOLD_INLINE int64_t df_divide_unsigned(int64_t a, int64_t b) {
  return b ? df_signed((uint64_t)a / (uint64_t)b) : 0;
}

DAGFOLD_INLINE int64_t df_remainder_unsigned(int64_t a, int64_t b) {
  return b ? df_signed((uint64_t)a % (uint64_t)b) : 0;
}

DAGFOLD_INLINE int64_t df_shift_left(int64_t a, int64_t count) {
  return df_signed((uint64_t)a << (count & 63));
}

DAGFOLD_INLINE int64_t df_shift_right(int64_t a, int64_t count) {
  return df_signed((uint64_t)a >> (count & 63));
}

DAGFOLD_INLINE int64_t df_shift_arithmetic(int64_t a, int64_t count) {
  return a < 0 ? ~(~a >> (count & 63)) : a >> (count & 63);
}

// From so many low bits. 0 counts as 64.
DAGFOLD_INLINE int64_t df_extend(int64_t a, int64_t bits) {
  return df_shift_arithmetic(df_shift_left(a, df_subtract(64, bits)), df_subtract(64, bits));
}

DAGFOLD_INLINE int64_t df_popcount(int64_t a) {
  int64_t count = 0;
  for (uint64_t rest = (uint64_t)a; rest; rest &= rest - 1)
    count++;
  return count;
}

// These two give 64 for 0.
DAGFOLD_INLINE int64_t df_leading_zeros(int64_t a) {
  int64_t count = 64;
  for (uint64_t rest = (uint64_t)a; rest; rest >>= 1)
    count--;
  return count;
}

DAGFOLD_INLINE int64_t df_trailing_zeros(int64_t a) { return df_popcount(~a & df_subtract(a, 1)); }

#endif
