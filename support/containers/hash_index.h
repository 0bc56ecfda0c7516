// The table behind every interner: it maps a hash to the ids stored under it, and the caller, who
// knows what an id stands for, picks the equal one. A zeroed index is empty. Ids are never 0.
//
//   HashProbe probe = hash_index_probe(&index, hash);
//   for (uint32_t id; (id = hash_index_next(&index, &probe));)
//     if (is_equal(id))
//       return id;
//   hash_index_insert(&index, &probe, new_id);
#ifndef DAGFOLD_SUPPORT_CONTAINERS_HASH_INDEX_H
#define DAGFOLD_SUPPORT_CONTAINERS_HASH_INDEX_H

#include <assert.h>
#include <stdint.h>

// 2^64 over the golden ratio. The high bits of a product with it are the good ones.
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

typedef struct HashSlot {
  uint32_t hash, id;
} HashSlot;

typedef struct HashIndex {
  HashSlot *slots;
  uint32_t mask, count;
} HashIndex;

typedef struct HashProbe {
  uint32_t hash, position;
} HashProbe;

static inline HashProbe hash_index_probe(const HashIndex *index, uint32_t hash) {
  return (HashProbe){hash, hash & index->mask};
}

static inline void hash_index_prefetch(const HashIndex *index, uint32_t hash) {
  if (index->slots)
    __builtin_prefetch(&index->slots[hash & index->mask]);
}

// The next id with the probe's hash, or 0 when there is no more.
static inline uint32_t hash_index_next(const HashIndex *index, HashProbe *probe) {
  if (!index->slots)
    return 0;
  for (HashSlot slot; (slot = index->slots[probe->position]).id;) {
    probe->position = (probe->position + 1) & index->mask;
    if (slot.hash == probe->hash)
      return slot.id;
  }
  return 0;
}

void hash_index_grow_and_insert(HashIndex *index, HashSlot slot);

// The probe must have run to its end, with no insertion since.
static inline void hash_index_insert(HashIndex *index, const HashProbe *probe, uint32_t id) {
  assert(id != 0 && (!index->slots || !index->slots[probe->position].id));
  const HashSlot slot = {probe->hash, id};
  if (!index->slots || ++index->count > index->mask - index->mask / 4)
    hash_index_grow_and_insert(index, slot);
  else
    index->slots[probe->position] = slot;
}

void hash_index_free(HashIndex *index);

#endif
