// A map from 64-bit keys to 32-bit values other than 0. A zeroed map is empty.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_INT_MAP_H
#define DAGFOLD_SUPPORT_CONTAINERS_INT_MAP_H

#include "support/containers/hash_index.h"

typedef struct IntMapSlot {
  uint32_t high, low, value;
} IntMapSlot;

typedef struct IntMap {
  IntMapSlot *slots;
  uint32_t mask, count;
} IntMap;

static inline uint64_t key_pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

// The key's slot, or the empty one where it belongs.
static inline IntMapSlot *int_map_slot(const IntMap *map, uint64_t key) {
  for (uint32_t position = (uint32_t)((key ^ key >> 29) * HASH_MULTIPLIER >> 32);; position++) {
    IntMapSlot *const slot = &map->slots[position & map->mask];
    if (!slot->value || key_pair(slot->high, slot->low) == key)
      return slot;
  }
}

// 0 when the key is absent.
static inline uint32_t int_map_get(const IntMap *map, uint64_t key) {
  return map->slots ? int_map_slot(map, key)->value : 0;
}

void int_map_put(IntMap *map, uint64_t key, uint32_t value);
void int_map_free(IntMap *map);

#endif
