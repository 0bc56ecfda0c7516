// A bitmask immediate repeats an element of 2 to 64 bits, which is a rotated run of ones.
#include "backend.h"

static uint64_t ones(unsigned count) {
  return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static uint64_t rotate_right(uint64_t element, unsigned amount, unsigned size) {
  return amount ? (element >> amount | element << (size - amount)) & ones(size) : element;
}

int encode_bitmask(uint64_t value, unsigned width) {
  unsigned size = width, run = 0;
  while (size > 2 && ((value ^ value >> size / 2) & ones(size / 2)) == 0)
    size /= 2;
  const uint64_t element = value & ones(size);
  for (uint64_t rest = element; rest; rest &= rest - 1)
    run++;
  for (unsigned rotation = 0; run && run < size && rotation < size; rotation++)
    if (rotate_right(ones(run), rotation, size) == element)
      return (size == 64) << 12 | (int)(rotation << 6 | (-(2 * size) & 63) | (run - 1));
  return NO_BITMASK;
}

uint64_t decode_bitmask(int64_t fields, unsigned width) {
  // The size is the highest bit of N and the complement of imms.
  const unsigned sizes = (unsigned)(fields >> 6 & 64) | (unsigned)(~fields & 63);
  unsigned size = 64;
  while (size > 2 && !(sizes & size))
    size /= 2;
  const unsigned run = ((unsigned)fields & (size - 1)) + 1;
  uint64_t value = rotate_right(ones(run), (unsigned)(fields >> 6) & (size - 1), size);
  for (; size < 64; size *= 2)
    value |= value << size;
  return value & ones(width);
}
