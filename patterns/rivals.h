// Finds the patterns that a tie-break separates: those of one complexity that some graph, under
// some features, may match both of. Code is assumed to let it.
#ifndef DAGFOLD_PATTERNS_RIVALS_H
#define DAGFOLD_PATTERNS_RIVALS_H

#include "patterns/patterns.h"

typedef enum Direction { BETTER, WORSE } Direction;

// For each pattern, by rank: its nearest rival from another definition in that direction, or null.
// `is_wanted` says by rank which to look for, and null means all. The caller frees the array.
const Pattern **find_rivals(const PatternSet *set, Direction direction, const bool *is_wanted);

#endif
