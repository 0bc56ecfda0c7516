// Tries an expression's candidates in order, as a selector would, and tells what became of each.
#include "emit/isel/explain/explainer.h"
#include "support/source/diagnostics.h"

static void reject(Explainer *explainer, const Pattern *pattern, const QueryNode *node,
                   const char *fault) {
  const Query *const query = &explainer->query;
  const Rejection rejection = {
      pattern, fault ? (DfMismatch){DF_MISMATCH_FEATURE, NULL, 0} : query->mismatch, fault,
      fault ? 0 : 1 + mismatch_distance(query, pattern->source, node)};
  const uint32_t known = int_map_get(&explainer->rejection_of, record_id(pattern->record));
  if (!known) {
    VEC_PUSH(&explainer->rejections, rejection);
    int_map_put(&explainer->rejection_of, record_id(pattern->record), explainer->rejections.count);
  } else if (rejection.distance < explainer->rejections.items[known - 1].distance) {
    explainer->rejections.items[known - 1] = rejection;
  }
}

static const char *assumption_text(const Query *query, const Assumption *assumed) {
  const Target *const target = query->matcher->set->target;
  const QueryNode *const node = assumed->node;
  if (!assumed->hook)
    return arena_format(query->arena, "%s is %s", node->text, assumed->value);
  const bool is_anonymous = record_is_anonymous(assumed->def);
  return arena_format(query->arena, "the %s %s %s accepts %s",
                      target->dialect->has_c_code ? "C" : "C++", is_anonymous ? "at" : "of",
                      is_anonymous ? short_place(query->matcher->session, assumed->def)
                                   : record_name(target->records, assumed->def),
                      node == query->root && node->operand_count ? "it" : node->text);
}

// Each trial makes its assumed nodes anew, so those are told apart by their text.
static void add_code_preconditions(Explainer *explainer) {
  const Query *const query = &explainer->query;
  Symbols *const symbols = &query->matcher->session->symbols;
  VEC_EACH (assumed, &query->assumptions) {
    const QueryNode *const node = assumed->node;
    const char *const text = assumption_text(query, assumed);
    const uint64_t key = !assumed->hook ? key_pair(UINT32_MAX - 1, symbol_of(symbols, text))
                         : query_is_assumed(query, node)
                             ? key_pair(assumed->hook, 2 * symbol_of(symbols, node->text))
                             : key_pair(assumed->hook, 2 * node->place + 1);
    VEC_PUSH(&explainer->preconditions, (Precondition){key, text});
  }
}

// Whether an earlier outcome holds whenever the needs from `first` on do.
static bool is_subsumed(const Explainer *explainer, uint32_t first) {
  const Preconditions *const preconditions = &explainer->preconditions;
  VEC_EACH (earlier, &explainer->outcomes) {
    uint32_t at = earlier->first_precondition;
    while (
        at < earlier->end_precondition &&
        has_precondition(preconditions, first, preconditions->count, preconditions->items[at].key))
      at++;
    if (at == earlier->end_precondition)
      return true;
  }
  return false;
}

// Past an outcome that needs just one feature, the opposite of that feature holds.
static void drop_implied_preconditions(Explainer *explainer, uint32_t first) {
  Preconditions *const preconditions = &explainer->preconditions;
  VEC_EACH (earlier, &explainer->outcomes) {
    if (earlier->end_precondition != earlier->first_precondition + 1)
      continue;
    const uint64_t implied =
        opposite_key(&explainer->settings, preconditions->items[earlier->first_precondition]);
    uint32_t kept = first;
    for (uint32_t at = first; at < preconditions->count; at++)
      if (preconditions->items[at].key != implied)
        preconditions->items[kept++] = preconditions->items[at];
    preconditions->count = kept;
  }
}

void want_explanation(Explainer *explainer, QueryNode *node) {
  VEC_EACH (known, &explainer->wanted)
    if ((*known)->tree == node->tree && strcmp((*known)->text, node->text) == 0)
      return;
  if (node->tree)
    VEC_PUSH(&explainer->wanted, node);
}

// Code weighs more than a feature, and a complex pattern, which could be looking for anything,
// most.
static void accept(Explainer *explainer, const Pattern *pattern, uint32_t first_precondition) {
  uint32_t uncertainty = explainer->preconditions.count - first_precondition;
  VEC_EACH (assumed, &explainer->query.assumptions)
    uncertainty += !assumed->hook ? 0 : !assumed->is_complex ? 1 : assumed->node->opcode ? 2 : 3;
  explainer->is_decided = !uncertainty;
  VEC_PUSH(&explainer->outcomes, (Outcome){pattern, explainer->query.refusals, NULL, uncertainty,
                                           first_precondition, explainer->preconditions.count});
}

static void try_candidate(Explainer *explainer, const Pattern *pattern, QueryNode *node,
                          const Refusal *refusals);

// Where both sides of a commutative node are constants, code that refuses one may take the other.
static void try_other_permutations(Explainer *explainer, QueryNode *node) {
  Query *const query = &explainer->query;
  const Pattern *const pattern = query->pattern;
  Refusal *const refusals = ARENA_ARRAY(query->arena, Refusal, query->assumptions.count);
  uint32_t count = 0;
  VEC_EACH (assumed, &query->assumptions)
    if (assumed->node->opcode == DF_IMM && !query_is_assumed(query, assumed->node))
      refusals[count++] = (Refusal){assumed->hook, assumed->node, query->refusals};
  for (uint32_t i = 0; i < count; i++)
    try_candidate(explainer, pattern, node, &refusals[i]);
}

static void try_candidate(Explainer *explainer, const Pattern *pattern, QueryNode *node,
                          const Refusal *refusals) {
  if (!query_try(&explainer->query, pattern, node, refusals)) {
    if (!refusals)
      reject(explainer, pattern, node, NULL);
    return;
  }
  const uint32_t first_precondition = explainer->preconditions.count;
  const char *const fault =
      judge_requirements(&explainer->settings, pattern->requirements, &explainer->preconditions);
  drop_implied_preconditions(explainer, first_precondition);
  add_code_preconditions(explainer);
  if (fault)
    reject(explainer, pattern, node, fault);
  const bool is_new = !fault && !is_subsumed(explainer, first_precondition);
  if (is_new)
    accept(explainer, pattern, first_precondition);
  else
    explainer->preconditions.count = first_precondition;
  if (is_new || (!fault && !refusals))
    try_other_permutations(explainer, node);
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
        try_candidate(explainer, pattern, node, NULL);
  }
  VEC_FREE(&roots);
}

static void explain_node(Explainer *explainer, QueryNode *node, bool is_root) {
  explainer->rejections.count = explainer->outcomes.count = explainer->preconditions.count = 0;
  explainer->is_decided = false;
  int_map_free(&explainer->rejection_of);
  try_candidates(explainer, node);
  if (!explainer->query.matcher->session->error_count)
    write_explanation(explainer, node, is_root);
}

// The first typing of the expression that the features allow. If the hardware mode makes a
// difference to its types, that mode is chosen.
static const Tree *choose_typing(Explainer *explainer, const Patterns *typings) {
  const Pattern *chosen = NULL;
  bool is_alike_in_other_mode = false;
  VEC_EACH (typing, typings)
    if (!judge_requirements(&explainer->settings, typing->requirements,
                            &explainer->preconditions)) {
      is_alike_in_other_mode |= chosen && chosen->source == typing->source;
      chosen = chosen ? chosen : typing;
    }
  if (!chosen)
    return NULL;
  explainer->preconditions.count = 0;
  judge_requirements(&explainer->settings, chosen->requirements, &explainer->preconditions);
  if (explainer->preconditions.count && !is_alike_in_other_mode) {
    set_mode(&explainer->settings, chosen->requirements);
    buffer_format(explainer->out, "in the hardware mode %s\n\n",
                  chosen->requirements->mode ? chosen->requirements->mode->name : "DefaultMode");
  }
  return chosen->source;
}

static const Tree *read_expression(Explainer *explainer, PatternSet *set, const char *expression) {
  Session *const session = records_session(set->target->records);
  const char *problem = NULL;
  Source *const source =
      sources_add_text(&session->sources, "--explain", expression, strlen(expression), &problem);
  if (!source)
    report_error(session, NO_LOCATION, "--explain: %s", problem);
  const Init dag = source ? records_evaluate(explainer->options->records, source) : NO_INIT;
  if (dag && init_kind(set->target->records, dag) != INIT_DAG)
    report_error(session, source->start, "expected a dag, such as (add i32:$a, 1)");
  Patterns typings = {0};
  const Tree *tree = NULL;
  if (source && !session->error_count && patterns_parse_source(set, dag, source->start, &typings)) {
    tree = choose_typing(explainer, &typings);
    if (!tree)
      report_error(session, source->start,
                   "these types need a hardware mode that --features rules out");
  }
  VEC_FREE(&typings);
  return tree;
}

void explain(PatternSet *set, const char *expression, const ExplainOptions *options, Buffer *out) {
  Matcher *const matcher = matcher_create(set);
  Explainer explainer = {.settings = {&matcher->numbering, {0}}, .options = options, .out = out};
  VEC_EACH (word, &options->features)
    set_feature(&explainer.settings, *word);
  const Tree *const source = read_expression(&explainer, set, expression);
  if (source)
    want_explanation(&explainer, query_start(&explainer.query, matcher, source));
  for (uint32_t i = 0; i < explainer.wanted.count; i++)
    explain_node(&explainer, explainer.wanted.items[i], i == 0);
  query_free(&explainer.query);
  int_map_free(&explainer.settings.by_condition);
  int_map_free(&explainer.rejection_of);
  VEC_FREE(&explainer.wanted);
  VEC_FREE(&explainer.rejections);
  VEC_FREE(&explainer.outcomes);
  VEC_FREE(&explainer.preconditions);
  matcher_destroy(matcher);
}
