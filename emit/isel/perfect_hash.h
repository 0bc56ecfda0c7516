// Finds, for the keys of a switch, a small table in which no two of them share a slot.
#ifndef DAGFOLD_EMIT_ISEL_PERFECT_HASH_H
#define DAGFOLD_EMIT_ISEL_PERFECT_HASH_H

#include "emit/isel/word_pool.h"
#include "support/int_map.h"

// The arguments of df_slot_of.
typedef struct PerfectHash {
  uint32_t multiplier, slots;
} PerfectHash;

// Many switches have the same keys, so the answers are kept. A zeroed finder is empty.
typedef struct HashFinder {
  WordPool key_lists;
  IntMap answers;
  WordVec stamps;
  uint32_t stamp;
} HashFinder;

// The keys must be distinct, and there must be at least one.
PerfectHash find_perfect_hash(HashFinder *finder, const uint32_t *keys, uint32_t count);
void hash_finder_free(HashFinder *finder);

#endif
