// One selection, around a search for the best pattern: search.h's, or a generated one.
#ifndef DAGFOLD_ENGINE_SELECT_H
#define DAGFOLD_ENGINE_SELECT_H

#include "attempt.h"
#include "keys.h"
#include "trace.h"

// Follows the emit program of the best pattern that applies, or returns false if there is none.
// The goal is the root's opcode, or a nonterminal; those are numbered after the opcodes.
DF_INLINE bool df_search(DfMatch *match, unsigned opcode);

DF_INLINE unsigned df_root_opcode(const DfMatch *match) {
  const unsigned opcode = host_opcode(match->host, match->root);
  return !DF_CONTESTS || opcode < df_tables(match)->opcode_limit ? opcode : 0;
}

static const bool df_no_features[DF_FEATURE_LIMIT] = {false};

DF_INLINE DagfoldOutcome df_select(const DagfoldSelector *selector, DagfoldNode node) {
  DfMatch match;
  match.selector = selector;
  match.host = selector->host;
  match.root = node;
  match.features = DF_FEATURE_LIMIT > 1 && selector->features ? selector->features : df_no_features;
  match.pointer_type = df_tables(&match)->any_pointer && selector->pointer_type
                           ? selector->pointer_type
                           : df_tables(&match)->usual_pointer;
#if DF_CONTESTS
  DfSelection selection;
  df_start_selection(&match, &selection, NULL);
  if (!df_search(&match, df_root_opcode(&match)))
    return (DagfoldOutcome){selection.failure, selection.missing_hook, 0, NULL};
#else
  if (!df_search(&match, df_root_opcode(&match)))
    return (DagfoldOutcome){DAGFOLD_NO_PATTERN, 0, 0, NULL};
#endif
  const bool is_selected =
      match.replacement && !(DF_NEEDS_ADD_NODE && match.failure == DAGFOLD_EXPANDED);
  return (DagfoldOutcome){is_selected ? DAGFOLD_SELECTED : match.failure,
                          match.attempt.missing_hook, DF_PATTERN(&match), match.replacement};
}

#endif
