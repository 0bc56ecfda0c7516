// What became of rules. A selector keeps only the best for each subgoal, so this tries them again.
#include "emit/isel/explain/explainer.h"

enum { RULES_AT_ROOT = 3 };

// Each trial makes its assumed nodes anew, so nodes are told apart by their text.
static bool reads_alike(const Query *query, const QueryNode *one, const QueryNode *other) {
  return node_type(query, one, 0) == node_type(query, other, 0) && !strcmp(one->text, other->text);
}

static void add_subgoal(Explainer *explainer, const Subgoal *subgoal) {
  VEC_EACH (known, &explainer->subgoals)
    if (known->goal == subgoal->goal &&
        reads_alike(&explainer->query, known->value.node, subgoal->value.node)) {
      known->is_pure &= subgoal->is_pure;
      return;
    }
  VEC_PUSH(&explainer->subgoals, *subgoal);
}

void gather_subgoals(Explainer *explainer) {
  explainer->subgoals.count = 0;
  VEC_EACH (subgoal, &explainer->query.subgoals)
    add_subgoal(explainer, subgoal);
}

static bool serves(const Query *query, const Pattern *rule, const Subgoal *subgoal) {
  return pattern_goal(rule) && goal_number(query->matcher, pattern_goal(rule)) == subgoal->goal;
}

// The best rule if all open code says yes. It has no pattern if none applies.
static Trial best_rule(Explainer *explainer, const Subgoal *subgoal) {
  Query *const query = &explainer->query;
  Trial best = {0};
  VEC_EACH (rule, &query->matcher->set->patterns) {
    if (!serves(query, rule, subgoal) ||
        !requirements_may_hold(&explainer->settings, rule->requirements) ||
        !query_try_rule(query, rule, subgoal))
      continue;
    const Score score = query_score(query);
    if (!best.pattern || compare_scores(score, best.score) < 0)
      best = (Trial){rule, .matches = true, .score = score};
  }
  return best;
}

static const Outcome *outcome_using(const Explainer *explainer, const Pattern *rule,
                                    const QueryNode *value) {
  VEC_EACH (outcome, &explainer->outcomes)
    VEC_EACH (used, &outcome->assumptions)
      if (used->rule == rule && reads_alike(&explainer->query, used->node, value))
        return outcome;
  return NULL;
}

// The rule has just matched.
static const char *describe_loss(Explainer *explainer, const Pattern *rule, const Subgoal *subgoal,
                                 const Trial *best) {
  Query *const query = &explainer->query;
  const char *const reason = score_reason(query, best->score, query_score(query));
  const bool is_certain = is_unconditional(explainer, rule);
  query_try_rule(query, best->pattern, subgoal);
  Buffer source = {0};
  tree_print_plain(query->matcher->set, best->pattern->source, &source);
  const char *const text =
      defeat_text(query, is_certain, buffer_string(&source), best->pattern, reason);
  buffer_free(&source);
  return is_unconditional(explainer, best->pattern)
             ? text
             : arena_format(query->arena, "%s, where it applies", text);
}

static Judgement judge_rule(Explainer *explainer, const Pattern *rule, const Subgoal *subgoal,
                            const Trial *best) {
  Query *const query = &explainer->query;
  const QueryNode *const value = subgoal->value.node;
  const Outcome *const outcome = outcome_using(explainer, rule, value);
  if (outcome)
    return (Judgement){
        rule, is_selected(explainer, outcome) ? "it is selected" : "an outcome above uses it",
        DISTANCE_OF_WINNER};
  if (rule == best->pattern)
    return (Judgement){rule, "it is the best rule there, but no outcome uses it",
                       DISTANCE_OF_UNUSED};
  if (!may_start_at(query, rule, value))
    return judge_root(explainer, rule, value);
  if (!query_try_rule(query, rule, subgoal)) {
    Judgement judgement = judge_mismatch(explainer, rule, value);
    if (subgoal->is_pure && query->mismatch.reason == DF_MISMATCH_SHARED)
      judgement.text = "it has a side effect, which its user cannot fold here";
    return judgement;
  }
  return best->pattern && requirements_may_hold(&explainer->settings, rule->requirements)
             ? (Judgement){rule, describe_loss(explainer, rule, subgoal, best), DISTANCE_OF_LOSER}
             : (Judgement){rule, NULL, DISTANCE_OF_LACKING};
}

static void judge_subgoal(Explainer *explainer, const Subgoal *subgoal, Judgements *judgements) {
  Query *const query = &explainer->query;
  const Trial best = best_rule(explainer, subgoal);
  IntMap places = {0};
  VEC_EACH (rule, &query->matcher->set->patterns)
    if (serves(query, rule, subgoal) && (!explainer->options->only || is_picked(explainer, rule))) {
      Judgement judgement = judge_rule(explainer, rule, subgoal, &best);
      judgement.subgoal = subgoal;
      add_verdict(judgements, &places, judgement);
    }
  int_map_free(&places);
}

void judge_rules(Explainer *explainer, Judgements *judgements) {
  VEC_EACH (subgoal, &explainer->subgoals)
    judge_subgoal(explainer, subgoal, judgements);
}

bool was_tried(const Explainer *explainer, const Pattern *rule) {
  VEC_EACH (subgoal, &explainer->subgoals)
    if (serves(&explainer->query, rule, subgoal))
      return true;
  return false;
}

// A chain rule is tried on every value, so that it loses is seldom news.
static bool is_passed_over(const Explainer *explainer, const Judgement *judgement) {
  if (judgement->distance < DISTANCE_OF_LOSER || judgement->distance >= WRONG_ROOT)
    return false;
  return explainer->options->shows_all || judgement->pattern->source->term->kind == TERM_NODE;
}

void write_passed_rules(Explainer *explainer, bool is_root) {
  Judgements all = {0}, passed = {0};
  judge_rules(explainer, &all);
  VEC_EACH (judgement, &all)
    if (is_passed_over(explainer, judgement))
      VEC_PUSH(&passed, *judgement);
  const uint32_t room = is_root || !explainer->outcomes.count ? RULES_AT_ROOT : 0;
  if (count_shown(explainer, passed.count, room)) {
    buffer_text(explainer->out, "  rules passed over, nearest first:\n");
    write_nearest(explainer, &passed, room);
  } else if (passed.count) {
    buffer_format(explainer->out, "  passed over %u rules\n", passed.count);
  }
  VEC_FREE(&all);
  VEC_FREE(&passed);
}
