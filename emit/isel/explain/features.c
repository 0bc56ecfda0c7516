// Reads --features, and holds requirements against it.
#include "emit/isel/explain/features.h"

#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

static Session *session_of(const FeatureSettings *settings) {
  return records_session(settings->numbering->target->records);
}

// `!x` for `x` and the other way round, where x is one call or name; otherwise NO_SYMBOL.
static Symbol opposite_of(const FeatureSettings *settings, Symbol condition) {
  Session *const session = session_of(settings);
  const char *const text = symbol_text(&session->symbols, condition);
  if (strpbrk(text, " &|=?<+*"))
    return NO_SYMBOL;
  const char *const other = *text == '!' ? text + 1 : arena_format(&session->arena, "!%s", text);
  return symbol_find(&session->symbols, other, strlen(other));
}

// Only a feature's key is a mere Symbol.
uint64_t opposite_key(const FeatureSettings *settings, Precondition precondition) {
  return precondition.key <= UINT32_MAX ? opposite_of(settings, (Symbol)precondition.key) : 0;
}

static void choose(FeatureSettings *settings, Symbol condition, bool is_on) {
  const Symbol opposite = opposite_of(settings, condition);
  int_map_put(&settings->by_condition, condition, is_on ? SETTING_ON : SETTING_OFF);
  if (opposite)
    int_map_put(&settings->by_condition, opposite, is_on ? SETTING_OFF : SETTING_ON);
}

// A mode of several features can be turned off in several ways, so that is left open.
static bool switch_mode(FeatureSettings *settings, const Mode *mode, bool is_on) {
  if (!is_on && mode->features.count != 1)
    return false;
  VEC_EACH (feature, &mode->features)
    choose(settings, (*feature)->condition, is_on);
  return true;
}

void set_mode(FeatureSettings *settings, const Requirements *requirements) {
  if (requirements->mode)
    switch_mode(settings, requirements->mode, true);
  VEC_EACH (mode, &requirements->excluded)
    switch_mode(settings, *mode, false);
}

bool set_feature(FeatureSettings *settings, const char *word) {
  const Numbering *const numbering = settings->numbering;
  const char *const name = word + (*word == '-' || *word == '+');
  const uint32_t number = number_named(numbering, DAGFOLD_FEATURES, name);
  if (number) {
    choose(settings, numbering->kinds[DAGFOLD_FEATURES].code.items[number - 1].text, *word != '-');
    return true;
  }
  VEC_EACH (mode, &numbering->target->modes)
    if ((*mode)->features.count && strcmp((*mode)->name, name) == 0 &&
        switch_mode(settings, *mode, *word != '-'))
      return true;
  SpellChecker checker = spell_checker_for(name);
  VEC_EACH (known, &numbering->kinds[DAGFOLD_FEATURES].names)
    spell_checker_consider(&checker, known->text);
  report_error(session_of(settings), NO_LOCATION, "--features: there is no Predicate '%s'%s", name,
               spell_checker_hint(&checker, &session_of(settings)->arena));
  return false;
}

static Setting setting_of(const FeatureSettings *settings, const Feature *feature) {
  return (Setting)int_map_get(&settings->by_condition, feature->condition);
}

static const char *feature_text(const FeatureSettings *settings, const Feature *feature) {
  const bool is_nameless = !feature->record || record_is_anonymous(feature->record);
  return is_nameless ? symbol_text(&session_of(settings)->symbols, feature->condition)
                     : feature->name;
}

// Of all of them together.
static Setting setting_of_all(const FeatureSettings *settings, const FeatureList *features) {
  Setting all = SETTING_ON;
  VEC_EACH (feature, features) {
    const Setting setting = setting_of(settings, *feature);
    all = all == SETTING_OFF || setting == SETTING_ON ? all : setting;
  }
  return all;
}

static Setting setting_of_mode(const FeatureSettings *settings, const Mode *mode) {
  return mode->features.count ? setting_of_all(settings, &mode->features) : SETTING_OFF;
}

static FeatureList features_of_mode(const Requirements *requirements) {
  return requirements->mode ? requirements->mode->features : (FeatureList){0};
}

bool requirements_may_hold(const FeatureSettings *settings, const Requirements *requirements) {
  const FeatureList of_mode = features_of_mode(requirements);
  VEC_EACH (mode, &requirements->excluded)
    if (setting_of_mode(settings, *mode) == SETTING_ON)
      return false;
  return setting_of_all(settings, &requirements->features) != SETTING_OFF &&
         setting_of_all(settings, &of_mode) != SETTING_OFF;
}

void add_open_features(const FeatureSettings *settings, const Requirements *requirements,
                       Preconditions *preconditions) {
  const FeatureList lists[] = {requirements->features, features_of_mode(requirements)};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (feature, &lists[i])
      if (setting_of(settings, *feature) == SETTING_OPEN)
        VEC_PUSH(preconditions,
                 (Precondition){(*feature)->condition, feature_text(settings, *feature)});
  VEC_EACH (mode, &requirements->excluded)
    if (setting_of_mode(settings, *mode) == SETTING_OPEN)
      VEC_PUSH(preconditions,
               (Precondition){key_pair(UINT32_MAX, (*mode)->index),
                              arena_format(&session_of(settings)->arena, "not %s", (*mode)->name)});
}

void write_lacking_features(FeatureSettings *settings, const Requirements *requirements,
                            const char *indent, Buffer *out) {
  const FeatureList lists[] = {requirements->features, features_of_mode(requirements)};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (feature, &lists[i])
      if (setting_of(settings, *feature) == SETTING_OFF)
        buffer_format(out, "%sit needs %s, which is off\n", indent,
                      feature_text(settings, *feature));
  VEC_EACH (mode, &requirements->excluded)
    if (setting_of_mode(settings, *mode) == SETTING_ON)
      buffer_format(out, "%sit is not for the mode %s\n", indent, (*mode)->name);
}

const Formula *answer_about_feature(const FeatureSettings *settings, FormulaPool *pool,
                                    const Formula *input) {
  if (input->op != FORMULA_FEATURE)
    return NULL;
  const Setting setting =
      setting_of(settings, settings->numbering->target->features.items[input->value]);
  return setting == SETTING_OPEN ? NULL : formula_truth(pool, setting == SETTING_ON);
}
