// All that folding needs from the layer above it. The language is circular here: a loop's body is
// folded by substituting into it, and substitution folds. resolve/resolver.c defines these.
#ifndef DAGFOLD_RECORDS_OPERATORS_CALLBACKS_H
#define DAGFOLD_RECORDS_OPERATORS_CALLBACKS_H

#include "records/values/values.h"

// An operator's own variables, with their values for one step.
typedef struct Environment {
  const VarBinding *bindings;
  uint32_t count;
  FreeVars free_vars; // of a value that holds any of them
  bool is_literal;    // no binding's value holds one of them
} Environment;

// Substitutes for the variables in the operation's body, or in a part of it.
Init resolve_body(const InitOperation *operation, Init body, const Environment *environment);

// Decides the look-ups by name that the value waits for, by the defs that exist now. The record,
// which may be null, is the one that the value belongs to.
Init resolve_look_ups(Records *records, Init value, const Record *record);

// Whether the variable, or any for NO_SYMBOL, is free in the value.
bool has_free_variable(Records *records, Init value, Symbol name);

#endif
