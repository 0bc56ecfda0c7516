// Textbook circuits: a ripple-carry adder, a barrel shifter, long multiplication and division.
// Each must agree with runtime/engine/code/arithmetic.h on all arguments.
#include "patterns/logic/circuits.h"

enum { SIGN = WORD_BITS - 1, COUNT_BITS = 6 };

BitVector bit_vector_of(uint64_t value) {
  BitVector word;
  for (unsigned i = 0; i < WORD_BITS; i++)
    word.bits[i] = value >> i & 1;
  return word;
}

static BitVector of_truth(Bdd truth) { return (BitVector){{truth}}; }

static BitVector choice(Bdds *bdds, Bdd test, BitVector a, BitVector b) {
  for (unsigned i = 0; i < WORD_BITS; i++)
    a.bits[i] = bdd_choice(bdds, test, a.bits[i], b.bits[i]);
  return a;
}

static BitVector bitwise(Bdds *bdds, Bdd gate(Bdds *, Bdd, Bdd), BitVector a, BitVector b) {
  for (unsigned i = 0; i < WORD_BITS; i++)
    a.bits[i] = gate(bdds, a.bits[i], b.bits[i]);
  return a;
}

static Bdd equal(Bdds *bdds, BitVector a, BitVector b) {
  Bdd same = BDD_TRUE;
  for (unsigned i = 0; i < WORD_BITS; i++)
    same = bdd_choice(bdds, bdd_xor(bdds, a.bits[i], b.bits[i]), BDD_FALSE, same);
  return same;
}

// The highest bit that differs decides.
static Bdd less(Bdds *bdds, BitVector a, BitVector b, bool is_signed) {
  Bdd result = BDD_FALSE;
  for (unsigned i = 0; i < WORD_BITS; i++)
    result = bdd_choice(bdds, bdd_xor(bdds, a.bits[i], b.bits[i]),
                        is_signed && i == SIGN ? a.bits[i] : b.bits[i], result);
  return result;
}

static BitVector add(Bdds *bdds, BitVector a, BitVector b, Bdd carry) {
  for (unsigned i = 0; i < WORD_BITS; i++) {
    const Bdd differs = bdd_xor(bdds, a.bits[i], b.bits[i]);
    a.bits[i] = bdd_xor(bdds, differs, carry);
    carry = bdd_choice(bdds, differs, carry, b.bits[i]);
  }
  return a;
}

static BitVector subtract(Bdds *bdds, BitVector a, BitVector b) {
  return add(bdds, a, bitwise(bdds, bdd_xor, b, bit_vector_of(UINT64_MAX)), BDD_TRUE);
}

static BitVector negate_if(Bdds *bdds, Bdd test, BitVector a) {
  return test == BDD_FALSE ? a : choice(bdds, test, subtract(bdds, bit_vector_of(0), a), a);
}

// To the left for a positive distance.
static BitVector moved(BitVector a, int distance, Bdd fill) {
  BitVector result;
  for (int i = 0; i < WORD_BITS; i++)
    result.bits[i] = i - distance >= 0 && i - distance < WORD_BITS ? a.bits[i - distance] : fill;
  return result;
}

static BitVector shift(Bdds *bdds, BitVector a, BitVector count, int direction, Bdd fill) {
  for (unsigned i = 0; i < COUNT_BITS; i++)
    a = choice(bdds, count.bits[i], moved(a, direction * (1 << i), fill), a);
  return a;
}

static BitVector extend(Bdds *bdds, BitVector a, BitVector width) {
  const BitVector count = subtract(bdds, bit_vector_of(WORD_BITS), width);
  const BitVector high = shift(bdds, a, count, 1, BDD_FALSE);
  return shift(bdds, high, count, -1, high.bits[SIGN]);
}

// A small negative factor has many ones, and its negation few.
static BitVector multiply(Bdds *bdds, BitVector a, BitVector b) {
  const Bdd negates = b.bits[SIGN] == BDD_TRUE;
  b = negate_if(bdds, negates, b);
  BitVector product = bit_vector_of(0);
  for (int i = 0; i < WORD_BITS; i++)
    if (b.bits[i] != BDD_FALSE)
      product = add(bdds, product,
                    choice(bdds, b.bits[i], moved(a, i, BDD_FALSE), bit_vector_of(0)), BDD_FALSE);
  return negate_if(bdds, negates, product);
}

// Negative unless the word is a constant power of two.
static int exponent_of(BitVector a) {
  int exponent = -1;
  for (int i = 0; i < WORD_BITS; i++) {
    if (a.bits[i] > BDD_TRUE || (a.bits[i] && exponent >= 0))
      return -1;
    exponent = a.bits[i] ? i : exponent;
  }
  return exponent;
}

static BitVector divide_unsigned(Bdds *bdds, BitVector a, BitVector b, bool gives_remainder) {
  const int exponent = exponent_of(b);
  if (exponent >= 0)
    return gives_remainder ? bitwise(bdds, bdd_and, a, bit_vector_of((UINT64_C(1) << exponent) - 1))
                           : moved(a, -exponent, BDD_FALSE);
  BitVector quotient, remainder = bit_vector_of(0);
  for (unsigned i = WORD_BITS; i--;) {
    remainder = moved(remainder, 1, a.bits[i]); // it has only 63 - i bits, so none is lost
    quotient.bits[i] = bdd_not(bdds, less(bdds, remainder, b, false));
    remainder = choice(bdds, quotient.bits[i], subtract(bdds, remainder, b), remainder);
  }
  return choice(bdds, equal(bdds, b, bit_vector_of(0)), bit_vector_of(0),
                gives_remainder ? remainder : quotient);
}

static BitVector divide(Bdds *bdds, BitVector a, BitVector b, bool gives_remainder) {
  const Bdd sign = gives_remainder ? a.bits[SIGN] : bdd_xor(bdds, a.bits[SIGN], b.bits[SIGN]);
  a = negate_if(bdds, a.bits[SIGN], a);
  b = negate_if(bdds, b.bits[SIGN], b);
  return negate_if(bdds, sign, divide_unsigned(bdds, a, b, gives_remainder));
}

static BitVector count_ones(Bdds *bdds, BitVector a) {
  BitVector count = bit_vector_of(0);
  for (unsigned i = 0; i < WORD_BITS; i++)
    count = choice(bdds, a.bits[i], add(bdds, count, bit_vector_of(0), BDD_TRUE), count);
  return count;
}

static BitVector count_zeros(Bdds *bdds, BitVector a, bool are_leading) {
  BitVector count = bit_vector_of(WORD_BITS);
  for (unsigned zeros = WORD_BITS; zeros--;)
    count = choice(bdds, a.bits[are_leading ? SIGN - zeros : zeros], bit_vector_of(zeros), count);
  return count;
}

BitVector apply_circuit(Bdds *bdds, FormulaOp op, const BitVector *a, const BitVector *b,
                        const BitVector *c) {
  // clang-format off
  switch (op) {
  case FORMULA_BOTH:               return of_truth(bdd_and(bdds, a->bits[0], b->bits[0]));
  case FORMULA_EITHER:             return of_truth(bdd_or(bdds, a->bits[0], b->bits[0]));
  case FORMULA_CHOICE:             return choice(bdds, a->bits[0], *b, *c);
  case FORMULA_EQUAL:              return of_truth(equal(bdds, *a, *b));
  case FORMULA_LESS:               return of_truth(less(bdds, *a, *b, true));
  case FORMULA_BELOW:              return of_truth(less(bdds, *a, *b, false));
  case FORMULA_AND:                return bitwise(bdds, bdd_and, *a, *b);
  case FORMULA_OR:                 return bitwise(bdds, bdd_or, *a, *b);
  case FORMULA_XOR:                return bitwise(bdds, bdd_xor, *a, *b);
  case FORMULA_ADD:                return add(bdds, *a, *b, BDD_FALSE);
  case FORMULA_MULTIPLY:           return multiply(bdds, *a, *b);
  case FORMULA_SUBTRACT:           return subtract(bdds, *a, *b);
  case FORMULA_DIVIDE:             return divide(bdds, *a, *b, false);
  case FORMULA_DIVIDE_UNSIGNED:    return divide_unsigned(bdds, *a, *b, false);
  case FORMULA_REMAINDER:          return divide(bdds, *a, *b, true);
  case FORMULA_REMAINDER_UNSIGNED: return divide_unsigned(bdds, *a, *b, true);
  case FORMULA_SHIFT_LEFT:         return shift(bdds, *a, *b, 1, BDD_FALSE);
  case FORMULA_SHIFT_RIGHT:        return shift(bdds, *a, *b, -1, BDD_FALSE);
  case FORMULA_SHIFT_ARITHMETIC:   return shift(bdds, *a, *b, -1, a->bits[SIGN]);
  case FORMULA_EXTEND:             return extend(bdds, *a, *b);
  case FORMULA_POPCOUNT:           return count_ones(bdds, *a);
  case FORMULA_LEADING_ZEROS:      return count_zeros(bdds, *a, true);
  case FORMULA_TRAILING_ZEROS:     return count_zeros(bdds, *a, false);
  default:                         assert(op == FORMULA_NOT); return of_truth(bdd_not(bdds, a->bits[0]));
  }
  // clang-format on
}
