// What instructions and rules cost, for the cheapest cover.
#ifndef DAGFOLD_PATTERNS_RULES_COSTS_H
#define DAGFOLD_PATTERNS_RULES_COSTS_H

#include "patterns/infer/pattern_set.h"

// The Cost of the result's instructions, and a rule's own. It is 0 unless the cover is the
// cheapest.
uint32_t cover_cost(const PatternSet *set, const Pattern *pattern);

#endif
