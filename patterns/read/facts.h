// What the declared facts of a node's predicates add up to.
#ifndef DAGFOLD_PATTERNS_READ_FACTS_H
#define DAGFOLD_PATTERNS_READ_FACTS_H

#include "patterns/read/trees.h"

// The kinds of memory access that some facts allow. Each member is a set, with a bit for each value
// in the order of its comment.
typedef struct Accesses {
  uint8_t extensions;  // none, any, sign, zero
  uint8_t orderings;   // not atomic, unordered, monotonic, acquire, release, both, sequential
  uint8_t truncations; // no, yes
  uint8_t indexings;   // no, yes
} Accesses;

// Those of all the calls.
uint32_t annotations_facts(const Annotations *annotations);
Accesses allowed_accesses(uint32_t facts);

// Whether no node can pass both.
bool predicates_conflict(const NodePredicate *first, const NodePredicate *second);
bool annotations_conflict(const Annotations *first, const Annotations *second);
// Whether a node that passes the calls of `annotations` is sure to pass this predicate.
bool annotations_imply(const Annotations *annotations, const NodePredicate *predicate);

#endif
