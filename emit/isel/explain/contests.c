// Where costs or nonterminals count, rank does not say which candidate comes first. This scores
// each way in which one can match, and tells of the rules and the costs behind an outcome.
#include "emit/isel/explain/explainer.h"

enum { MOST_TRIALS_OF_ONE = 24, MOST_RIVALS = 6 };

// Whether the pattern might match otherwise without it.
static bool can_be_refused(const Explainer *explainer, const Assumption *assumed) {
  if (!assumed->rule)
    return assumed->hook && !query_is_assumed(&explainer->query, assumed->node);
  Preconditions open = {0};
  add_open_features(&explainer->settings, assumed->rule->requirements, &open);
  const bool has_open_features = open.count;
  VEC_FREE(&open);
  return has_open_features;
}

static void add_refusals(Explainer *explainer, Trial trial) {
  Query *const query = &explainer->query;
  VEC_EACH (assumed, &query->assumptions)
    if (can_be_refused(explainer, assumed)) {
      const Refusal refusal = {assumed->hook, assumed->node, assumed->rule, trial.refusals};
      VEC_PUSH(&explainer->trials, (Trial){trial.pattern, ARENA_COPY(query->arena, &refusal, 1)});
    }
}

// The pattern with all open code saying yes, and then with more and more of that refusing.
static void add_trials(Explainer *explainer, const Pattern *pattern, QueryNode *node) {
  Query *const query = &explainer->query;
  const uint32_t first = explainer->trials.count;
  VEC_PUSH(&explainer->trials, (Trial){pattern});
  for (uint32_t i = first; i < explainer->trials.count; i++) {
    Trial *const trial = &explainer->trials.items[i];
    trial->order = i;
    trial->matches = query_try(query, pattern, node, trial->refusals) &&
                     requirements_may_hold(&explainer->settings, pattern->requirements);
    if (!trial->matches)
      continue;
    trial->score = query_score(query);
    if (explainer->trials.count - first < MOST_TRIALS_OF_ONE)
      add_refusals(explainer, *trial);
  }
}

int compare_scores(Score one, Score other) {
  if (one.cost != other.cost)
    return one.cost < other.cost ? -1 : 1;
  return (one.complexity < other.complexity) - (one.complexity > other.complexity);
}

// Those that fail come first, so that each has its rejection before the node is decided.
static int compare_trials(const void *left, const void *right) {
  const Trial *const a = left, *const b = right;
  if (a->matches != b->matches)
    return a->matches ? 1 : -1;
  const int by_score = compare_scores(a->score, b->score);
  return by_score ? by_score : a->order < b->order ? -1 : 1;
}

void order_trials(Explainer *explainer, const uint32_t *ranks, QueryNode *node) {
  const Pattern *const patterns = explainer->query.matcher->set->patterns.items;
  for (; *ranks != NO_RANK && !patterns[*ranks].expansion; ranks++)
    add_trials(explainer, &patterns[*ranks], node);
  if (explainer->trials.count)
    qsort(explainer->trials.items, explainer->trials.count, sizeof(Trial), compare_trials);
}

// Its nodes are priced before they exist, so their own sections may add up to another figure.
static const char *estimate_text(const Query *query, Score score) {
  if (score.cost == score.own_cost)
    return arena_format(query->arena, "estimated cost %lld", (long long)score.cost);
  return arena_format(
      query->arena,
      "estimated cost %lld: %lld if its operands are in registers, and %lld to put them there",
      (long long)score.cost, (long long)score.own_cost, (long long)(score.cost - score.own_cost));
}

// For the pattern that has just matched.
static const char *score_text(const Query *query, Score score) {
  if (query->matcher->set->cover != COVER_CHEAPEST)
    return arena_format(query->arena, "complexity %lld", (long long)score.complexity);
  if (is_last_resort(query->pattern))
    return "it is a last resort, and so has no estimated cost";
  if (score.uncovered)
    return "it leaves a node that no pattern covers";
  if (score.last_resorts)
    return "it leaves a node to an expansion of last resort";
  if (query->pattern->expansion)
    return estimate_text(query, score);
  if (score.cost == score.own_cost)
    return arena_format(query->arena, "cost %lld", (long long)score.cost);
  return arena_format(query->arena, "cost %lld: %lld, and %lld for its inputs",
                      (long long)score.cost, (long long)score.own_cost,
                      (long long)(score.cost - score.own_cost));
}

const char *score_reason(const Query *query, Score best, Score own) {
  if (own.uncovered != best.uncovered)
    return "leaves fewer nodes that no pattern covers";
  if (own.last_resorts != best.last_resorts)
    return "leaves fewer nodes to expansions of last resort";
  if (own.known_cost != best.known_cost)
    return arena_format(query->arena, "costs %lld against %lld", (long long)best.known_cost,
                        (long long)own.known_cost);
  if (own.complexity != best.complexity)
    return arena_format(query->arena, "has complexity %lld against %lld",
                        (long long)best.complexity, (long long)own.complexity);
  return "ties with it and ranks higher";
}

const char *describe_derivation(Query *query) {
  Buffer text = {0};
  if (query->matcher->set->cover == COVER_CHEAPEST)
    buffer_format(&text, "      %s\n", score_text(query, query_score(query)));
  for (uint32_t i = query->assumptions.count; i--;) { // a rule comes after those that it uses
    const Assumption *const used = &query->assumptions.items[i];
    if (used->rule)
      buffer_format(&text, "      %s is %s  [%s]\n", used->rule->result->term->name,
                    used->node->text, short_place(query->matcher->session, used->rule->record));
  }
  const char *const kept = arena_text(query->arena, buffer_string(&text), text.length);
  buffer_free(&text);
  return kept;
}

// A definition's variants and modes count as one, and the best speaks for them.
void write_rivals(Explainer *explainer, QueryNode *node) {
  Query *const query = &explainer->query;
  IntMap told = {0};
  VEC_EACH (outcome, &explainer->outcomes)
    int_map_put(&told, record_id(outcome->pattern->record), 1);
  uint32_t count = 0;
  VEC_EACH (trial, &explainer->trials) {
    if (!trial->matches || int_map_get(&told, record_id(trial->pattern->record)))
      continue;
    int_map_put(&told, record_id(trial->pattern->record), 1);
    if (!count++)
      buffer_text(explainer->out, "  rivals that lose:\n");
    if ((count <= MOST_RIVALS || explainer->options->shows_all) &&
        query_try(query, trial->pattern, node, trial->refusals))
      buffer_format(explainer->out, "    %s  [%s]\n      %s\n", query_rewrite(query),
                    short_place(query->matcher->session, trial->pattern->record),
                    score_text(query, trial->score));
  }
  if (count > MOST_RIVALS && !explainer->options->shows_all)
    buffer_format(explainer->out, "    and %u more, none of them better\n", count - MOST_RIVALS);
  int_map_free(&told);
}
