// The engine's inner searches, for query_engine.c alone. A query has no decision graph, so these
// try the patterns one by one, and keep what the winner assumes. A DfMatch here is too large for
// the stack.

#include "support/source/diagnostics.h"

enum { DEEPEST_SEARCH = 48 };

typedef struct InnerSearch {
  Query *query;
  DfMatch *best, *next;
  const Pattern *winner; // or null
  AssumptionList assumptions;
  // What the query had to say about the pattern that started the search.
  const Pattern *outer_pattern;
  QueryNode *outer_root;
  Assumptions outer_assumptions;
  Trees outer_served;
  uint32_t outer_first_assumed;
} InnerSearch;

static DfMatch *inner_match(const DfMatch *outer, DagfoldValue subject, DfDerivation *derivation) {
  DfMatch *const match = memory_resize(NULL, 1, sizeof *match);
  df_start_inner_search(match, outer, subject, derivation);
  return match;
}

static InnerSearch open_search(const DfMatch *outer, DagfoldValue subject,
                               DfDerivation *derivation) {
  Query *const query = outer->host;
  const InnerSearch search = {.query = query,
                              .best = inner_match(outer, subject, derivation),
                              .next = inner_match(outer, subject, derivation),
                              .outer_pattern = query->pattern,
                              .outer_root = query->root,
                              .outer_assumptions = query->assumptions,
                              .outer_served = query->served,
                              .outer_first_assumed = query->first_assumed};
  query->root = subject.node;
  query->assumptions = (Assumptions){0};
  query->served = (Trees){0};
  if (++query->engine->depth > DEEPEST_SEARCH && !query->matcher->session->error_count)
    report_error(query->matcher->session, NO_LOCATION, "--explain follows rules at most %d deep",
                 DEEPEST_SEARCH);
  return search;
}

static void close_search(InnerSearch *search) {
  Query *const query = search->query;
  VEC_FREE(&query->assumptions);
  VEC_FREE(&query->served);
  query->pattern = search->outer_pattern;
  query->root = search->outer_root;
  query->assumptions = search->outer_assumptions;
  query->served = search->outer_served;
  query->first_assumed = search->outer_first_assumed;
  query->engine->depth--;
  free(search->best);
  free(search->next);
}

// Lets the pattern take the lead for as long as one of its permutations beats the best so far.
static void offer(InnerSearch *search, const Pattern *pattern) {
  Query *const query = search->query;
  query->pattern = pattern;
  while (!query->matcher->session->error_count) {
    DfMatch *const match = search->next;
    match->incumbent = search->winner ? search->best : NULL;
    if (!run_match(query, match, row_of(query, pattern)) ||
        query_accidental_match(query, pattern->source, query->root).node)
      return;
    query_assume_alignments(query, pattern->source, query->root);
    if (pattern_goal(pattern))
      VEC_PUSH(&query->assumptions, (Assumption){.node = query->root, .rule = pattern});
    search->next = search->best;
    search->best = match;
    match->priced = DF_ALL_ENTRANTS;
    search->winner = pattern;
    search->assumptions = query_keep_assumptions(query);
  }
}

static bool is_available(const Query *query, const Pattern *pattern) {
  for (const Refusal *refusal = query->refusals; refusal; refusal = refusal->next)
    if (refusal->rule && refusal->rule->record == pattern->record)
      return false;
  return requirements_may_hold(query->settings, pattern->requirements);
}

static void df_apply_rules(const DfMatch *user, DfDerivation *derivation) {
  InnerSearch search = open_search(user, derivation->value, derivation);
  Query *const query = search.query;
  if (!user->selection->label)
    VEC_PUSH(&query->subgoals, (Subgoal){derivation->nonterminal, derivation->value, user->root,
                                         derivation->is_pure});
  VEC_EACH (rule, &query->engine->rules)
    if (goal_number(query->matcher, pattern_goal(*rule)) == derivation->nonterminal &&
        may_start_at(query, *rule, query->root) && is_available(query, *rule))
      offer(&search, *rule);
  query->pattern = search.winner;
  if (search.winner)
    run_emit(query, search.best, row_of(query, search.winner));
  derivation->note = ARENA_COPY(query->arena, &search.assumptions, 1);
  close_search(&search);
}

static void df_note_derivation(const DfMatch *user, const DfDerivation *derivation) {
  Query *const query = user->host;
  const AssumptionList *const assumptions = derivation->note;
  VEC_EACH (assumed, assumptions)
    VEC_PUSH(&query->assumptions, *assumed);
}

// Code that cannot be evaluated is taken to say yes, and open features to hold.
static void df_price(const DfMatch *user, DagfoldNode node, uint64_t *label) {
  InnerSearch search = open_search(user, dagfold_value(node, 0), NULL);
  Query *const query = search.query;
  const Refusal *const refusals = query->refusals;
  DfSelection *const selection = memory_resize(NULL, 1, sizeof *selection);
  search.best->root = search.next->root = node;
  df_start_selection(search.best, selection, label);
  df_start_selection(search.next, selection, label);
  query->refusals = NULL;
  VEC_EACH (pattern, &query->matcher->set->patterns)
    if (has_root(query, pattern, node) && is_available(query, pattern))
      offer(&search, pattern);
  if (search.winner)
    df_has_won(search.best);
  query->refusals = refusals;
  free(selection);
  close_search(&search);
}

// The other rows are the explainer's to try, so only a better permutation can take the match's
// place.
static bool df_challenge(DfMatch *incumbent, unsigned entrants) {
  Query *const query = incumbent->host;
  (void)entrants;
  if (incumbent != &query->engine->match)
    return false;
  InnerSearch search = open_search(incumbent, incumbent->subject, incumbent->derivation);
  offer(&search, search.outer_pattern);
  if (search.winner && df_beats(search.best, incumbent)) {
    *incumbent = *search.best;
    incumbent->incumbent = NULL;
    search.outer_assumptions.count = 0;
    VEC_EACH (assumed, &search.assumptions)
      VEC_PUSH(&search.outer_assumptions, *assumed);
  }
  close_search(&search);
  return false;
}
