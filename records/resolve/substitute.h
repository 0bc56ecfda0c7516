// Substitution: a pass replaces variables in values, and folds whatever that makes known.
//
// It enters only values that mention something it binds, and remembers its result in each node, so
// a shared part is worked out once. Otherwise it visits in llvm-tblgen's order, on which the
// numbers of anonymous records depend.
#ifndef DAGFOLD_RECORDS_RESOLVE_SUBSTITUTE_H
#define DAGFOLD_RECORDS_RESOLVE_SUBSTITUTE_H

#include "records/values/init.h"

typedef struct Binding {
  Symbol name;
  Init value; // may mention other bindings, and is worked out when first used
} Binding;

// Where the variables of a pass get their values.
typedef enum PassSource { FROM_BINDINGS, FROM_FIELDS, FROM_NOWHERE } PassSource;

typedef struct Pass {
  Records *records;
  Mentions mentions; // what it can change
  uint32_t stamp;    // marks its results in the nodes
  const Record *record;
  bool is_final; // look-ups that fail now fail for good
  bool is_inert; // replaces variables, but folds nothing

  // Part of a value may get a variant of the pass, which leaves look-ups to the root.
  struct Pass *root, *outer;
  Symbol hidden[2];

  PassSource source;
  const Binding *bindings; // a later one hides an earlier one
  uint32_t count;          // of bindings, or of fields
  bool is_literal;         // no binding's value mentions a binding
  Init *resolved;          // the values worked out so far, once there is one
  bool saw_cycle, met_unresolved;
  Init old_name, new_name; // of an unnamed def whose number was taken
  Symbol sought;           // FROM_NOWHERE only looks for this variable, or for any
  bool found;
} Pass;

// What a value must mention to hold a variable with this unqualified name.
Mentions mentions_of_name(const Records *records, Symbol name);

void pass_start(Pass *pass, Records *records, const Binding *bindings, uint32_t count,
                Mentions mentions);
// The last pass over a record, which follows references to its fields.
void pass_start_final(Pass *pass, Records *records, const Record *record);
// For a pass that has not been used yet.
void pass_make_final(Pass *pass);
// Makes the pass work everything out afresh.
void pass_forget(Pass *pass);

Init substitute_node(Pass *pass, Init value, Openness *openness);

static inline bool pass_affects(const Pass *pass, Init value) {
  return mentions_of(pass->records, value) & pass->mentions;
}

__attribute__((always_inline)) static inline Init substitute(Pass *pass, Init value) {
  if (!is_open(value))
    return value;
  Openness *const openness = openness_of(pass->records, value);
  if (!(openness->mentions & pass->mentions))
    return value;
  return openness->stamp == pass->stamp ? openness->result : substitute_node(pass, value, openness);
}

// Decides the look-ups by name that the value waits for, by the defs that exist now. The record,
// which may be null, is the one that the value belongs to.
Init resolve_look_ups(Records *records, Init value, const Record *record);

// Whether the variable, or any for NO_SYMBOL, is free in the value.
bool has_free_variable(Records *records, Init value, Symbol name);

#endif
