// The bodies of loops and multiclasses, and their expansion.
//
// A body is evaluated once, as far as it can be, into entries that still hold its variables.
// Expanding it copies the entries and substitutes for those.
#ifndef DAGFOLD_RECORDS_EVALUATE_ENTRIES_H
#define DAGFOLD_RECORDS_EVALUATE_ENTRIES_H

#include "records/resolve/resolve.h"

typedef struct EntryList {
  struct BodyEntry *first, *last;
} EntryList;

// An `if` is a loop with no variable, over a list of one item or none.
typedef struct Loop {
  Symbol variable;
  Init items; // BROKEN_INIT after an error
  Location location;
  EntryList body;
} Loop;

// Exactly one of the first four is set.
typedef struct BodyEntry {
  Record *record;
  Loop *loop;
  Init assertions, dumps;
  struct BodyEntry *next;
} BodyEntry;

typedef struct Multiclass {
  TemplateSignature signature;
  EntryList body;
  bool is_broken;
} Multiclass;

// Adds an entry to the list or, given no list, carries it out.
void entries_add(Records *records, EntryList *into, BodyEntry entry);
// Adds lasting copies of entries that are in scratch memory.
void entries_commit(Records *records, EntryList *into, const BodyEntry *first);

// Notes that the entries' defs will not be made; see missing.h.
void poison_entries(Records *records, const EntryList *entries, const VarBinding *bindings,
                    uint32_t count);

// `is_final` says that nothing encloses the expansion, so that every loop must be unrolled now.
void expand_multiclass(Records *records, const Multiclass *multiclass, const VarBinding *bindings,
                       Origin origin, bool is_final, EntryList *into);
// Final exactly when there is no list.
void expand_loop(Records *records, const Loop *loop, EntryList *into);

#endif
