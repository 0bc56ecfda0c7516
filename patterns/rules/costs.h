// What instructions and rules cost, for the cheapest cover.
#ifndef DAGFOLD_PATTERNS_RULES_COSTS_H
#define DAGFOLD_PATTERNS_RULES_COSTS_H

#include "patterns/infer/pattern_set.h"
#include "patterns/target/description/limits.h"

// The Cost of the result's instructions, and a rule's own. It is 0 unless the cover is the
// cheapest. An expansion of last resort has MAX_COVER_COST, which is no figure to show.
uint32_t cover_cost(const PatternSet *set, const Pattern *pattern);

#endif
