// Finds the patterns that a tie-break separates: those of one complexity that some graph, under
// some features, may match both of. Code is assumed to let it.
#ifndef DAGFOLD_PATTERNS_CHECK_RIVALS_H
#define DAGFOLD_PATTERNS_CHECK_RIVALS_H

#include "patterns/infer/pattern_set.h"

// For each pattern, by rank: its nearest rival from another definition, or null.
typedef struct Rivals {
  const Pattern **better;
  const Pattern **worse; // never of the better one's definition, which has won already
} Rivals;

// `is_wanted` says by rank which to look for, and null means all. The caller frees the arrays.
const Pattern **find_better_rivals(const PatternSet *set, const bool *is_wanted);
Rivals find_rivals(const PatternSet *set, const bool *is_wanted);

#endif
