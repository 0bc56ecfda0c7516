// Tries an expression's candidates in order, as a selector would, and tells what became of each.
#include "emit/isel/explainer.h"
#include "support/diagnostics.h"
#include "support/hash.h"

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

static void add_code_needs(Explainer *explainer, const QueryNode *root) {
  const Query *const query = &explainer->query;
  const Target *const target = &query->matcher->set->target;
  VEC_EACH (assumed, &query->assumptions) {
    const Record *const def = assumed->def;
    const char *const text =
        arena_format(query->arena, "the %s %s %s accepts %s", target->is_on_prelude ? "C" : "C++",
                     record_is_anonymous(def) ? "at" : "of",
                     record_is_anonymous(def) ? short_place(query->matcher->session, def)
                                              : record_name(target->records, def),
                     assumed->node == root && root->operand_count ? "it" : assumed->node->text);
    uint32_t place = 0;
    while (query->nodes.items[place] != assumed->node)
      place++;
    VEC_PUSH(&explainer->needs, (Need){key_pair(assumed->hook, place), text});
  }
  VEC_EACH (supposed, &query->suppositions) {
    const char *const text =
        arena_format(query->arena, "%s is %s", supposed->result, supposed->node->text);
    VEC_PUSH(&explainer->needs,
             (Need){key_pair(UINT32_MAX - 1, hash_bytes(text, strlen(text))), text});
  }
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

void want_explanation(Explainer *explainer, QueryNode *node) {
  if (!node->is_wanted && node->tree)
    VEC_PUSH(&explainer->wanted, node);
  node->is_wanted = true;
}

// Code weighs more than a feature, and a complex pattern, which could be looking for anything,
// most.
static void accept(Explainer *explainer, const Pattern *pattern, uint32_t first_need) {
  uint32_t doubt = explainer->needs.count - first_need;
  VEC_EACH (assumed, &explainer->query.assumptions)
    doubt += !assumed->is_complex ? 1 : assumed->node->opcode ? 2 : 3;
  explainer->is_decided = !doubt;
  VEC_PUSH(&explainer->outcomes,
           (Outcome){pattern, NULL, doubt, first_need, explainer->needs.count});
}

static void try_candidate(Explainer *explainer, const Pattern *pattern, QueryNode *node) {
  if (!query_try(&explainer->query, pattern, node)) {
    reject(explainer, pattern, node, NULL);
    return;
  }
  const uint32_t first_need = explainer->needs.count;
  const char *const fault =
      judge_requirements(&explainer->choices, pattern->requirements, &explainer->needs);
  add_code_needs(explainer, node);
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

static void explain_node(Explainer *explainer, QueryNode *node, bool is_root) {
  explainer->rejections.count = explainer->outcomes.count = explainer->needs.count = 0;
  explainer->is_decided = false;
  int_map_free(&explainer->rejection_of);
  try_candidates(explainer, node);
  if (!explainer->query.matcher->session->error_count)
    write_explanation(explainer, node, is_root);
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
    want_explanation(&explainer, query_start(&explainer.query, matcher, source));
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
