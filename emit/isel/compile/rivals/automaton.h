// Finds every pair of rows of which the first matches and the second wins.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_AUTOMATON_H
#define DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_AUTOMATON_H

#include "emit/isel/compile/matcher.h"

// On some graph, `first` is the first row of the goal to match, and `winner` is the best.
typedef struct Upset {
  uint32_t goal, first, winner; // the rows go by the ranks of their patterns
} Upset;

typedef VEC(Upset) Upsets;

// `ranks` has each goal's patterns. Returns false if the target is too large or too unusual to
// tell.
bool find_upsets(Matcher *matcher, const WordVec *ranks, Upsets *upsets);

#endif
