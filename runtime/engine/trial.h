// Tries one pattern on the root.
#ifndef DAGFOLD_ENGINE_TRIAL_H
#define DAGFOLD_ENGINE_TRIAL_H

#include "effects.h"
#include "hooks.h"

DF_INLINE const DfWord *df_form(const DfMatch *match, const DfWord *row) {
  return df_tables(match)->forms + (size_t)row[DF_ROW_FORM] * DF_FORM_SIZE;
}

DF_INLINE bool df_has_features(DfMatch *match, const DfWord *row, const bool *features) {
  const DfWord *feature = df_tables(match)->requirements + df_form(match, row)[DF_FORM_REQUIREMENT];
  for (; *feature; feature++)
    if (!features[*feature])
      return df_miss(match, DF_MISS_FEATURE, NULL, *feature);
  while (*++feature) {
    bool all = true;
    for (; *feature; feature++)
      all = all && features[*feature];
    if (all)
      return df_miss(match, DF_MISS_FEATURE, NULL, -(int64_t)feature[-1]);
  }
  return true;
}

DF_INLINE bool df_attempt(DfMatch *match, const DfWord *shape) {
  memset(&match->attempt, 0, sizeof match->attempt);
  match->chain_count = 0;
  match->glue = NULL;
  const DagfoldValue root = dagfold_value(match->root, 0);
  return df_match_value(match, shape, root, NULL) &&
         (!df_is_node(match, shape) || df_match_operands(match, shape, root)) &&
         df_run_deferred(match) && (!match->attempt.effects || df_order_effects(match));
}

// Swaps the last ambiguous node that the failed attempt read as it stands, if there is one.
DF_INLINE bool df_next_reading(DfMatch *match) {
  for (unsigned i = match->attempt.ambiguities; i--;) {
    const uint32_t bit = (uint32_t)1 << i;
    if (!(match->swaps & bit)) {
      match->swaps = (match->swaps & (bit - 1)) | bit;
      return true;
    }
  }
  return false;
}

// True if the row's pattern matches, or would but for attempt.missing_hook. Features aside.
DF_APART bool df_try(DfMatch *match, const DfWord *row) {
  const DfWord *const form = df_form(match, row);
  match->row = row;
  match->types = df_tables(match)->type_lists + form[DF_FORM_TYPES];
  match->swaps = 0;
  while (!df_attempt(match, df_shape(match, row[DF_ROW_SHAPE])))
    if (!df_next_reading(match))
      return false;
  const DfWord *step = df_tables(match)->recipes + form[DF_FORM_RECIPE];
  for (; (*step & DF_OPERATION) == DF_NEED_HOOK; step++)
    df_require_hook(match, *step >> 4);
  return true;
}

#endif
