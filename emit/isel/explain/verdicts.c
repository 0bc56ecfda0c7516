// Answers --only: what became of the patterns that the user asks about.
#include "emit/isel/explain/explainer.h"
#include "emit/patterns/filter.h"

enum { MOST_VERDICTS = 12 };

// How far a pattern is from winning.
enum {
  DISTANCE_OF_LOSER = 1,
  DISTANCE_OF_LACKING = 2,
  DISTANCE_OF_MISMATCH = 3,
  WRONG_ROOT = 1000
};

typedef struct Verdict {
  const Pattern *pattern;
  const char *text; // null if only features stand in its way
  uint32_t distance;
} Verdict;

typedef VEC(Verdict) Verdicts;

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
  const Score own = query_score(query), best = winner->score;
  if (own.cost != best.cost)
    return own.is_covered ? arena_format(query->arena, "costs %lld against %lld",
                                         (long long)best.cost, (long long)own.cost)
                          : "leaves fewer nodes that no pattern covers";
  if (own.complexity != best.complexity)
    return arena_format(query->arena, "has complexity %lld against %lld",
                        (long long)best.complexity, (long long)own.complexity);
  return "ties with it and ranks higher";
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
  return arena_format(query->arena, "it %s, but loses to %s  [%s],\n      which %s",
                      is_certain ? "matches" : "may match", winner->instructions,
                      short_place(query->matcher->session, winner->pattern->record),
                      defeat_reason(query, winner, pattern));
}

static Verdict judge(Explainer *explainer, const Pattern *pattern, QueryNode *node) {
  Query *const query = &explainer->query;
  if (pattern_goal(pattern))
    return (Verdict){pattern, "it is a rule; an outcome lists those that it uses", WRONG_ROOT};
  const Outcome *const outcome = outcome_of(explainer, pattern);
  const bool is_certain = outcome && outcome->first_precondition == outcome->end_precondition &&
                          outcome == explainer->outcomes.items;
  if (outcome)
    return (Verdict){pattern, is_certain ? "it is selected" : "it is one of the outcomes above", 0};
  const bool is_off = !requirements_may_hold(&explainer->settings, pattern->requirements);
  if (!has_root(query, pattern, node))
    return (Verdict){pattern, describe_root(query, pattern, node), WRONG_ROOT + is_off};
  if (!query_try(query, pattern, node, NULL))
    return (Verdict){pattern, describe_mismatch(query, pattern, query->mismatch),
                     DISTANCE_OF_MISMATCH + 2 * mismatch_distance(query, pattern->source, node) +
                         is_off};
  return is_off ? (Verdict){pattern, NULL, DISTANCE_OF_LACKING}
                : (Verdict){pattern, describe_defeat(explainer, pattern), DISTANCE_OF_LOSER};
}

static int compare_verdicts(const void *left, const void *right) {
  const Verdict *const a = left, *const b = right;
  if (a->distance != b->distance)
    return a->distance < b->distance ? -1 : 1;
  return (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

// A definition's variants and modes count as one, and the nearest speaks for them. Those with
// another root are told of only once.
static void judge_all(Explainer *explainer, QueryNode *node, bool is_first, Verdicts *verdicts) {
  IntMap places = {0};
  VEC_EACH (pattern, &explainer->asked) {
    if (!is_first && !has_root(&explainer->query, *pattern, node))
      continue;
    const Verdict verdict = judge(explainer, *pattern, node);
    const uint32_t known = int_map_get(&places, record_id((*pattern)->record));
    if (!known) {
      VEC_PUSH(verdicts, verdict);
      int_map_put(&places, record_id((*pattern)->record), verdicts->count);
    } else if (verdict.distance < verdicts->items[known - 1].distance) {
      verdicts->items[known - 1] = verdict;
    }
  }
  int_map_free(&places);
}

void write_verdicts(Explainer *explainer, QueryNode *node) {
  const bool is_first = node == explainer->wanted.items[0];
  Session *const session = explainer->query.matcher->session;
  Verdicts verdicts = {0};
  judge_all(explainer, node, is_first, &verdicts);
  if (verdicts.count || (is_first && explainer->asked_dropped.count))
    buffer_text(explainer->out, "  asked about:\n");
  if (verdicts.count)
    qsort(verdicts.items, verdicts.count, sizeof(Verdict), compare_verdicts);
  const uint32_t shown = explainer->options->shows_all || verdicts.count <= MOST_VERDICTS + 1
                             ? verdicts.count
                             : MOST_VERDICTS;
  for (uint32_t i = 0; i < shown; i++)
    write_candidate(explainer, verdicts.items[i].pattern, verdicts.items[i].text, true);
  if (shown < verdicts.count)
    buffer_format(explainer->out, "    and %u more, none of them nearer\n", verdicts.count - shown);
  if (is_first)
    VEC_EACH (dropped, &explainer->asked_dropped)
      buffer_format(explainer->out, "    the definition at %s\n      it gives no pattern: %s\n",
                    short_place(session, dropped->record), dropped->reason);
  VEC_FREE(&verdicts);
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
