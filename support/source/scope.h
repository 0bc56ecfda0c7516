// The names that are in scope during a walk over syntax: parameters, loop variables and defvars.
#ifndef DAGFOLD_SUPPORT_SOURCE_SCOPE_H
#define DAGFOLD_SUPPORT_SOURCE_SCOPE_H

#include "support/containers/int_map.h"
#include "support/containers/symbols.h"
#include "support/source/sources.h"

typedef struct Local {
  Symbol name;
  uint32_t value;  // a handle to whatever the name stands for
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
void scope_bind(Scopes *scopes, Symbol name, uint32_t value);
// The innermost local of that name, if it is not before position `from`; or null.
Local *scope_find(const Scopes *scopes, Symbol name, uint32_t from);
void scopes_free(Scopes *scopes);

#endif
