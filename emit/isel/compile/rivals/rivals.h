// Which rows can match where an earlier one does, and beat it. See
// runtime/engine/contests/contest.h.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_RIVALS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_RIVALS_H

#include "emit/isel/compile/matcher.h"

// Fills the matcher's contests, given the ranks of each goal's patterns.
void plan_contests(Matcher *matcher, const WordVec *ranks);

#endif
