// Finds a small table for the keys of a switch, with each key in its own slot or the next.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_SWITCH_HASH_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_SWITCH_HASH_H

#include "emit/c/word_pool.h"

// The arguments of df_slot_of.
typedef struct SwitchHash {
  uint32_t multiplier, slots;
} SwitchHash;

// The keys must be distinct. Sets `occupants` to, for each slot, one more than its key's index, or
// 0.
SwitchHash find_switch_hash(const uint32_t *keys, uint32_t count, WordVec *occupants);

#endif
