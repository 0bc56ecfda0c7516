// What the conditions of Predicates say about each other, read as C expressions: `a && !b` holds
// the terms a and not b. Two terms are the same only if their text is.
#ifndef DAGFOLD_PATTERNS_CHECK_CONDITIONS_H
#define DAGFOLD_PATTERNS_CHECK_CONDITIONS_H

#include "patterns/patterns.h"

// Twice the term's symbol, and one more if it is negated.
typedef uint32_t Claim;
typedef SLICE(Claim) Claims;

// Start with `set` given and the rest zero.
typedef struct Conditions {
  const PatternSet *set;
  Symbols terms;
  Claims *of_requirements; // by index, as they are asked for
  VEC(Claim) stack;
  Arena arena;
} Conditions;

Claims claims_of_text(Conditions *conditions, Symbol condition);
Claims claims_of_requirements(Conditions *conditions, const Requirements *requirements);
// A term that one list claims and the other denies, or null.
const char *claims_conflict(const Conditions *conditions, Claims first, Claims second);
bool claims_include(Claims all, Claims some);
void conditions_free(Conditions *conditions);

#endif
