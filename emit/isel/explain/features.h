// Features that are on, off or left open, and what a pattern needs of those that are open.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_FEATURES_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_FEATURES_H

#include "emit/isel/compile/matcher.h"

typedef enum Setting { SETTING_OPEN, SETTING_ON, SETTING_OFF } Setting;

typedef struct FeatureChoices {
  Numbering *numbering;
  IntMap settings; // by the Symbol of the condition
} FeatureChoices;

// One thing that an outcome rests on. Equal needs have equal keys.
typedef struct Need {
  uint64_t key;
  const char *text;
} Need;

typedef VEC(Need) Needs;

static inline bool has_need(const Needs *needs, uint32_t first, uint32_t end, uint64_t key) {
  while (first < end && needs->items[first].key != key)
    first++;
  return first < end;
}

// Takes `Name`, `+Name` or `-Name`, of a Predicate or a HwMode. Gives false after reporting an
// error.
bool choose_feature(FeatureChoices *choices, const char *word);
// Makes the choices that put the target in the mode that the requirements name.
void choose_mode(FeatureChoices *choices, const Requirements *requirements);
// The key of the need that holds just when this one does not, or 0.
uint64_t opposite_key(const FeatureChoices *choices, Need need);
// Why the requirements cannot hold, or null after appending what they need of open features.
const char *judge_requirements(FeatureChoices *choices, const Requirements *requirements,
                               Needs *needs);

#endif
