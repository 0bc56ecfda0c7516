// Holds requirements against --features and against the chosen subtarget.
#include "emit/isel/explain/features.h"

#include "patterns/subtarget/overrides.h"

static Session *session_of(const FeatureSettings *settings) {
  return records_session(settings->numbering->target->records);
}

// Only a feature's key is a mere Symbol.
uint64_t opposite_key(const FeatureSettings *settings, Precondition precondition) {
  return precondition.key <= UINT32_MAX
             ? opposite_condition(settings->numbering->target, (Symbol)precondition.key)
             : 0;
}

void set_mode(FeatureSettings *settings, const Requirements *requirements) {
  const Target *const target = settings->numbering->target;
  if (requirements->mode)
    override_mode(target, &settings->by_condition, requirements->mode, true);
  VEC_EACH (mode, &requirements->excluded)
    override_mode(target, &settings->by_condition, *mode, false);
}

static Truth setting_of(const FeatureSettings *settings, const Feature *feature) {
  return overridden_truth(&settings->by_condition, settings->adviser.choice, feature);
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
