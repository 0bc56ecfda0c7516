// What the conditions of Predicates say about each other, read as C expressions: `a && !b` holds
// the terms a and not b. Two terms are the same only if their text is.
#ifndef DAGFOLD_PATTERNS_CHECK_CONDITIONS_H
#define DAGFOLD_PATTERNS_CHECK_CONDITIONS_H

#include "patterns/infer/pattern_set.h"

// Twice the term's symbol, and one more if it is negated.
typedef uint32_t Literal;
typedef SLICE(Literal) Conjunction;

// Start with `set` given and the rest zero.
typedef struct Conditions {
  const PatternSet *set;
  Symbols terms;
  Conjunction *of_requirements; // by index, as they are asked for
  VEC(Literal) stack;
  Arena arena;
} Conditions;

Conjunction conjunction_of_text(Conditions *conditions, Symbol condition);
Conjunction conjunction_of_requirements(Conditions *conditions, const Requirements *requirements);
// A term that one conjunction asserts and the other denies, or null.
const char *conjunctions_conflict(const Conditions *conditions, Conjunction first,
                                  Conjunction second);
bool conjunction_includes(Conjunction all, Conjunction some);
void conditions_free(Conditions *conditions);

#endif
