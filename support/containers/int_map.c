#include "support/containers/int_map.h"

#include "support/containers/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

static void grow(IntMap *map) {
  const IntMap old = *map;
  if (old.mask > UINT32_MAX / 4)
    memory_exhausted();
  const uint32_t capacity = old.slots ? 2 * (old.mask + 1) : FIRST_CAPACITY;
  *map = (IntMap){memory_zeroed(capacity, sizeof(IntMapSlot)), capacity - 1, old.count};
  for (uint32_t i = 0; old.slots && i <= old.mask; i++)
    if (old.slots[i].value)
      *int_map_slot(map, key_pair(old.slots[i].high, old.slots[i].low)) = old.slots[i];
  free(old.slots);
}

void int_map_put(IntMap *map, uint64_t key, uint32_t value) {
  assert(value != 0);
  if (!map->slots || map->count >= map->mask - map->mask / 3)
    grow(map);
  IntMapSlot *const slot = int_map_slot(map, key);
  map->count += !slot->value;
  *slot = (IntMapSlot){(uint32_t)(key >> 32), (uint32_t)key, value};
}

void int_map_free(IntMap *map) {
  free(map->slots);
  *map = (IntMap){0};
}
