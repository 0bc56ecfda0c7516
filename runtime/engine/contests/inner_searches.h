// The searches that a match program starts: for a rule, for a rival, and for a label.
#ifndef DAGFOLD_ENGINE_INNER_SEARCHES_H
#define DAGFOLD_ENGINE_INNER_SEARCHES_H

#include "../select.h"

static void df_apply_rules(const DfMatch *user, DfDerivation *derivation) {
  DfMatch match;
  df_start_inner_search(&match, user, derivation->value, derivation);
  if (df_search(&match, derivation->nonterminal) && !derivation->exists) {
    match.selection->missing_hook = match.attempt.missing_hook;
    match.selection->failure = match.failure;
  }
}

static void df_note_derivation(const DfMatch *user, const DfDerivation *derivation) {
  (void)user, (void)derivation;
}

static bool df_challenge(DfMatch *incumbent, unsigned entrants) {
  DfDerivation *const derivation = incumbent->derivation;
  DfMatch match;
  df_start_inner_search(&match, incumbent, incumbent->subject, derivation);
  match.incumbent = incumbent;
  match.entrants = entrants;
  if (!df_search(&match, derivation ? derivation->nonterminal : df_root_opcode(&match)))
    return false;
  incumbent->replacement = match.replacement;
  incumbent->failure = match.failure;
  incumbent->attempt.missing_hook = match.attempt.missing_hook;
#ifdef DAGFOLD_TRACE
  incumbent->pattern = match.pattern;
  incumbent->winner = match.winner;
#endif
  return true;
}

static void df_price(const DfMatch *user, DagfoldNode node, uint64_t *label) {
  DfMatch match;
  DfSelection selection;
  df_start_inner_search(&match, user, dagfold_value(node, 0), NULL);
  match.root = node;
  df_start_selection(&match, &selection, label);
  df_search(&match, df_root_opcode(&match));
}

#endif
