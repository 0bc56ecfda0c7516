// An indexed list is an immutable list of keys with a constant-time look-up. It serves as the
// layout of a record's fields and as the list of its ancestors. Lists are interned, so records with
// the same parents share both, and one that extends another shares its memory where it can.
#ifndef DAGFOLD_RECORDS_VALUES_INDEXED_LIST_H
#define DAGFOLD_RECORDS_VALUES_INDEXED_LIST_H

#include "records/records.h"
#include "support/containers/arena.h"
#include "support/containers/hash.h"
#include "support/containers/hash_index.h"
#include "support/containers/int_map.h"
#include "support/containers/vec.h"

#include <assert.h>

typedef struct IndexedEntry {
  uint32_t key, detail;
} IndexedEntry;

// Holds the entries of one list and of all the shorter ones that it grew from in place.
typedef struct IndexedTable {
  uint32_t count, capacity; // the index has 2 * capacity cells, a power of two
  IndexedEntry *entries;
  uint32_t *index; // positions plus one
} IndexedTable;

typedef struct IndexedList {
  IndexedTable *table;
  uint32_t count;
  uint32_t id, shorter_id;
  uint32_t summary; // for the owner to cache what follows from the entries
} IndexedList;

typedef struct IndexedListPool {
  IndexedList *empty;
  VEC(IndexedList *) all; // by id less one
  HashIndex extensions;
  IntMap joins; // by two ids
  Arena arena;
} IndexedListPool;

void indexed_list_pool_start(IndexedListPool *pool);
void indexed_list_pool_free(IndexedListPool *pool);
IndexedList *indexed_list_append(IndexedListPool *pool, const IndexedList *list,
                                 IndexedEntry entry);
IndexedList *indexed_list_join(IndexedListPool *pool, const IndexedList *first,
                               const IndexedList *second);

static inline IndexedList *indexed_list_with_id(const IndexedListPool *pool, uint32_t id) {
  assert(id && id <= pool->all.count);
  return pool->all.items[id - 1];
}

static inline IndexedEntry indexed_list_entry(const IndexedList *list, uint32_t position) {
  assert(position < list->count);
  return list->table->entries[position];
}

static inline uint32_t *indexed_table_cell(const IndexedTable *table, uint32_t key) {
  for (uint32_t at = hash_word(key) >> 10;; at++) {
    uint32_t *const cell = &table->index[at & (2 * table->capacity - 1)];
    if (!*cell || table->entries[*cell - 1].key == key)
      return cell;
  }
}

// The first position of the key, or NOT_FOUND.
static inline int32_t indexed_list_find(const IndexedList *list, uint32_t key) {
  const uint32_t found = *indexed_table_cell(list->table, key);
  return found <= list->count ? (int32_t)found - 1 : NOT_FOUND;
}

#endif
