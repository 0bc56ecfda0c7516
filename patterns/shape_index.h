// A trie of sources, flattened parent first, that finds the few patterns which may cover or
// overlap a given one. It looks at operators and kinds of type only; the caller checks the rest.
#ifndef DAGFOLD_PATTERNS_SHAPE_INDEX_H
#define DAGFOLD_PATTERNS_SHAPE_INDEX_H

#include "patterns/patterns.h"
#include "support/int_map.h"

typedef struct Branch {
  uint32_t first_child, next_sibling;
  uint32_t last_pattern; // 1 + its rank, or 0
  uint16_t arity;
  bool is_literal;
} Branch;

typedef struct FlatNode {
  const Tree *tree;
  uint32_t end; // the position after its last descendant
} FlatNode;

// Start with `set` given and the rest zero.
typedef struct ShapeIndex {
  const PatternSet *set;
  VEC(Branch) branches;
  IntMap edges;
  uint32_t *earlier; // by rank: the pattern before it on its branch, as `last_pattern`
  VEC(FlatNode) flat;
} ShapeIndex;

typedef enum Relation { COVERING, OVERLAPPING } Relation;

typedef void CandidateVisitor(void *context, const Pattern *candidate);

// Patterns of different groups never meet.
void shape_index_add(ShapeIndex *index, uint32_t group, const Pattern *pattern);
void shape_index_find(ShapeIndex *index, uint32_t group, const Pattern *pattern, Relation relation,
                      CandidateVisitor *visit, void *context);
void shape_index_free(ShapeIndex *index);

// Whether the node of a source accepts any value of its type, as far as operators go.
bool is_wildcard(const Tree *tree);
// The literal's bits at the width of its type.
uint64_t literal_bits(const Target *target, const Tree *literal);

#endif
