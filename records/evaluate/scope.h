// The names that are in scope while syntax is evaluated: parameters, loop variables and defvars.
#ifndef DAGFOLD_RECORDS_EVALUATE_SCOPE_H
#define DAGFOLD_RECORDS_EVALUATE_SCOPE_H

#include "records/values/values.h"
#include "support/containers/int_map.h"

typedef struct Local {
  Symbol name;
  Init value;
  uint32_t hidden; // what `by_name` held before
  bool is_used;
  Location defined_at; // of a defvar
} Local;

// A zeroed Scopes is the global scope, and holds nothing.
typedef struct Scopes {
  VEC(Local) locals;
  IntMap by_name;
  uint32_t first; // where the innermost scope's locals begin
  uint32_t depth;
} Scopes;

// What scope_leave needs in order to return to the present scope.
typedef struct ScopeMark {
  uint32_t count, first, depth;
} ScopeMark;

ScopeMark scope_mark(const Scopes *scopes);
ScopeMark scope_enter(Scopes *scopes);
void scope_leave(Scopes *scopes, ScopeMark mark);
void scope_bind(Scopes *scopes, Symbol name, Init value);
// The innermost local of that name, if it is not before position `from`; or null.
Local *scope_find(const Scopes *scopes, Symbol name, uint32_t from);
void scopes_free(Scopes *scopes);

#endif
