// Reads --features, and holds requirements against it.
#include "emit/isel/explain/features.h"

#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

static Session *session_of(const FeatureChoices *choices) {
  return records_session(choices->numbering->target->records);
}

// `!x` for `x` and the other way round, where x is one call or name; otherwise NO_SYMBOL.
static Symbol opposite_of(const FeatureChoices *choices, Symbol condition) {
  Session *const session = session_of(choices);
  const char *const text = symbol_text(&session->symbols, condition);
  if (strpbrk(text, " &|=?<+*"))
    return NO_SYMBOL;
  const char *const other = *text == '!' ? text + 1 : arena_format(&session->arena, "!%s", text);
  return symbol_find(&session->symbols, other, strlen(other));
}

// Only a feature's key is a mere Symbol.
uint64_t opposite_key(const FeatureChoices *choices, Need need) {
  return need.key <= UINT32_MAX ? opposite_of(choices, (Symbol)need.key) : 0;
}

static void choose(FeatureChoices *choices, Symbol condition, bool is_on) {
  const Symbol opposite = opposite_of(choices, condition);
  int_map_put(&choices->settings, condition, is_on ? SETTING_ON : SETTING_OFF);
  if (opposite)
    int_map_put(&choices->settings, opposite, is_on ? SETTING_OFF : SETTING_ON);
}

// A mode of several features can be turned off in several ways, so that is left open.
static bool switch_mode(FeatureChoices *choices, const Mode *mode, bool is_on) {
  if (!is_on && mode->features.count != 1)
    return false;
  VEC_EACH (feature, &mode->features)
    choose(choices, (*feature)->condition, is_on);
  return true;
}

void choose_mode(FeatureChoices *choices, const Requirements *requirements) {
  if (requirements->mode)
    switch_mode(choices, requirements->mode, true);
  VEC_EACH (mode, &requirements->excluded)
    switch_mode(choices, *mode, false);
}

bool choose_feature(FeatureChoices *choices, const char *word) {
  const Numbering *const numbering = choices->numbering;
  const char *const name = word + (*word == '-' || *word == '+');
  const uint32_t number = number_named(numbering, DAGFOLD_FEATURES, name);
  if (number) {
    choose(choices, numbering->conditions.items[number - 1].code, *word != '-');
    return true;
  }
  VEC_EACH (mode, &numbering->target->modes)
    if ((*mode)->features.count && strcmp((*mode)->name, name) == 0 &&
        switch_mode(choices, *mode, *word != '-'))
      return true;
  Speller speller = speller_for(name);
  VEC_EACH (known, &numbering->kinds[DAGFOLD_FEATURES].names)
    speller_consider(&speller, known->text);
  report_error(session_of(choices), NO_LOCATION, "--features: there is no Predicate '%s'%s", name,
               speller_hint(&speller, &session_of(choices)->arena));
  return false;
}

static Setting setting_of(const FeatureChoices *choices, const Feature *feature) {
  return (Setting)int_map_get(&choices->settings, feature->condition);
}

static const char *feature_text(const FeatureChoices *choices, const Feature *feature) {
  const bool is_nameless = !feature->record || record_is_anonymous(feature->record);
  return is_nameless ? symbol_text(&session_of(choices)->symbols, feature->condition)
                     : feature->name;
}

static const char *judge_features(FeatureChoices *choices, const FeatureList *features,
                                  Needs *needs) {
  VEC_EACH (feature, features) {
    const char *const text = feature_text(choices, *feature);
    if (setting_of(choices, *feature) == SETTING_OFF)
      return arena_format(&session_of(choices)->arena, "it needs %s, which is off", text);
    if (setting_of(choices, *feature) == SETTING_OPEN)
      VEC_PUSH(needs, (Need){(*feature)->condition, text});
  }
  return NULL;
}

static const char *judge_excluded(FeatureChoices *choices, const Mode *mode, Needs *needs) {
  Arena *const arena = &session_of(choices)->arena;
  const uint32_t start = needs->count;
  const bool is_off = !mode->features.count || judge_features(choices, &mode->features, needs);
  const bool is_on = !is_off && needs->count == start;
  needs->count = start;
  if (!is_off && !is_on)
    VEC_PUSH(needs,
             (Need){key_pair(UINT32_MAX, mode->index), arena_format(arena, "not %s", mode->name)});
  return is_on ? arena_format(arena, "it is not for the mode %s", mode->name) : NULL;
}

const char *judge_requirements(FeatureChoices *choices, const Requirements *requirements,
                               Needs *needs) {
  const char *fault = judge_features(choices, &requirements->features, needs);
  if (!fault && requirements->mode)
    fault = judge_features(choices, &requirements->mode->features, needs);
  VEC_EACH (mode, &requirements->excluded)
    fault = fault ? fault : judge_excluded(choices, *mode, needs);
  return fault;
}
