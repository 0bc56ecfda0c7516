#include "records/values/indexed_list.h"

#include "support/containers/hash.h"

enum { FIRST_CAPACITY = 4 };

static void table_add(RosterTable *table, RosterEntry entry) {
  uint32_t *const cell = roster_table_cell(table, entry.key);
  table->entries[table->count++] = entry;
  if (!*cell)
    *cell = table->count;
}

// A table of the given entries, with room for one more.
static RosterTable table_of(Arena *arena, const RosterEntry *entries, uint32_t count) {
  RosterTable table = {.capacity = FIRST_CAPACITY};
  while (table.capacity <= count)
    table.capacity *= 2;
  table.entries = ARENA_ARRAY(arena, RosterEntry, table.capacity);
  table.index = ARENA_ARRAY(arena, uint32_t, (size_t)2 * table.capacity);
  for (uint32_t i = 0; i < count; i++)
    table_add(&table, entries[i]);
  return table;
}

static Roster *add_roster(Rosters *rosters, RosterTable *table, uint32_t shorter_id) {
  Roster *const roster = ARENA_NEW(&rosters->arena, Roster);
  *roster = (Roster){table, table->count, rosters->all.count + 1, shorter_id, 0};
  VEC_PUSH(&rosters->all, roster);
  return roster;
}

void rosters_start(Rosters *rosters) {
  const RosterTable table = table_of(&rosters->arena, NULL, 0);
  rosters->empty = add_roster(rosters, ARENA_COPY(&rosters->arena, &table, 1), 0);
}

void rosters_free(Rosters *rosters) {
  VEC_FREE(&rosters->all);
  hash_index_free(&rosters->extensions);
  int_map_free(&rosters->joins);
  arena_free(&rosters->arena);
}

// The roster's own table if nothing follows the roster there, or else a copy.
static RosterTable *table_to_extend(Arena *arena, const Roster *roster) {
  RosterTable *const table = roster->table;
  if (table->count == roster->count && table->count < table->capacity)
    return table;
  RosterTable *const roomy = table->count == roster->count ? table : ARENA_NEW(arena, RosterTable);
  *roomy = table_of(arena, table->entries, roster->count);
  return roomy;
}

Roster *roster_append(Rosters *rosters, const Roster *roster, RosterEntry entry) {
  const uint32_t key[] = {roster->id, entry.key, entry.detail};
  HashProbe probe = hash_index_probe(&rosters->extensions, hash_bytes(key, sizeof key));
  for (uint32_t id; (id = hash_index_next(&rosters->extensions, &probe));) {
    Roster *const known = roster_with_id(rosters, id);
    const RosterEntry last = roster_entry(known, known->count - 1);
    if (known->shorter_id == roster->id && last.key == entry.key && last.detail == entry.detail)
      return known;
  }
  RosterTable *const table = table_to_extend(&rosters->arena, roster);
  table_add(table, entry);
  Roster *const longer = add_roster(rosters, table, roster->id);
  hash_index_insert(&rosters->extensions, &probe, longer->id);
  return longer;
}

Roster *roster_join(Rosters *rosters, const Roster *first, const Roster *second) {
  uint32_t id =
      first->count ? int_map_get(&rosters->joins, key_pair(first->id, second->id)) : second->id;
  if (!id) {
    const Roster *joined = first;
    for (uint32_t i = 0; i < second->count; i++)
      joined = roster_append(rosters, joined, roster_entry(second, i));
    id = joined->id;
    int_map_put(&rosters->joins, key_pair(first->id, second->id), id);
  }
  return roster_with_id(rosters, id);
}
