// Writes what --explain has found out about a node: every outcome, and the nearest of the rest.
#include "emit/isel/explain/explainer.h"

enum { REJECTIONS_AT_ROOT = 4, NEAREST_MISMATCHES = 3 };
enum { WIDEST_PATTERN = 160, WIDEST_CONDITION = 100 };

static void write_condition(Explainer *explainer, const Outcome *outcome, bool is_first) {
  const Preconditions *const preconditions = &explainer->preconditions;
  Buffer *const out = explainer->out;
  buffer_text(out, is_first ? "  if" : "  else if");
  size_t column = strlen("  else if");
  for (uint32_t at = outcome->first_precondition; at < outcome->end_precondition; at++) {
    const Precondition *const precondition = &preconditions->items[at];
    if (has_precondition(preconditions, outcome->first_precondition, at, precondition->key))
      continue;
    const size_t width = strlen(" and ") + strlen(precondition->text);
    const bool wraps = at > outcome->first_precondition && column + width > WIDEST_CONDITION;
    buffer_format(out, "%s%s %s", wraps ? "\n     " : "",
                  at > outcome->first_precondition ? " and" : "", precondition->text);
    column = width + (wraps ? strlen("     ") : column);
  }
  buffer_text(out, "\n    ");
}

static void write_outcome(Explainer *explainer, const Outcome *outcome, bool is_first) {
  if (outcome->first_precondition == outcome->end_precondition)
    buffer_text(explainer->out, !is_first                     ? "  otherwise\n    "
                                : outcome->pattern->expansion ? "  "
                                                              : "  selects ");
  else
    write_condition(explainer, outcome, is_first);
  buffer_text(explainer->out, outcome->pattern->expansion ? "expands to " : "");
  buffer_format(explainer->out, "%s  [%s]\n%s", outcome->instructions,
                short_place(explainer->query.matcher->session, outcome->pattern->record),
                outcome->derivation);
}

// What would keep the node from staying unselected.
static void write_hints(Explainer *explainer) {
  IntMap told = {0};
  VEC_EACH (outcome, &explainer->outcomes)
    write_feature_hints(&explainer->settings, outcome->pattern->requirements, &told,
                        explainer->out);
  int_map_free(&told);
}

static void write_outcomes(Explainer *explainer, const QueryNode *node) {
  Buffer *const out = explainer->out;
  const uint32_t count = explainer->outcomes.count;
  VEC_EACH (outcome, &explainer->outcomes)
    write_outcome(explainer, outcome, outcome == explainer->outcomes.items);
  if (count && !explainer->is_decided)
    buffer_text(out, "  otherwise no pattern matches\n");
  else if (!count && explainer->rejections.count)
    buffer_text(out, "  no pattern matches\n");
  else if (node->foreign)
    buffer_format(out, "  %s\n", node->foreign);
  else if (!count)
    buffer_text(out, "  no pattern has this at its root\n");
}

// The nearest first; else by rank.
static int compare_rejections(const void *left, const void *right) {
  const Rejection *const a = left, *const b = right;
  if (is_nearer(a, b) || is_nearer(b, a))
    return is_nearer(a, b) ? -1 : 1;
  return (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

// What a match of it becomes, or null.
static const char *product_name(const Pattern *pattern) {
  const Term *const result = pattern->result->term;
  if (pattern->expansion)
    return "other nodes";
  return result->kind == TERM_INSTRUCTION || pattern_goal(pattern) ? result->name : NULL;
}

void write_candidate(Explainer *explainer, Judgement judgement, bool with_features) {
  const Query *const query = &explainer->query;
  const Pattern *const pattern = judgement.pattern;
  Buffer *const out = explainer->out;
  Buffer source = {0};
  tree_print_plain(query->matcher->set, pattern->source, &source);
  const int width = explainer->options->shows_all ? INT32_MAX : WIDEST_PATTERN;
  buffer_format(out, "    %.*s%s", width, buffer_string(&source),
                source.length > (size_t)width ? "..." : "");
  if (product_name(pattern))
    buffer_format(out, " to %s", product_name(pattern));
  if (judgement.subgoal)
    buffer_format(out, ", on %s", ((const QueryNode *)judgement.subgoal->value.node)->text);
  buffer_format(out, "  [%s]\n", short_place(query->matcher->session, pattern->record));
  if (judgement.text)
    buffer_format(out, "      %s\n", judgement.text);
  if (with_features)
    write_lacking_features(&explainer->settings, pattern->requirements, out);
  buffer_free(&source);
}

uint32_t count_shown(const Explainer *explainer, uint32_t count, uint32_t room) {
  return explainer->options->shows_all || count <= room + 1 ? count : room;
}

static void write_rejection(Explainer *explainer, const Rejection *rejection) {
  const bool is_feature = rejection->mismatch.reason == DF_MISMATCH_FEATURE;
  const char *const reason =
      is_feature ? NULL
                 : describe_mismatch(&explainer->query, rejection->pattern, rejection->mismatch);
  write_candidate(explainer, (Judgement){rejection->pattern, reason},
                  is_feature || !explainer->outcomes.count);
  if (rejection->doubt)
    buffer_format(explainer->out, "      and it matches only if %s\n", rejection->doubt);
}

static void sum_up_rejections(Explainer *explainer, uint32_t first) {
  uint32_t counts[DF_MISMATCH_ORDER + 1] = {0};
  for (uint32_t i = first; i < explainer->rejections.count; i++)
    counts[explainer->rejections.items[i].mismatch.reason]++;
  buffer_format(explainer->out, first ? "    and %u more" : "  passed over %u",
                explainer->rejections.count - first);
  const char *separator = ":";
  for (unsigned reason = 0; reason < COUNT_OF(counts); reason++)
    if (counts[reason]) {
      buffer_format(explainer->out, "%s %u on %s", separator, counts[reason],
                    df_reason_text((DfReason)reason));
      separator = ",";
    }
  buffer_char(explainer->out, '\n');
}

static void drop_rejection(Explainer *explainer, const Pattern *pattern) {
  const uint32_t place = int_map_get(&explainer->rejection_of, record_id(pattern->record));
  if (place)
    explainer->rejections.items[place - 1].pattern = NULL;
}

// A definition that matches was not passed over, though a variant of it may have been.
static void drop_winners(Explainer *explainer) {
  VEC_EACH (outcome, &explainer->outcomes)
    drop_rejection(explainer, outcome->pattern);
  VEC_EACH (trial, &explainer->trials)
    if (trial->matches)
      drop_rejection(explainer, trial->pattern);
  uint32_t kept = 0;
  VEC_EACH (rejection, &explainer->rejections)
    if (rejection->pattern)
      explainer->rejections.items[kept++] = *rejection;
  explainer->rejections.count = kept;
}

// Below the root they matter only if the node may stay unselected, and then one that
// wants another type of an operand is likely to be the one that was meant.
static uint32_t room_for_rejections(const Explainer *explainer, const QueryNode *node,
                                    bool is_root) {
  if (is_root || !explainer->outcomes.count)
    return is_root ? REJECTIONS_AT_ROOT : NEAREST_MISMATCHES;
  const DfMismatch nearest = explainer->rejections.items[0].mismatch;
  return !explainer->is_decided && nearest.reason == DF_MISMATCH_TYPE && nearest.node != node;
}

static void write_rejections(Explainer *explainer, const QueryNode *node, bool is_root) {
  drop_winners(explainer);
  const uint32_t count = explainer->rejections.count;
  if (!count)
    return;
  qsort(explainer->rejections.items, count, sizeof(Rejection), compare_rejections);
  const uint32_t shown =
      count_shown(explainer, count, room_for_rejections(explainer, node, is_root));
  if (shown)
    buffer_text(explainer->out, explainer->outcomes.count ? "  passed over, nearest first:\n"
                                                          : "  nearest misses:\n");
  for (uint32_t i = 0; i < shown; i++)
    write_rejection(explainer, &explainer->rejections.items[i]);
  if (shown < count)
    sum_up_rejections(explainer, shown);
}

void write_explanation(Explainer *explainer, QueryNode *node, bool is_root) {
  const TypeId type = node_type(&explainer->query, node, 0);
  buffer_format(explainer->out, "%s%s%s%s%s\n", node->text, node->definition ? " = " : "",
                node->definition ? node->definition : "", type ? " : " : "",
                type ? explainer->query.matcher->set->target->types.items[type].name : "");
  write_outcomes(explainer, node);
  write_rivals(explainer, node);
  if (is_root && !explainer->is_decided)
    write_hints(explainer);
  if (explainer->options->only) {
    write_verdicts(explainer, node);
    return;
  }
  write_rejections(explainer, node, is_root);
  write_passed_rules(explainer, is_root);
}

void write_absent_nodes(Explainer *explainer) {
  bool has_any = false;
  VEC_EACH (node, &explainer->query.nodes)
    if ((*node)->is_absent) {
      buffer_format(explainer->out, "%s %s",
                    has_any ? "," : "\nnot in the dump, and so taken for values in registers:",
                    (*node)->text);
      has_any = true;
    }
  buffer_text(explainer->out, has_any ? "\n" : "");
}
