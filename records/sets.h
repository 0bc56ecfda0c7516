// Ordered sets of defs, written as dags: (add R0, (sequence "R%u", 4, 7)).
#ifndef DAGFOLD_RECORDS_SETS_H
#define DAGFOLD_RECORDS_SETS_H

#include "records/records.h"
#include "support/containers/int_map.h"

enum { MAX_SET_DEPTH = 1000 };

// A def's id, or a larger number that an expander made up.
typedef uint32_t SetElement;

typedef struct Set {
  const SetElement *items;
  uint32_t count;
} Set;

typedef struct Sets Sets;

// Returns true and the members if the def stands for a set, and false if it is an element.
typedef bool SetExpander(Sets *sets, const Record *def, Set *members);

// Start with the first three fields set and the rest zero.
struct Sets {
  const Records *records;
  SetExpander *expand;
  void *context; // the expander's
  Arena arena;
  VEC(SetElement) stack;
  VEC(uint32_t) seen; // by element: the last round that met it
  uint32_t round, depth;
  VEC(Set) known;
  IntMap known_index;
};

// These two report an error, at the owner or the def, and leave by session_unwind.
Set sets_evaluate(Sets *sets, Init expression, const Record *owner);
// A def that is met again while it is being expanded counts as empty there.
Set sets_of_def(Sets *sets, const Record *def);

void sets_free(Sets *sets);

#endif
