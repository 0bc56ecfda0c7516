// Tries an expression's candidates in order, as a selector would, and tells what became of each.
#include "emit/isel/feature_choices.h"
#include "emit/isel/misses.h"
#include "emit/isel/reports.h"
#include "support/diagnostics.h"

// What fits on a screen.
enum {
  SHOWN_OUTCOMES = 5,
  SHOWN_AT_ROOT = 4,
  SHOWN_BELOW = 1,
  SHOWN_MISSES = 3,
  WIDEST_PATTERN = 160
};

typedef struct Rejection {
  const Pattern *pattern;
  DfMiss miss;
  const char *fault; // of its features, if the graph matched
  uint32_t distance;
} Rejection;

typedef struct Outcome {
  const Pattern *pattern;
  const char *instructions;
  uint32_t first_need, end_need;
} Outcome;

typedef struct Explainer {
  Query query;
  FeatureChoices choices;
  const ExplainOptions *options;
  Buffer *out;
  QueryNodes wanted;
  // About the current node.
  VEC(Rejection) rejections;
  IntMap rejection_of; // by record: its variants and modes count as one
  VEC(Outcome) outcomes;
  Needs needs;
  bool is_decided;
  uint32_t unshown_outcomes;
} Explainer;

// FILE:LINE, without the folders.
static const char *short_place(Session *session, const Record *def) {
  const Position position = sources_position(&session->sources, record_location(def));
  const char *const slash = strrchr(position.source->path, '/');
  return arena_format(&session->arena, "%s:%u", slash ? slash + 1 : position.source->path,
                      position.line);
}

static void reject(Explainer *explainer, const Pattern *pattern, const QueryNode *node,
                   const char *fault) {
  const Query *const query = &explainer->query;
  const Rejection rejection = {pattern, fault ? (DfMiss){DF_MISS_FEATURE, NULL, 0} : query->miss,
                               fault, fault ? 0 : 1 + miss_distance(query, pattern->source, node)};
  const uint32_t known = int_map_get(&explainer->rejection_of, record_id(pattern->record));
  if (!known) {
    VEC_PUSH(&explainer->rejections, rejection);
    int_map_put(&explainer->rejection_of, record_id(pattern->record), explainer->rejections.count);
  } else if (rejection.distance < explainer->rejections.items[known - 1].distance) {
    explainer->rejections.items[known - 1] = rejection;
  }
}

static void add_code_needs(Explainer *explainer) {
  const Query *const query = &explainer->query;
  const Target *const target = &query->matcher->set->target;
  VEC_EACH (assumed, &query->assumptions) {
    const Record *const def = query->matcher->numbering.hooks.items[assumed->hook - 1].record;
    const char *const text =
        arena_format(query->arena, "the %s %s %s accepts %s", target->is_on_prelude ? "C" : "C++",
                     record_is_anonymous(def) ? "at" : "of",
                     record_is_anonymous(def) ? short_place(query->matcher->session, def)
                                              : record_name(target->records, def),
                     assumed->node->text);
    uint32_t place = 0;
    while (query->nodes.items[place] != assumed->node)
      place++;
    VEC_PUSH(&explainer->needs, (Need){key_pair(assumed->hook, place), text});
  }
}

static bool has_need(const Needs *needs, uint32_t first, uint32_t end, uint64_t key) {
  while (first < end && needs->items[first].key != key)
    first++;
  return first < end;
}

// Whether an earlier outcome holds whenever the needs from `first` on do.
static bool is_forestalled(const Explainer *explainer, uint32_t first) {
  const Needs *const needs = &explainer->needs;
  VEC_EACH (earlier, &explainer->outcomes) {
    uint32_t at = earlier->first_need;
    while (at < earlier->end_need && has_need(needs, first, needs->count, needs->items[at].key))
      at++;
    if (at == earlier->end_need)
      return true;
  }
  return false;
}

static void want(Explainer *explainer, QueryNode *node) {
  if (!node->is_wanted && node->tree)
    VEC_PUSH(&explainer->wanted, node);
  node->is_wanted = true;
}

static void accept(Explainer *explainer, const Pattern *pattern, uint32_t first_need) {
  explainer->is_decided = explainer->needs.count == first_need;
  const bool is_shown = explainer->is_decided || explainer->options->shows_all ||
                        explainer->outcomes.count < SHOWN_OUTCOMES;
  VEC_PUSH(&explainer->outcomes,
           (Outcome){pattern, is_shown ? query_rewrite(&explainer->query) : NULL, first_need,
                     explainer->needs.count});
  explainer->unshown_outcomes += !is_shown;
  VEC_EACH (input, &explainer->query.inputs)
    want(explainer, *input);
}

static void try_candidate(Explainer *explainer, const Pattern *pattern, QueryNode *node) {
  if (!query_try(&explainer->query, pattern, node)) {
    reject(explainer, pattern, node, NULL);
    return;
  }
  const uint32_t first_need = explainer->needs.count;
  const char *const fault =
      judge_requirements(&explainer->choices, pattern->requirements, &explainer->needs);
  add_code_needs(explainer);
  if (fault)
    reject(explainer, pattern, node, fault);
  if (fault || is_forestalled(explainer, first_need))
    explainer->needs.count = first_need;
  else
    accept(explainer, pattern, first_need);
}

static void try_candidates(Explainer *explainer, QueryNode *node) {
  const Matcher *const matcher = explainer->query.matcher;
  WordVec roots = {0};
  VEC_EACH (pattern, &matcher->set->patterns) {
    roots.count = 0;
    pattern_roots(matcher, pattern, &roots);
    VEC_EACH (root, &roots)
      if (*root == node->opcode && !explainer->is_decided &&
          (!tree_intrinsic(pattern->source) ||
           tree_intrinsic(pattern->source) == tree_intrinsic(node->tree)))
        try_candidate(explainer, pattern, node);
  }
  VEC_FREE(&roots);
}

static void write_outcome(Explainer *explainer, const Outcome *outcome) {
  const Needs *const needs = &explainer->needs;
  Buffer *const out = explainer->out;
  const bool is_first = outcome == explainer->outcomes.items;
  if (outcome->first_need == outcome->end_need)
    buffer_text(out, is_first ? "  selects " : "  otherwise\n    ");
  for (uint32_t at = outcome->first_need; at < outcome->end_need; at++)
    if (!has_need(needs, outcome->first_need, at, needs->items[at].key))
      buffer_format(out, "%s %s",
                    at > outcome->first_need ? " and"
                    : is_first               ? "  if"
                                             : "  else if",
                    needs->items[at].text);
  buffer_format(out, "%s%s  [%s]\n", outcome->first_need == outcome->end_need ? "" : "\n    ",
                outcome->instructions,
                short_place(explainer->query.matcher->session, outcome->pattern->record));
}

static void write_outcomes(Explainer *explainer) {
  bool has_told_of_more = false;
  VEC_EACH (outcome, &explainer->outcomes) {
    if (outcome->instructions)
      write_outcome(explainer, outcome);
    else if (!has_told_of_more)
      buffer_format(explainer->out, "  else %u more that rest on features or code\n",
                    explainer->unshown_outcomes);
    has_told_of_more |= !outcome->instructions;
  }
  if (!explainer->is_decided)
    buffer_text(explainer->out, explainer->outcomes.count ? "  otherwise no pattern matches\n"
                                                          : "  no pattern matches\n");
}

// The nearest first; else by rank.
static int compare_rejections(const void *left, const void *right) {
  const Rejection *const a = left, *const b = right;
  if (a->distance != b->distance)
    return a->distance < b->distance ? -1 : 1;
  return (a->pattern > b->pattern) - (a->pattern < b->pattern);
}

static void write_rejection(Explainer *explainer, const Rejection *rejection) {
  const Query *const query = &explainer->query;
  const Pattern *const pattern = rejection->pattern;
  Buffer source = {0};
  tree_print_plain(query->matcher->set, pattern->source, &source);
  const int width = explainer->options->shows_all ? INT32_MAX : WIDEST_PATTERN;
  const bool is_instruction = pattern->result->term->kind == TERM_INSTRUCTION;
  buffer_format(explainer->out, "    %.*s%s%s%s  [%s]\n      %s\n", width, buffer_string(&source),
                source.length > (size_t)width ? "..." : "", is_instruction ? " to " : "",
                is_instruction ? pattern->result->term->name : "",
                short_place(query->matcher->session, pattern->record),
                rejection->fault ? rejection->fault : describe_miss(query, rejection->miss));
  buffer_free(&source);
}

static void sum_up_rejections(Explainer *explainer, uint32_t first) {
  uint32_t counts[DF_MISS_ORDER + 1] = {0};
  for (uint32_t i = first; i < explainer->rejections.count; i++)
    counts[explainer->rejections.items[i].miss.reason]++;
  buffer_format(explainer->out, "    and %u more", explainer->rejections.count - first);
  const char *separator = ":";
  for (unsigned reason = 0; reason < COUNT_OF(counts); reason++)
    if (counts[reason]) {
      buffer_format(explainer->out, "%s %u on %s", separator, counts[reason],
                    df_reason_text((DfReason)reason));
      separator = ",";
    }
  buffer_char(explainer->out, '\n');
}

// A definition that gave an outcome was not passed over, though a variant of it may have been.
static void drop_winners(Explainer *explainer) {
  VEC_EACH (outcome, &explainer->outcomes) {
    const uint32_t place =
        int_map_get(&explainer->rejection_of, record_id(outcome->pattern->record));
    if (place)
      explainer->rejections.items[place - 1].pattern = NULL;
  }
  uint32_t kept = 0;
  VEC_EACH (rejection, &explainer->rejections)
    if (rejection->pattern &&
        (explainer->is_decided || !explainer->outcomes.count || rejection->fault ||
         rejection->pattern < VEC_LAST(&explainer->outcomes).pattern))
      explainer->rejections.items[kept++] = *rejection;
  explainer->rejections.count = kept;
}

static void write_rejections(Explainer *explainer, bool is_root) {
  drop_winners(explainer);
  const uint32_t count = explainer->rejections.count;
  if (!count)
    return;
  const uint32_t room = is_root                     ? SHOWN_AT_ROOT
                        : explainer->outcomes.count ? SHOWN_BELOW
                                                    : SHOWN_MISSES;
  const uint32_t shown = explainer->options->shows_all || count <= room + 1 ? count : room;
  qsort(explainer->rejections.items, count, sizeof(Rejection), compare_rejections);
  buffer_text(explainer->out, explainer->outcomes.count ? "  passed over, nearest first:\n"
                                                        : "  nearest misses:\n");
  for (uint32_t i = 0; i < shown; i++)
    write_rejection(explainer, &explainer->rejections.items[i]);
  if (shown < count)
    sum_up_rejections(explainer, shown);
}

static void explain_node(Explainer *explainer, QueryNode *node, bool is_root) {
  explainer->rejections.count = explainer->outcomes.count = explainer->needs.count = 0;
  explainer->is_decided = false;
  explainer->unshown_outcomes = 0;
  int_map_free(&explainer->rejection_of);
  try_candidates(explainer, node);
  if (explainer->query.matcher->session->error_count)
    return;
  const TypeId type = query_type(&explainer->query, node->tree, 0);
  buffer_format(explainer->out, "%s%s%s%s\n", is_root ? "" : "\n", node->text, type ? " : " : "",
                type ? explainer->query.matcher->set->target.types.items[type].name : "");
  write_outcomes(explainer);
  write_rejections(explainer, is_root);
}

// The first reading of the expression that the features allow. If the hardware mode makes a
// difference to its types, that mode is chosen.
static const Tree *choose_reading(Explainer *explainer, const Patterns *readings) {
  const Pattern *chosen = NULL;
  bool is_alike_in_other_mode = false;
  VEC_EACH (reading, readings)
    if (!judge_requirements(&explainer->choices, reading->requirements, &explainer->needs)) {
      is_alike_in_other_mode |= chosen && chosen->source == reading->source;
      chosen = chosen ? chosen : reading;
    }
  if (!chosen)
    return NULL;
  explainer->needs.count = 0;
  judge_requirements(&explainer->choices, chosen->requirements, &explainer->needs);
  if (explainer->needs.count && !is_alike_in_other_mode) {
    choose_mode(&explainer->choices, chosen->requirements);
    buffer_format(explainer->out, "in the hardware mode %s\n\n",
                  chosen->requirements->mode ? chosen->requirements->mode->name : "DefaultMode");
  }
  return chosen->source;
}

static const Tree *read_expression(Explainer *explainer, PatternSet *set, const char *expression) {
  Session *const session = records_session(set->target.records);
  const char *problem = NULL;
  Source *const source =
      sources_add_text(&session->sources, "--explain", expression, strlen(expression), &problem);
  if (!source)
    report_error(session, NO_LOCATION, "--explain: %s", problem);
  const Init dag = source ? records_evaluate(explainer->options->records, source) : NO_INIT;
  if (dag && init_kind(set->target.records, dag) != INIT_DAG)
    report_error(session, source->start, "expected a dag, such as (add i32:$a, 1)");
  Patterns readings = {0};
  const Tree *tree = NULL;
  if (source && !session->error_count &&
      patterns_parse_source(set, dag, source->start, &readings)) {
    tree = choose_reading(explainer, &readings);
    if (!tree)
      report_error(session, source->start,
                   "these types need a hardware mode that --features rules out");
  }
  VEC_FREE(&readings);
  return tree;
}

void explain(PatternSet *set, const char *expression, const ExplainOptions *options, Buffer *out) {
  Matcher *const matcher = matcher_create(set);
  Explainer explainer = {.choices = {&matcher->numbering, {0}}, .options = options, .out = out};
  VEC_EACH (word, &options->features)
    choose_feature(&explainer.choices, *word);
  const Tree *const source = read_expression(&explainer, set, expression);
  if (source)
    want(&explainer, query_start(&explainer.query, matcher, source));
  for (uint32_t i = 0; i < explainer.wanted.count; i++)
    explain_node(&explainer, explainer.wanted.items[i], i == 0);
  query_free(&explainer.query);
  int_map_free(&explainer.choices.settings);
  int_map_free(&explainer.rejection_of);
  VEC_FREE(&explainer.wanted);
  VEC_FREE(&explainer.rejections);
  VEC_FREE(&explainer.outcomes);
  VEC_FREE(&explainer.needs);
  matcher_destroy(matcher);
}
