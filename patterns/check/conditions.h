// The Predicates of patterns as formulas, and what can hold on a machine whose features include all
// that they imply. Two parts of conditions that are not understood are the same only if their text
// is.
#ifndef DAGFOLD_PATTERNS_CHECK_CONDITIONS_H
#define DAGFOLD_PATTERNS_CHECK_CONDITIONS_H

#include "patterns/infer/pattern_set.h"
#include "patterns/logic/decide.h"
#include "patterns/subtarget/subtarget.h"

// In these formulas a FORMULA_FEATURE is a subtarget feature.
typedef struct Conditions {
  const PatternSet *set;
  Subtarget *subtarget;
  FormulaPool pool;
  Decider decider;
  const Formula **of_predicates, **of_requirements; // by index, as they are asked for
  bool **implied;                                   // likewise: by feature, what it implies
  IntMap verdicts;                                  // by a formula's index, from 1
  Symbols code_keys;                                // for node_tests.c
  VEC(const Formula *) code_formulas;
  Arena arena;
} Conditions;

Conditions conditions_of(const PatternSet *set);
void conditions_free(Conditions *conditions);

const Formula *predicate_holds(Conditions *conditions, const Feature *predicate);
const Formula *all_hold(Conditions *conditions, FeatureList predicates);
const Formula *requirements_hold(Conditions *conditions, const Requirements *requirements);

static inline const Formula *both(Conditions *conditions, const Formula *a, const Formula *b) {
  return formula_pair(&conditions->pool, FORMULA_BOTH, a, b);
}

const Formula *but_not(Conditions *conditions, const Formula *a, const Formula *b);

Verdict verdict_on(Conditions *conditions, const Formula *truth);

static inline bool never_holds(Conditions *conditions, const Formula *truth) {
  return verdict_on(conditions, truth) == NEVER_HOLDS;
}

// Returns whether it has found inputs on which the truth holds. The next two read them.
bool choose_example(Conditions *conditions, const Formula *truth);
int64_t value_in_example(Conditions *conditions, const Formula *formula);
// The features that the truth reads, as for --mattr: "+a,-b". Null if they do not decide it.
const char *features_in_example(Conditions *conditions, const Formula *truth, Arena *arena);

// Why no machine meets the requirements, or null if one may.
const char *why_never_met(Conditions *conditions, const Requirements *requirements, Arena *arena);

#endif
