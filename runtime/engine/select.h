// One selection, around a search for the best pattern: search.h's, or a generated one.
#ifndef DAGFOLD_ENGINE_SELECT_H
#define DAGFOLD_ENGINE_SELECT_H

#include "attempt.h"
#include "keys.h"
#include "trace.h"

// Follows the emit program of the best pattern that applies, or returns false if there is none.
DF_INLINE bool df_search(DfMatch *match, unsigned opcode);

static const bool df_no_features[DF_FEATURE_LIMIT] = {false};

DF_INLINE DagfoldOutcome df_select(const DagfoldSelector *selector, DagfoldNode node) {
  DfMatch match;
  match.selector = selector;
  match.host = selector->host;
  match.root = node;
  match.features = selector->features ? selector->features : df_no_features;
  match.pointer_type =
      selector->pointer_type ? selector->pointer_type : df_tables(&match)->usual_pointer;
  if (!df_search(&match, host_opcode(match.host, node)))
    return (DagfoldOutcome){DAGFOLD_NO_PATTERN, 0, 0, NULL};
  return (DagfoldOutcome){match.replacement ? DAGFOLD_SELECTED : match.failure,
                          match.attempt.missing_hook, DF_PATTERN(&match), match.replacement};
}

#endif
