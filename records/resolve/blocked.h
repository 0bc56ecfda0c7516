// A quirk of llvm-tblgen that shows in the numbers of anonymous records.
//
// It makes no instance if its walk through the arguments meets an unresolved variable, even one
// that then folds away, as in Class<!foreach(x, [], variable)>. Such an instance stays unresolved
// there for good. Here it is made only where llvm-tblgen would then refuse it: in the final
// resolution of a def, outside any arm that is not taken.
#ifndef DAGFOLD_RECORDS_RESOLVE_BLOCKED_H
#define DAGFOLD_RECORDS_RESOLVE_BLOCKED_H

#include "records/resolve/resolver.h"

// For an instance that the resolver has just visited.
bool instance_is_blocked(Resolver *resolver, Init instance);

#endif
