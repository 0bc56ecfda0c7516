// A selector that is pruned to one machine no longer tests the flags that this settles. So it first
// makes sure that the host's flags describe that machine.
#ifndef DAGFOLD_ENGINE_WRONG_FLAGS_H
#define DAGFOLD_ENGINE_WRONG_FLAGS_H

#include "../state.h"

DF_INLINE uint8_t df_has_wrong_flag(const bool *flags, unsigned first, unsigned count) {
  const uint8_t *const bytes = (const uint8_t *)flags + first, *const wrong =
                                                                   df_wrong_flags + first;
  uint8_t any = 0;
  for (unsigned i = 0; i < count; i++)
    any |= bytes[i] == wrong[i] ? UINT8_MAX : 0;
  return any;
}

// The first flag that equals its entry in df_wrong_flags, or 0. It needs vectors, which the options
// of its caller rule out, and at -O2 gcc makes them only of a loop that leaves nothing over.
DF_NOINLINE unsigned df_wrong_flag(const bool *flags) {
  enum { LANES = 16 };
  const unsigned count = DF_FEATURE_LIMIT, last = count < LANES ? 0 : count - LANES;
  if (!(df_has_wrong_flag(flags, 0, (count - 1) / LANES * LANES) |
        df_has_wrong_flag(flags, last, count - last)))
    return 0;
  for (unsigned flag = 1; flag < count; flag++)
    if (flags[flag] == df_wrong_flags[flag])
      return flag;
  return 0;
}

#endif
