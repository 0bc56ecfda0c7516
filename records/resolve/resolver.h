// Substitution: a resolver replaces variables in values, and folds whatever that makes known.
//
// It enters only values with a free variable that it may bind, and remembers its result in each
// node, so a shared part is worked out once. Otherwise it visits in llvm-tblgen's order, on which
// the numbers of anonymous records depend.
#ifndef DAGFOLD_RECORDS_RESOLVE_RESOLVER_H
#define DAGFOLD_RECORDS_RESOLVE_RESOLVER_H

#include "records/operators/operators.h"

// Where the variables of a resolver get their values.
typedef enum ResolverSource { FROM_BINDINGS, FROM_FIELDS, FROM_NOWHERE } ResolverSource;

typedef struct Resolver {
  Records *records;
  FreeVars free_vars; // what it can change
  uint32_t stamp;     // marks its results in the nodes
  const Record *record;
  bool is_final; // look-ups that fail now fail for good
  bool is_inert; // replaces variables, but folds nothing

  // Part of a value may get a nested resolver, which leaves look-ups to the root.
  struct Resolver *root, *outer;
  Symbol hidden[2];

  ResolverSource source;
  const VarBinding *bindings; // a later one hides an earlier one
  uint32_t count;             // of bindings, or of fields
  bool is_literal;            // no binding's value holds a bound variable
  Init *resolved;             // the values worked out so far, once there is one
  bool saw_cycle, met_unresolved;
  Init old_name, new_name; // of an unnamed def whose number was taken
  Symbol sought;           // FROM_NOWHERE only looks for this variable, or for any
  bool found;
} Resolver;

void resolver_start(Resolver *resolver, Records *records, const VarBinding *bindings,
                    uint32_t count, FreeVars free_vars);
// The final resolution of a record, which follows references to its fields.
void resolver_start_final(Resolver *resolver, Records *records, const Record *record);
// For a resolver that has not been used yet.
void resolver_make_final(Resolver *resolver);
// Makes the resolver work everything out afresh.
void resolver_clear_cache(Resolver *resolver);

Init substitute_node(Resolver *resolver, Init value, Unresolved *unresolved);

static inline bool resolver_affects(const Resolver *resolver, Init value) {
  return free_vars_of(resolver->records, value) & resolver->free_vars;
}

__attribute__((always_inline)) static inline Init substitute(Resolver *resolver, Init value) {
  if (!is_unresolved(value))
    return value;
  Unresolved *const unresolved = unresolved_of(resolver->records, value);
  if (!(unresolved->free_vars & resolver->free_vars))
    return value;
  return unresolved->stamp == resolver->stamp ? unresolved->result
                                              : substitute_node(resolver, value, unresolved);
}

// For the walk in substitute.c

// A nested resolver, with results of its own.
Resolver resolver_nested(Resolver *resolver);
// Whether the name is that of an operator's own variable, here.
bool resolver_hides(const Resolver *resolver, Symbol name);
// Whether the resolver would replace a variable of that name.
bool resolver_may_bind(const Resolver *resolver, Symbol name);
// What the resolver makes of a variable, and of an anonymous name.
Init resolver_look_up(Resolver *resolver, Init variable, const InitNode *node);
Init resolver_name(Resolver *resolver, Init name, const InitNode *node);

#endif
