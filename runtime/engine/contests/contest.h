// Where costs or nonterminals count, the first row that matches need not be the best. So it has a
// second search made, among the rows that the generator could not prove to be no better: its
// rivals. One that matches and beats it takes its place, and faces the rivals in its turn.
#ifndef DAGFOLD_ENGINE_CONTEST_H
#define DAGFOLD_ENGINE_CONTEST_H

#include "cost.h"

// Makes that search, among the rows that have a bit of `entrants`. Returns whether one won, and has
// been emitted.
static bool df_challenge(DfMatch *incumbent, unsigned entrants);

// Starts a match program.
DF_INLINE bool df_enter(DfCursor *cursor, unsigned bit) {
  DfMatch *const match = cursor->match;
  return (match->entrants & bit) || df_mismatch(match, DF_MISMATCH_NO_RIVAL, NULL, 0);
}

// Starts that of an expansion, which is no rival to a row that has matched.
DF_INLINE bool df_unopposed(DfCursor *cursor) {
  return !cursor->match->incumbent || df_mismatch(cursor->match, DF_MISMATCH_NO_RIVAL, NULL, 0);
}

DF_INLINE bool df_is_more_complex(const DfMatch *match, const DfMatch *incumbent) {
  return match->score.complexity > incumbent->score.complexity;
}

// The cheaper wins, and then the more complex.
DF_NOINLINE bool df_beats(const DfMatch *match, const DfMatch *incumbent) {
  const int64_t saving = df_cover_cost(incumbent, match) - df_cover_cost(match, incumbent);
  return saving ? saving > 0 : df_is_more_complex(match, incumbent);
}

// Ends a match program. `number` is the pattern's own complexity, and its result takes the slots
// from 1 to `inputs`.
DF_INLINE bool df_score(DfCursor *cursor, unsigned cost, unsigned number, unsigned inputs) {
  DfMatch *const match = cursor->match;
  match->score.cost += cost;
  match->score.complexity += df_tables(match)->numbers[number];
  match->input_count = inputs;
  return true;
}

// Follows that. Against a rival that is not among the `priced`, the generator has proved that the
// more complex is never the dearer, so no label is needed. It has proved nothing of a row with
// several permutations.
DF_INLINE bool df_contend(DfCursor *cursor, unsigned bit, unsigned rivals, unsigned priced) {
  DfMatch *const match = cursor->match;
  const DfMatch *const incumbent = match->incumbent;
  const bool is_ambiguous = match->attempt.ambiguities;
  if (incumbent && !(DF_NEEDS_LABEL && (is_ambiguous || (incumbent->priced & bit))
                         ? df_beats(match, incumbent)
                         : df_is_more_complex(match, incumbent)))
    return df_mismatch(match, DF_MISMATCH_SCORE, match->subject.node, 0);
  const unsigned entrants = incumbent || is_ambiguous ? match->entrants : rivals;
  if (entrants) {
    match->priced = is_ambiguous || entrants == DF_ALL_ENTRANTS ? DF_ALL_ENTRANTS : priced;
    match->attempt.is_beaten = df_challenge(match, entrants);
  }
  return true;
}

// Whether the row that has matched is to be emitted.
DF_INLINE bool df_has_won(DfMatch *match) {
  const DfSelection *const selection = match->selection;
  if (match->attempt.is_beaten)
    return false;
  if (match->derivation)
    return true;
  if (DF_NEEDS_LABEL && selection->label)
    *selection->label = (uint64_t)df_cover_cost(match, NULL) + 1;
  else if (!selection->missing_hook)
    return true;
  match->replacement = NULL;
  match->failure = selection->failure;
  match->attempt.missing_hook = selection->missing_hook;
  return false;
}

DF_INLINE void df_start_selection(DfMatch *match, DfSelection *selection, uint64_t *label) {
  selection->derivation_count = selection->plan_size = selection->missing_hook = 0;
  selection->failure = DAGFOLD_NO_PATTERN;
  selection->label = label;
  match->selection = selection;
  match->subject = dagfold_value(match->root, 0);
  match->derivation = NULL;
  match->is_pure = false;
  match->incumbent = NULL;
  match->entrants = DF_ALL_ENTRANTS;
}

// Prepares a search for the same root, on behalf of another.
DF_INLINE void df_start_inner_search(DfMatch *match, const DfMatch *outer, DagfoldValue subject,
                                     DfDerivation *derivation) {
  match->selector = outer->selector;
  match->host = outer->host;
  match->root = outer->root;
  match->features = outer->features;
  match->pointer_type = outer->pointer_type;
  match->selection = outer->selection;
  match->subject = subject;
  match->derivation = derivation;
  match->is_pure = derivation && derivation->is_pure;
  match->incumbent = NULL;
  match->entrants = DF_ALL_ENTRANTS;
}

#endif
