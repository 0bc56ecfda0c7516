// Searches for a multiplier, in tables of growing size.
#include "emit/isel/compile/decisions/switch_hash.h"

#include "runtime/engine/format.h"

enum { KEY_SPACE = DF_KEY_MASK + 1, TRIES_PER_SIZE = 48 };

typedef struct Placing {
  const uint32_t *keys;
  SwitchHash hash;
  uint32_t *occupants;
} Placing;

static uint32_t home_of(const Placing *placing, uint32_t occupant) {
  return df_slot_of(placing->keys[occupant - 1], placing->hash.multiplier, placing->hash.slots);
}

// A key leaves its home only if that is taken, so there is never room to be made on the left.
// On the right there is, if the keys up to the next free slot are all at home.
static bool place(const Placing *placing, uint32_t occupant) {
  uint32_t *const occupants = placing->occupants;
  const uint32_t home = home_of(placing, occupant);
  uint32_t at = home + (occupants[home] != 0);
  for (; occupants[at]; at++) {
    const uint32_t displaced = occupants[at];
    if (home_of(placing, displaced) != at)
      return false;
    occupants[at] = occupant;
    occupant = displaced;
  }
  occupants[at] = occupant;
  return true;
}

static bool place_all(const uint32_t *keys, uint32_t count, SwitchHash hash, WordVec *occupants) {
  occupants->count = 0;
  words_append_zeros(occupants, hash.slots);
  const Placing placing = {keys, hash, occupants->items};
  uint32_t placed = 0;
  while (placed < count && place(&placing, placed + 1))
    placed++;
  return placed == count;
}

// The first multiplier for a size sends neighbouring keys to neighbouring slots. So it suits any
// keys whose range the table spans, and the search ends once it spans KEY_SPACE.
SwitchHash find_switch_hash(const uint32_t *keys, uint32_t count, WordVec *occupants) {
  for (uint32_t wanted = count > 1 ? count - 1 : 1;; wanted += 1 + wanted / 10) {
    const uint32_t homes = wanted < KEY_SPACE ? wanted : KEY_SPACE;
    SwitchHash hash = {(KEY_SPACE + homes - 1) / homes & DF_KEY_MASK, homes + 1};
    for (unsigned tries = 0; tries < TRIES_PER_SIZE; tries++) {
      if (place_all(keys, count, hash, occupants))
        return hash;
      hash.multiplier = (hash.multiplier + 40503) & DF_KEY_MASK; // the golden part of KEY_SPACE
    }
  }
}
