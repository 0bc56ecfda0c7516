// What the walk in substitute.c needs of a pass, beyond what its callers do.
#ifndef DAGFOLD_RECORDS_RESOLVE_RESOLVER_H
#define DAGFOLD_RECORDS_RESOLVE_RESOLVER_H

#include "records/resolve/substitute.h"

// A variant of the pass, with results of its own.
Pass pass_variant(Pass *pass);
// Whether the name is that of an operator's own variable, here.
bool pass_hides(const Pass *pass, Symbol name);
// Whether the pass would replace a variable of that name.
bool pass_may_bind(const Pass *pass, Symbol name);
// What the pass makes of a variable or of an anonymous name.
Init pass_look_up(Pass *pass, Init variable, const Node *node);

#endif
