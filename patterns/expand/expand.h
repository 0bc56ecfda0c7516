// What the class Expand adds to the stages of patterns/. An expansion becomes Patterns whose result
// is a tree of nodes; docs/expansions.md has the rules.
#ifndef DAGFOLD_PATTERNS_EXPAND_EXPAND_H
#define DAGFOLD_PATTERNS_EXPAND_EXPAND_H

#include "patterns/infer/elaborator.h"

// instances.c

// Appends each expansion once for each way to give it types. Those of a definition are together.
void elaborate_expansions(Elaborator *elaborator, TypedPatterns *instances);

// swaps.c

// Whether the instance only reorders the operands of one node, with another condition if need be.
bool is_swap(const Target *target, const TypedPattern *instance);
// Gives a pattern with a node that such an instance makes a variant with the node that it replaces.
void add_swapped_variants(PatternSet *set, TypedPatterns *patterns, const TypedPatterns *instances,
                          TreePool *trees);

// order.c

// Appends the instances that are of use to the ranked patterns, and refuses those that may loop.
void add_expansions(Elaborator *elaborator, const TypedPatterns *instances,
                    RequirementPool *requirements);

#endif
