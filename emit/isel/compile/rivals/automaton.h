// Finds out how the rows of each goal fare against each other, on any graph.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_AUTOMATON_H
#define DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_AUTOMATON_H

#include "emit/isel/compile/matcher.h"

// Two rows of a goal, by the ranks of their patterns.
typedef struct RowPair {
  uint32_t goal, earlier, later;
} RowPair;

typedef VEC(RowPair) RowPairs;

// Each holds on some graph.
typedef struct Encounters {
  RowPairs upsets; // the earlier is the first row to match, and the later is the best
  RowPairs priced; // both match, and one is the cheaper without being the more complex
} Encounters;

// `ranks` has each goal's patterns. Returns false if the target is too large or too unusual to
// tell.
bool find_encounters(Matcher *matcher, const WordVec *ranks, Encounters *encounters);

#endif
