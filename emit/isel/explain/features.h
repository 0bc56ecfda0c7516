// Features that are on, off or left open, and what a pattern needs of those that are open.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_FEATURES_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_FEATURES_H

#include "emit/isel/compile/matcher.h"
#include "emit/isel/explain/advice.h"

typedef struct FeatureSettings {
  Numbering *numbering;
  Adviser adviser;     // has what --mcpu and --mattr decide
  IntMap by_condition; // a Truth that overrides that, by the Symbol of the condition
} FeatureSettings;

// One thing that an outcome rests on. Equal needs have equal keys.
typedef struct Precondition {
  uint64_t key;
  const char *text;
} Precondition;

typedef VEC(Precondition) Preconditions;

static inline bool has_precondition(const Preconditions *preconditions, uint32_t first,
                                    uint32_t end, uint64_t key) {
  while (first < end && preconditions->items[first].key != key)
    first++;
  return first < end;
}

// Makes the choices that put the target in the mode that the requirements name.
void set_mode(FeatureSettings *settings, const Requirements *requirements);
// The key of the need that holds just when this one does not, or 0.
uint64_t opposite_key(const FeatureSettings *settings, Precondition precondition);
// How many of the things that they need are off.
uint32_t count_lacking_features(const FeatureSettings *settings, const Requirements *requirements);

static inline bool requirements_may_hold(const FeatureSettings *settings,
                                         const Requirements *requirements) {
  return !count_lacking_features(settings, requirements);
}

// Appends what they need of open features.
void add_open_features(const FeatureSettings *settings, const Requirements *requirements,
                       Preconditions *preconditions);
// A line for each thing that they need and that is off, or else open, with the options that give
// it.
void write_lacking_features(FeatureSettings *settings, const Requirements *requirements,
                            Buffer *out);
void write_open_features(FeatureSettings *settings, const Requirements *requirements, Buffer *out);
// A line for each of their open Predicates that some --mattr gives, unless it is among `told`.
void write_feature_hints(FeatureSettings *settings, const Requirements *requirements, IntMap *told,
                         Buffer *out);
// An Oracle's answer for a FORMULA_FEATURE or a FORMULA_OPAQUE in the meaning of some code.
const Formula *answer_about_feature(const FeatureSettings *settings, FormulaPool *pool,
                                    const Formula *input);

#endif
