// A selector that is pruned to one machine no longer tests the flags that this settles. So it first
// makes sure that the host's flags describe that machine.
#ifndef DAGFOLD_ENGINE_WRONG_FLAGS_H
#define DAGFOLD_ENGINE_WRONG_FLAGS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint8_t df_any_equal(const uint8_t *a, const uint8_t *b, unsigned count) {
  uint8_t any = 0;
  for (unsigned i = 0; i < count; i++)
    any |= a[i] == b[i] ? UINT8_MAX : 0;
  return any;
}

// The first flag that equals its entry in `wrong`, or 0. The flags may be null.
static inline unsigned df_wrong_flag(const bool *flags, const uint8_t *wrong, unsigned count) {
  enum { LANES = 16 }; // at -O2, gcc makes vectors only of a loop that leaves nothing over
  const uint8_t *const bytes = (const uint8_t *)flags;
  const unsigned last = count < LANES ? 0 : count - LANES;
  if (!flags || (!(df_any_equal(bytes, wrong, (count - 1) / LANES * LANES) |
                   df_any_equal(bytes + last, wrong + last, count - last))))
    return 0;
  for (unsigned flag = 1; flag < count; flag++)
    if (flags[flag] == wrong[flag])
      return flag;
  return 0;
}

#endif
