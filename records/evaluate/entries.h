// The bodies of loops and multiclasses, and their expansion.
//
// A body is evaluated once, as far as it can be, into entries that still hold its variables.
// Expanding it copies the entries and substitutes for those.
#ifndef DAGFOLD_RECORDS_EVALUATE_ENTRIES_H
#define DAGFOLD_RECORDS_EVALUATE_ENTRIES_H

#include "records/resolve/substitute.h"

typedef struct Entries {
  struct Entry *first, *last;
} Entries;

// An `if` is a loop with no variable, over a list of one item or none.
typedef struct Loop {
  Symbol variable;
  Init items; // BROKEN after an error
  Location location;
  Entries body;
} Loop;

// Exactly one of the first four is set.
typedef struct Entry {
  Record *record;
  Loop *loop;
  Init assertions, dumps;
  struct Entry *next;
} Entry;

typedef struct Multiclass {
  Signature signature;
  Entries body;
  bool is_broken;
} Multiclass;

// Adds an entry to the list or, given no list, carries it out.
void entries_add(Records *records, Entries *into, Entry entry);
// Adds lasting copies of entries that are drafts.
void entries_settle(Records *records, Entries *into, const Entry *first);

// Notes that the entries' defs will not be made; see missing.h.
void lose_entries(Records *records, const Entries *entries, const Binding *bindings,
                  uint32_t count);

// `is_final` says that nothing encloses the expansion, so that every loop must be unrolled now.
void expand_multiclass(Records *records, const Multiclass *multiclass, const Binding *bindings,
                       Origin origin, bool is_final, Entries *into);
// Final exactly when there is no list.
void expand_loop(Records *records, const Loop *loop, Entries *into);

#endif
