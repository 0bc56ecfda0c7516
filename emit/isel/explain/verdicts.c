// Answers --only: what became of the patterns and rules that the user asks about.
#include "emit/isel/explain/explainer.h"
#include "emit/patterns/filter.h"

enum { MOST_VERDICTS = 12 };

static const Outcome *outcome_of(const Explainer *explainer, const Pattern *pattern) {
  VEC_EACH (outcome, &explainer->outcomes)
    if (outcome->pattern == pattern)
      return outcome;
  return NULL;
}

static const char *rank_reason(Arena *arena, const Pattern *winner, const Pattern *loser) {
  if (winner->complexity != loser->complexity)
    return arena_format(arena, "has complexity %d against %d", winner->complexity,
                        loser->complexity);
  if (winner->cost != loser->cost)
    return arena_format(arena, "has the same complexity, and cost %u against %u", winner->cost,
                        loser->cost);
  if (winner->code_size != loser->code_size)
    return arena_format(arena, "has the same complexity and cost, and code size %d against %d",
                        winner->code_size, loser->code_size);
  return "ties with it and comes first";
}

// The loser has just matched.
static const char *defeat_reason(Query *query, const Outcome *winner, const Pattern *loser) {
  if (loser->expansion)
    return winner->pattern->expansion ? "is an expansion of better rank" : "is no expansion";
  if (!has_contests(query->matcher))
    return rank_reason(query->arena, winner->pattern, loser);
  return score_reason(query, winner->score, query_score(query));
}

const char *defeat_text(const Query *query, bool is_certain, const char *winner_text,
                        const Pattern *winner, const char *reason) {
  return arena_format(query->arena, "it %s, but loses to %s  [%s],\n      which %s",
                      is_certain ? "matches" : "may match", winner_text,
                      short_place(query->matcher->session, winner->record), reason);
}

// The pattern has just matched. Returns the text of its defeat.
static const char *describe_defeat(Explainer *explainer, const Pattern *pattern) {
  Query *const query = &explainer->query;
  const uint32_t first = explainer->preconditions.count;
  gather_preconditions(explainer, pattern);
  const Outcome *const winner = find_subsuming(explainer, first);
  const bool is_certain = explainer->preconditions.count == first;
  explainer->preconditions.count = first;
  if (!winner)
    return "it matches only where an outcome above does";
  return defeat_text(query, is_certain, winner->instructions, winner->pattern,
                     defeat_reason(query, winner, pattern));
}

bool is_selected(const Explainer *explainer, const Outcome *outcome) {
  return outcome->first_precondition == outcome->end_precondition &&
         outcome == explainer->outcomes.items;
}

static bool is_off(const Explainer *explainer, const Pattern *pattern) {
  return !requirements_may_hold(&explainer->settings, pattern->requirements);
}

Judgement judge_root(Explainer *explainer, const Pattern *pattern, const QueryNode *node) {
  return (Judgement){pattern, describe_root(&explainer->query, pattern, node),
                     WRONG_ROOT + is_off(explainer, pattern)};
}

Judgement judge_mismatch(Explainer *explainer, const Pattern *pattern, const QueryNode *node) {
  Query *const query = &explainer->query;
  return (Judgement){pattern, describe_mismatch(query, pattern, query->mismatch),
                     DISTANCE_OF_MISMATCH + 2 * mismatch_distance(query, pattern->source, node) +
                         is_off(explainer, pattern)};
}

static Judgement judge_untried(Explainer *explainer, const Pattern *rule) {
  return (Judgement){rule,
                     arena_format(explainer->query.arena,
                                  "it was never tried here: no candidate got as far as %s",
                                  rule->result->term->name),
                     WRONG_ROOT};
}

static Judgement judge(Explainer *explainer, const Pattern *pattern, QueryNode *node) {
  Query *const query = &explainer->query;
  if (pattern_goal(pattern))
    return judge_untried(explainer, pattern);
  const Outcome *const outcome = outcome_of(explainer, pattern);
  if (outcome)
    return (Judgement){pattern,
                       is_selected(explainer, outcome) ? "it is selected"
                                                       : "it is one of the outcomes above",
                       DISTANCE_OF_WINNER};
  if (!has_root(query, pattern, node))
    return judge_root(explainer, pattern, node);
  if (!query_try(query, pattern, node, NULL))
    return judge_mismatch(explainer, pattern, node);
  return is_off(explainer, pattern)
             ? (Judgement){pattern, NULL, DISTANCE_OF_LACKING}
             : (Judgement){pattern, describe_defeat(explainer, pattern), DISTANCE_OF_LOSER};
}

void add_verdict(Judgements *judgements, IntMap *places, Judgement judgement) {
  const uint32_t known = int_map_get(places, record_id(judgement.pattern->record));
  if (!known) {
    VEC_PUSH(judgements, judgement);
    int_map_put(places, record_id(judgement.pattern->record), judgements->count);
  } else if (judgement.distance < judgements->items[known - 1].distance) {
    judgements->items[known - 1] = judgement;
  }
}

// Those with another root, and rules that were not tried, are told of only once.
static void judge_all(Explainer *explainer, QueryNode *node, bool is_first,
                      Judgements *judgements) {
  IntMap places = {0};
  VEC_EACH (pattern, &explainer->asked)
    if (!was_tried(explainer, *pattern) &&
        (is_first || has_root(&explainer->query, *pattern, node)))
      add_verdict(judgements, &places, judge(explainer, *pattern, node));
  int_map_free(&places);
  judge_rules(explainer, judgements);
}

static int compare_verdicts(const void *left, const void *right) {
  const Judgement *const a = left, *const b = right;
  if (a->distance != b->distance)
    return a->distance < b->distance ? -1 : 1;
  if (a->pattern != b->pattern)
    return a->pattern < b->pattern ? -1 : 1;
  return (a->subgoal > b->subgoal) - (a->subgoal < b->subgoal);
}

void write_nearest(Explainer *explainer, Judgements *judgements, uint32_t room) {
  if (judgements->count)
    qsort(judgements->items, judgements->count, sizeof(Judgement), compare_verdicts);
  const uint32_t shown = count_shown(explainer, judgements->count, room);
  for (uint32_t i = 0; i < shown; i++)
    write_candidate(explainer, judgements->items[i], true);
  if (shown < judgements->count)
    buffer_format(explainer->out, "    and %u more, none of them nearer\n",
                  judgements->count - shown);
}

void write_verdicts(Explainer *explainer, QueryNode *node) {
  const bool is_first = node == explainer->wanted.items[0];
  Session *const session = explainer->query.matcher->session;
  Judgements judgements = {0};
  judge_all(explainer, node, is_first, &judgements);
  if (judgements.count || (is_first && explainer->asked_dropped.count))
    buffer_text(explainer->out, "  asked about:\n");
  write_nearest(explainer, &judgements, MOST_VERDICTS);
  if (is_first)
    VEC_EACH (dropped, &explainer->asked_dropped)
      buffer_format(explainer->out, "    the definition at %s\n      it gives no pattern: %s\n",
                    short_place(session, dropped->record), dropped->reason);
  VEC_FREE(&judgements);
}

bool is_picked(const Explainer *explainer, const Pattern *pattern) {
  VEC_EACH (asked, &explainer->asked)
    if (*asked == pattern)
      return true;
  return false;
}

void pick_asked(Explainer *explainer, const PatternSet *set, const char *text) {
  Filter *const filter = filter_create(set->target->records, text);
  VEC_EACH (pattern, &set->patterns)
    if (filter_picks_pattern(filter, pattern))
      VEC_PUSH(&explainer->asked, pattern);
  VEC_EACH (dropped, &set->dropped)
    if (filter_picks_definition(filter, dropped->record))
      VEC_PUSH(&explainer->asked_dropped, *dropped);
  filter_report_idle_terms(filter);
  filter_destroy(filter);
}
