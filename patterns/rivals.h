// Finds the patterns that a tie-break separates: those of one complexity that some graph, under
// some features, may match both of. Code is assumed to let it.
#ifndef DAGFOLD_PATTERNS_RIVALS_H
#define DAGFOLD_PATTERNS_RIVALS_H

#include "patterns/conditions.h"
#include "patterns/shape_index.h"

typedef struct RivalIndex {
  ShapeIndex shapes;
  Conditions conditions;
  IntMap filed; // the complexities that `shapes` has
} RivalIndex;

// The nearest in rank from other definitions, or null.
typedef struct Rivals {
  const Pattern *better, *worse;
} Rivals;

RivalIndex rival_index_for(const PatternSet *set);
Rivals find_rivals(RivalIndex *index, const Pattern *pattern);
void rival_index_free(RivalIndex *index);

#endif
