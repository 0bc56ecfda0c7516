// What the walk in substitute.c needs of a resolver, beyond what its callers do.
#ifndef DAGFOLD_RECORDS_RESOLVE_RESOLVER_H
#define DAGFOLD_RECORDS_RESOLVE_RESOLVER_H

#include "records/resolve/substitute.h"

// A variant of the resolver, with results of its own.
Resolver resolver_nested(Resolver *resolver);
// Whether the name is that of an operator's own variable, here.
bool resolver_hides(const Resolver *resolver, Symbol name);
// Whether the resolver would replace a variable of that name.
bool resolver_may_bind(const Resolver *resolver, Symbol name);
// What the resolver makes of a variable or of an anonymous name.
Init resolver_look_up(Resolver *resolver, Init variable, const InitNode *node);

#endif
