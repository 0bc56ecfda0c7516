// Finds the patterns that can never be chosen, which --check reports as dead.
#ifndef DAGFOLD_PATTERNS_CHECK_SHADOWS_H
#define DAGFOLD_PATTERNS_CHECK_SHADOWS_H

#include "patterns/infer/pattern_set.h"

// For each pattern, by rank: a better pattern that applies whenever it does, or null. The caller
// frees the array. The literal holds whatever the features are and whatever the hooks answer.
const Pattern **find_shadows(const PatternSet *set);

// Why no graph can match the pattern, or null if one may.
const char *why_unmatchable(const Pattern *pattern, Arena *arena);

// Whether two patterns match the same graphs under the same requirements, whatever their names.
bool have_same_source(const PatternSet *set, const Pattern *first, const Pattern *second);
// Whether they also build the same from them.
bool are_duplicates(const PatternSet *set, const Pattern *first, const Pattern *second);

#endif
