// What the declared facts of a node's predicates add up to.
#ifndef DAGFOLD_PATTERNS_FACTS_H
#define DAGFOLD_PATTERNS_FACTS_H

#include "patterns/patterns.h"

// Whether no node can pass both.
bool predicates_conflict(const NodePredicate *first, const NodePredicate *second);
bool marks_conflict(const Marks *first, const Marks *second);
// Whether a node that passes the calls of `marks` is sure to pass this predicate.
bool marks_imply(const Marks *marks, const NodePredicate *predicate);

#endif
