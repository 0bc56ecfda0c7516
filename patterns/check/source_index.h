// A discrimination tree: a trie of sources in preorder, that finds the few patterns which may cover
// or overlap a given one. It only narrows the field; the caller checks each candidate.
#ifndef DAGFOLD_PATTERNS_CHECK_SOURCE_INDEX_H
#define DAGFOLD_PATTERNS_CHECK_SOURCE_INDEX_H

#include "patterns/infer/pattern_set.h"
#include "support/containers/int_map.h"

typedef enum Relation {
  COVERING,
  COVERING_BUT_FOR_TESTS, // whatever code and Predicates the two have
  OVERLAPPING,
} Relation;

// Start with the target and the relation given, and the rest zero.
typedef struct SourceIndex {
  const Target *target;
  Relation relation;
  VEC(struct Branch) branches;
  IntMap edges;
  VEC(struct IndexEntry) entries;
  // The pattern last added or looked for, taken apart.
  const Pattern *current;
  VEC(struct FlatNode) flat;
  VEC(uint32_t) tests;
} SourceIndex;

// Returns true if no candidate that was added before this one matters any more.
typedef bool CandidateVisitor(void *context, const Pattern *candidate);

void source_index_add(SourceIndex *index, const Pattern *pattern);
void source_index_find(SourceIndex *index, const Pattern *pattern, CandidateVisitor *visit,
                       void *context);
// Leaves the index empty, and fit for use.
void source_index_free(SourceIndex *index);

// Whether the node of a source accepts any value of its type, as far as operators go.
bool is_wildcard(const Tree *tree);
// The literal's bits at the width of its type.
uint64_t literal_bits(const Target *target, const Tree *literal);

#endif
