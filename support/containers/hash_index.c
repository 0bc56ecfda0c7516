#include "support/containers/hash_index.h"

#include "support/containers/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

static void place(HashIndex *index, HashSlot slot) {
  uint32_t position = slot.hash & index->mask;
  while (index->slots[position].id)
    position = (position + 1) & index->mask;
  index->slots[position] = slot;
  index->count++;
}

void hash_index_grow_and_insert(HashIndex *index, HashSlot slot) {
  HashIndex old = *index;
  if (old.mask > UINT32_MAX / 4)
    memory_exhausted();
  const uint32_t capacity = old.slots ? 2 * (old.mask + 1) : FIRST_CAPACITY;
  const size_t size = capacity * sizeof(HashSlot);
  *index = (HashIndex){memset(memory_at_once(size), 0, size), capacity - 1, 0};
  for (uint32_t i = 0; old.slots && i <= old.mask; i++)
    if (old.slots[i].id)
      place(index, old.slots[i]);
  place(index, slot);
  hash_index_free(&old);
}

void hash_index_free(HashIndex *index) {
  free(index->slots);
  *index = (HashIndex){0};
}
