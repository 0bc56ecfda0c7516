// The bits of an `fpimm` in the format of its type. The rounding is done on integers, so it depends
// on neither the compiler's types nor the processor's mode, and a NaN stays as it is.
#include "../internal.h"
#include <dagfold/graph_host.h>

enum { DOUBLE_EXPONENT = 11, DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023 };

// A binary interchange format that is narrower than a double, by the widths of its fields.
typedef struct Format {
  unsigned exponent, fraction;
} Format;

static uint64_t low_bits(unsigned count) { return ((uint64_t)1 << count) - 1; }

// To the nearest, and a tie to even.
static uint64_t shift_and_round(uint64_t number, unsigned shift) {
  assert(shift && number >> 62 == 0);
  return shift > 62 ? 0 : (number + low_bits(shift - 1) + (number >> shift & 1)) >> shift;
}

static uint64_t narrow_magnitude(unsigned exponent, uint64_t fraction, Format format) {
  const unsigned dropped = DOUBLE_FRACTION - format.fraction;
  const uint64_t infinity = low_bits(format.exponent) << format.fraction;
  if (exponent == low_bits(DOUBLE_EXPONENT)) {
    const uint64_t payload = fraction >> dropped, quiet = (uint64_t)1 << (format.fraction - 1);
    return infinity | (fraction && !payload ? quiet : payload);
  }
  const uint64_t significand = exponent ? fraction | (uint64_t)1 << DOUBLE_FRACTION : fraction;
  const int biased = (int)exponent - DOUBLE_BIAS + (int)low_bits(format.exponent - 1);
  if (biased < 1)
    return shift_and_round(significand, dropped + (unsigned)(1 - biased));
  // The leading bit adds one to the exponent, and so does a carry out of the fraction.
  const uint64_t bits =
      ((uint64_t)(biased - 1) << format.fraction) + shift_and_round(significand, dropped);
  return bits < infinity ? bits : infinity;
}

static int64_t narrow(uint64_t bits, Format format) {
  const unsigned exponent = (unsigned)(bits >> DOUBLE_FRACTION & low_bits(DOUBLE_EXPONENT));
  const uint64_t magnitude = narrow_magnitude(exponent, bits & low_bits(DOUBLE_FRACTION), format);
  return (int64_t)magnitude - (int64_t)(bits >> 63 << (format.exponent + format.fraction));
}

int64_t dfg_host_real_bits(const DfgSession *session, const DfgNode *node) {
  const int64_t bits = node->payload.literal.as.number;
  const DagfoldType *const type =
      &session->options.target->types[node->result_count ? dfg_results(node)[0].type : 0];
  if (type->bits == 32)
    return narrow((uint64_t)bits, (Format){8, 23});
  if (type->bits == 16)
    return narrow((uint64_t)bits, strcmp(type->name, "bf16") ? (Format){5, 10} : (Format){8, 7});
  return bits;
}
