// Reads --features, and holds requirements against it and against the chosen subtarget.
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
  int_map_put(&settings->by_condition, condition, is_on ? TRUTH_ON : TRUTH_OFF);
  if (opposite)
    int_map_put(&settings->by_condition, opposite, is_on ? TRUTH_OFF : TRUTH_ON);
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

static Truth setting_of(const FeatureSettings *settings, const Feature *feature) {
  const Truth given = (Truth)int_map_get(&settings->by_condition, feature->condition);
  return given != TRUTH_OPEN ? given : truth_of_predicate(settings->adviser.choice, feature);
}

static const char *feature_text(const FeatureSettings *settings, const Feature *feature) {
  const bool is_nameless = !feature->record || record_is_anonymous(feature->record);
  return is_nameless ? symbol_text(&session_of(settings)->symbols, feature->condition)
                     : feature->name;
}

// Of all of them together.
static Truth setting_of_all(const FeatureSettings *settings, const FeatureList *features) {
  Truth all = TRUTH_ON;
  VEC_EACH (feature, features) {
    const Truth setting = setting_of(settings, *feature);
    all = all == TRUTH_OFF || setting == TRUTH_ON ? all : setting;
  }
  return all;
}

static Truth setting_of_mode(const FeatureSettings *settings, const Mode *mode) {
  return mode->features.count ? setting_of_all(settings, &mode->features) : TRUTH_OFF;
}

static FeatureList features_of_mode(const Requirements *requirements) {
  return requirements->mode ? requirements->mode->features : (FeatureList){0};
}

uint32_t count_lacking_features(const FeatureSettings *settings, const Requirements *requirements) {
  const FeatureList lists[] = {requirements->features, features_of_mode(requirements)};
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (feature, &lists[i])
      count += setting_of(settings, *feature) == TRUTH_OFF;
  VEC_EACH (mode, &requirements->excluded)
    count += setting_of_mode(settings, *mode) == TRUTH_ON;
  return count;
}

void add_open_features(const FeatureSettings *settings, const Requirements *requirements,
                       Preconditions *preconditions) {
  const FeatureList lists[] = {requirements->features, features_of_mode(requirements)};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (feature, &lists[i])
      if (setting_of(settings, *feature) == TRUTH_OPEN)
        VEC_PUSH(preconditions,
                 (Precondition){(*feature)->condition, feature_text(settings, *feature)});
  VEC_EACH (mode, &requirements->excluded)
    if (setting_of_mode(settings, *mode) == TRUTH_OPEN)
      VEC_PUSH(preconditions,
               (Precondition){key_pair(UINT32_MAX, (*mode)->index),
                              arena_format(&session_of(settings)->arena, "not %s", (*mode)->name)});
}

static void write_need(FeatureSettings *settings, const Feature *feature, Buffer *out) {
  const bool is_overridden = int_map_get(&settings->by_condition, feature->condition);
  const char *const advice =
      is_overridden ? NULL
                    : advise_attributes(&settings->adviser, feature, &session_of(settings)->arena);
  buffer_format(out, "      it needs %s", feature_text(settings, feature));
  if (!is_overridden)
    write_subtarget_condition(&settings->adviser, feature, out);
  buffer_text(out, setting_of(settings, feature) == TRUTH_OFF ? ", which is off" : "");
  buffer_format(out, "%s%s\n", advice ? "; try " : "", advice ? advice : "");
}

static void write_needs(FeatureSettings *settings, const Requirements *requirements, Truth truth,
                        Buffer *out) {
  const FeatureList lists[] = {requirements->features, features_of_mode(requirements)};
  IntMap told = {0};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (feature, &lists[i])
      if (setting_of(settings, *feature) == truth && !int_map_get(&told, (*feature)->condition)) {
        int_map_put(&told, (*feature)->condition, true);
        write_need(settings, *feature, out);
      }
  int_map_free(&told);
}

void write_open_features(FeatureSettings *settings, const Requirements *requirements, Buffer *out) {
  write_needs(settings, requirements, TRUTH_OPEN, out);
}

void write_feature_hints(FeatureSettings *settings, const Requirements *requirements, IntMap *told,
                         Buffer *out) {
  VEC_EACH (feature, &requirements->features) {
    if (setting_of(settings, *feature) != TRUTH_OPEN || int_map_get(told, (*feature)->condition))
      continue;
    int_map_put(told, (*feature)->condition, true);
    const char *const advice =
        advise_attributes(&settings->adviser, *feature, &session_of(settings)->arena);
    if (advice)
      buffer_format(out, "  for %s, try %s\n", feature_text(settings, *feature), advice);
  }
}

void write_lacking_features(FeatureSettings *settings, const Requirements *requirements,
                            Buffer *out) {
  write_needs(settings, requirements, TRUTH_OFF, out);
  VEC_EACH (mode, &requirements->excluded)
    if (setting_of_mode(settings, *mode) == TRUTH_ON)
      buffer_format(out, "      it is not for the mode %s\n", (*mode)->name);
}

const Formula *answer_about_feature(const FeatureSettings *settings, FormulaPool *pool,
                                    const Formula *input) {
  if (input->op != FORMULA_FEATURE)
    return NULL;
  const Truth setting =
      setting_of(settings, settings->numbering->target->features.items[input->value]);
  return setting == TRUTH_OPEN ? NULL : formula_truth(pool, setting == TRUTH_ON);
}
