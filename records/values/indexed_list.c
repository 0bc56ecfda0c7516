#include "records/values/indexed_list.h"

#include "support/containers/hash.h"

enum { FIRST_CAPACITY = 4 };

static void table_add(IndexedTable *table, IndexedEntry entry) {
  assert(table->count < table->capacity);
  uint32_t *const cell = indexed_table_cell(table, entry.key);
  table->entries[table->count++] = entry;
  if (!*cell)
    *cell = table->count;
}

// A table of the given entries, with room for one more.
static IndexedTable table_of(Arena *arena, const IndexedEntry *entries, uint32_t count) {
  IndexedTable table = {.capacity = FIRST_CAPACITY};
  while (table.capacity <= count)
    table.capacity *= 2;
  table.entries = ARENA_ARRAY(arena, IndexedEntry, table.capacity);
  table.index = ARENA_ARRAY(arena, uint32_t, (size_t)2 * table.capacity);
  for (uint32_t i = 0; i < count; i++)
    table_add(&table, entries[i]);
  return table;
}

static IndexedList *add_list(IndexedListPool *pool, IndexedTable *table, uint32_t shorter_id) {
  IndexedList *const list = ARENA_NEW(&pool->arena, IndexedList);
  *list = (IndexedList){table, table->count, pool->all.count + 1, shorter_id, 0};
  VEC_PUSH(&pool->all, list);
  return list;
}

void indexed_list_pool_start(IndexedListPool *pool) {
  const IndexedTable table = table_of(&pool->arena, NULL, 0);
  pool->empty = add_list(pool, ARENA_COPY(&pool->arena, &table, 1), 0);
}

void indexed_list_pool_free(IndexedListPool *pool) {
  VEC_FREE(&pool->all);
  hash_index_free(&pool->extensions);
  int_map_free(&pool->joins);
  arena_free(&pool->arena);
}

// The list's own table if nothing follows the list there, or else a copy.
static IndexedTable *table_to_extend(Arena *arena, const IndexedList *list) {
  IndexedTable *const table = list->table;
  if (table->count == list->count && table->count < table->capacity)
    return table;
  IndexedTable *const roomy = table->count == list->count ? table : ARENA_NEW(arena, IndexedTable);
  *roomy = table_of(arena, table->entries, list->count);
  return roomy;
}

IndexedList *indexed_list_append(IndexedListPool *pool, const IndexedList *list,
                                 IndexedEntry entry) {
  const uint32_t key[] = {list->id, entry.key, entry.detail};
  HashProbe probe = hash_index_probe(&pool->extensions, hash_words(key, COUNT_OF(key)));
  for (uint32_t id; (id = hash_index_next(&pool->extensions, &probe));) {
    IndexedList *const known = indexed_list_with_id(pool, id);
    const IndexedEntry last = indexed_list_entry(known, known->count - 1);
    if (known->shorter_id == list->id && last.key == entry.key && last.detail == entry.detail)
      return known;
  }
  IndexedTable *const table = table_to_extend(&pool->arena, list);
  table_add(table, entry);
  IndexedList *const longer = add_list(pool, table, list->id);
  hash_index_insert(&pool->extensions, &probe, longer->id);
  return longer;
}

IndexedList *indexed_list_join(IndexedListPool *pool, const IndexedList *first,
                               const IndexedList *second) {
  uint32_t id =
      first->count ? int_map_get(&pool->joins, key_pair(first->id, second->id)) : second->id;
  if (!id) {
    const IndexedList *joined = first;
    for (uint32_t i = 0; i < second->count; i++)
      joined = indexed_list_append(pool, joined, indexed_list_entry(second, i));
    id = joined->id;
    int_map_put(&pool->joins, key_pair(first->id, second->id), id);
  }
  return indexed_list_with_id(pool, id);
}
