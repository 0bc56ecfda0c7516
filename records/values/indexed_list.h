// A roster is an immutable list of keys with a constant-time look-up. It serves as the layout of a
// record's fields and as the list of its ancestors. Rosters are interned, so records with the same
// parents share both, and one that extends another shares its memory where it can.
#ifndef DAGFOLD_RECORDS_VALUES_INDEXED_LIST_H
#define DAGFOLD_RECORDS_VALUES_INDEXED_LIST_H

#include "support/containers/arena.h"
#include "support/containers/hash_index.h"
#include "support/containers/int_map.h"
#include "support/containers/vec.h"

typedef struct RosterEntry {
  uint32_t key, detail;
} RosterEntry;

// Holds the entries of one roster and of all the shorter ones that it grew from in place.
typedef struct RosterTable {
  uint32_t count, capacity; // the index has 2 * capacity cells, a power of two
  RosterEntry *entries;
  uint32_t *index; // positions plus one
} RosterTable;

typedef struct Roster {
  RosterTable *table;
  uint32_t count;
  uint32_t id, shorter_id;
  uint32_t summary; // for the owner to cache what follows from the entries
} Roster;

typedef struct Rosters {
  Roster *empty;
  VEC(Roster *) all; // by id less one
  HashIndex extensions;
  IntMap joins; // by two ids
  Arena arena;
} Rosters;

enum { NOT_LISTED = -1 };

void rosters_start(Rosters *rosters);
void rosters_free(Rosters *rosters);
Roster *roster_append(Rosters *rosters, const Roster *roster, RosterEntry entry);
Roster *roster_join(Rosters *rosters, const Roster *first, const Roster *second);

static inline Roster *roster_with_id(const Rosters *rosters, uint32_t id) {
  return rosters->all.items[id - 1];
}

static inline RosterEntry roster_entry(const Roster *roster, uint32_t position) {
  return roster->table->entries[position];
}

static inline uint32_t *roster_table_cell(const RosterTable *table, uint32_t key) {
  const uint32_t golden_ratio = 0x9e3779b9U;
  for (uint32_t at = key * golden_ratio >> 10;; at++) {
    uint32_t *const cell = &table->index[at & (2 * table->capacity - 1)];
    if (!*cell || table->entries[*cell - 1].key == key)
      return cell;
  }
}

// The first position of the key, or NOT_LISTED.
static inline int32_t roster_find(const Roster *roster, uint32_t key) {
  const uint32_t found = *roster_table_cell(roster->table, key);
  return found <= roster->count ? (int32_t)found - 1 : NOT_LISTED;
}

#endif
