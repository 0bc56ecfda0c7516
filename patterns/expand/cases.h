// The nodes that --check=uncovered asks about: each operation on each of its legal types, with its
// operands in registers.
#ifndef DAGFOLD_PATTERNS_EXPAND_CASES_H
#define DAGFOLD_PATTERNS_EXPAND_CASES_H

#include "patterns/expand/coverage.h"

typedef struct Case {
  const Record *node;
  TypeId type, other_type; // either may be NO_TYPE; the second is what a conversion starts from
  const char *detail;      // a condition, or a kind of access; or null
  Sketch *sketch;
} Case;

typedef VEC(Case) Cases;

// Appends those of one SDNode. Those that differ only in their details are together.
void list_cases(CoverageIndex *coverage, const NodeDef *node, Cases *cases);

#endif
