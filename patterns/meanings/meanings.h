// What the code of a target's predicates and transforms computes. Each piece is read once, when it
// is first asked about, so a run that asks nothing pays nothing.
#ifndef DAGFOLD_PATTERNS_MEANINGS_MEANINGS_H
#define DAGFOLD_PATTERNS_MEANINGS_MEANINGS_H

#include "patterns/read/terms.h"
#include "patterns/target/code_scope.h"

// Start it zeroed but for the scope's target.
typedef struct Meanings {
  TargetScope scope;
  FormulaPool pool;
  CodeReader *reader;          // made on the first need
  struct Subtarget *subtarget; // likewise, by subtarget_of; the owner of the meanings destroys it
  VEC(const Meaning *) all;
  IntMap numbers; // by role and code: an index into `all`, from 1
} Meanings;

void meanings_free(Meanings *meanings);

// These two never return null. The predicate must have code.
const Meaning *meaning_of_predicate(Meanings *meanings, const NodePredicate *predicate);
const Meaning *meaning_of_transform(Meanings *meanings, const Transform *transform);

CodeReader *meanings_reader(Meanings *meanings);

// Whether the code takes N to be a constant without asking. A ComplexPattern may give a symbol in
// such a place, and then a test passes, as LLVM never runs it there.
bool assumes_constant(const Meaning *meaning);

#endif
