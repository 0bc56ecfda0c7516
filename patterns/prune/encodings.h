// Prunes the encodings of a pruned target.
#ifndef DAGFOLD_PATTERNS_PRUNE_ENCODINGS_H
#define DAGFOLD_PATTERNS_PRUNE_ENCODINGS_H

#include "patterns/encoding/encodings.h"

// An instruction with a Predicate that is off loses its forms, and no branch is relaxed to it. One
// that is left out loses its text too. The others keep their Predicates: a host that gives no flags
// does not pay for those tests, and one that does is refused what its flags do not allow.
void prune_encodings(Encodings *encodings);

#endif
