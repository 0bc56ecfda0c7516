// Tries an expression's candidates in order, as a selector would, and tells what became of each.
#include "emit/isel/explain/explainer.h"
#include "emit/isel/explain/llvm/dump.h"
#include "emit/isel/explain/llvm/node_names.h"
#include "emit/isel/explain/llvm/respell.h"
#include "patterns/subtarget/overrides.h"
#include "support/source/diagnostics.h"

static const char *assumption_text(const Query *query, const Assumption *assumed) {
  const QueryNode *const node = assumed->node;
  if (!assumed->hook)
    return arena_format(query->arena, "%s is %s", node->text, assumed->value);
  return arena_format(query->arena, "%s accepts %s%s", code_name(query, assumed->def),
                      node == query->root && node->operand_count ? "it" : node->text,
                      assumed->is_undefined ? " (undefined behaviour)" : "");
}

static const Assumption *first_doubt(const Query *query) {
  VEC_EACH (assumed, &query->assumptions)
    if (!assumed->rule)
      return assumed;
  return NULL;
}

// Without a mismatch, the pattern lacks a feature.
static void reject(Explainer *explainer, const Pattern *pattern, const QueryNode *node,
                   bool has_mismatch) {
  const Query *const query = &explainer->query;
  const Assumption *const doubt = has_mismatch ? NULL : first_doubt(query);
  const Rejection rejection = {
      pattern, has_mismatch ? query->mismatch : (DfMismatch){DF_MISMATCH_FEATURE, NULL, 0},
      doubt ? assumption_text(query, doubt) : NULL,
      has_mismatch ? 2 + mismatch_distance(query, pattern->source, node) : doubt != NULL,
      count_lacking_features(&explainer->settings, pattern->requirements)};
  const uint32_t known = int_map_get(&explainer->rejection_of, record_id(pattern->record));
  if (!known) {
    VEC_PUSH(&explainer->rejections, rejection);
    int_map_put(&explainer->rejection_of, record_id(pattern->record), explainer->rejections.count);
  } else if (is_nearer(&rejection, &explainer->rejections.items[known - 1])) {
    explainer->rejections.items[known - 1] = rejection;
  }
}

// Each trial makes its assumed nodes anew, so those are told apart by their text.
static void add_code_preconditions(Explainer *explainer) {
  const Query *const query = &explainer->query;
  Symbols *const symbols = &query->matcher->session->symbols;
  VEC_EACH (assumed, &query->assumptions) {
    if (assumed->rule)
      continue;
    const QueryNode *const node = assumed->node;
    const char *const text = assumption_text(query, assumed);
    const uint64_t key = !assumed->hook ? key_pair(UINT32_MAX - 1, symbol_of(symbols, text))
                         : query_is_assumed(query, node)
                             ? key_pair(assumed->hook, 2 * symbol_of(symbols, node->text))
                             : key_pair(assumed->hook, 2 * node->place + 1);
    VEC_PUSH(&explainer->preconditions, (Precondition){key, text});
  }
}

const Outcome *find_subsuming(const Explainer *explainer, uint32_t first) {
  const Preconditions *const preconditions = &explainer->preconditions;
  VEC_EACH (earlier, &explainer->outcomes) {
    uint32_t at = earlier->first_precondition;
    while (
        at < earlier->end_precondition &&
        has_precondition(preconditions, first, preconditions->count, preconditions->items[at].key))
      at++;
    if (at == earlier->end_precondition)
      return earlier;
  }
  return NULL;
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

void gather_preconditions(Explainer *explainer, const Pattern *pattern) {
  const uint32_t first = explainer->preconditions.count;
  add_open_features(&explainer->settings, pattern->requirements, &explainer->preconditions);
  VEC_EACH (assumed, &explainer->query.assumptions)
    if (assumed->rule)
      add_open_features(&explainer->settings, assumed->rule->requirements,
                        &explainer->preconditions);
  drop_implied_preconditions(explainer, first);
  add_code_preconditions(explainer);
}

bool is_unconditional(Explainer *explainer, const Pattern *pattern) {
  const uint32_t first = explainer->preconditions.count;
  gather_preconditions(explainer, pattern);
  const bool has_none = explainer->preconditions.count == first;
  explainer->preconditions.count = first;
  return has_none;
}

// Puts the node on the list of those to explain, once.
static void want_explanation(Explainer *explainer, QueryNode *node) {
  if (node->is_wanted || !node->place)
    return;
  if (node->tree || node->expansion)
    VEC_EACH (known, &explainer->wanted)
      if ((*known)->tree == node->tree &&
          node_type(&explainer->query, *known, 0) == node_type(&explainer->query, node, 0) &&
          strcmp((*known)->text, node->text) == 0) {
        stand_in_for(*known, node);
        return;
      }
  node->is_wanted = true;
  VEC_PUSH(&explainer->wanted, node);
}

static void accept(Explainer *explainer, const Pattern *pattern, uint32_t first_precondition) {
  Query *const query = &explainer->query;
  explainer->is_decided = explainer->preconditions.count == first_precondition;
  Outcome outcome = {pattern,
                     NULL,
                     first_precondition,
                     explainer->preconditions.count,
                     describe_derivation(query),
                     has_contests(query->matcher) ? query_score(query) : (Score){0},
                     query_keep_assumptions(query)};
  outcome.instructions = query_rewrite(query);
  if (pattern->expansion)
    outcome.derivation =
        arena_format(query->arena, "%s%s", query_adopt_new_nodes(query), outcome.derivation);
  VEC_PUSH(&explainer->outcomes, outcome);
  VEC_EACH (input, &query->inputs)
    want_explanation(explainer, *input);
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
      refusals[count++] = (Refusal){assumed->hook, assumed->node, NULL, query->refusals};
  for (uint32_t i = 0; i < count; i++)
    try_candidate(explainer, pattern, node, &refusals[i]);
}

static void try_candidate(Explainer *explainer, const Pattern *pattern, QueryNode *node,
                          const Refusal *refusals) {
  if (!query_try(&explainer->query, pattern, node, refusals)) {
    if (!refusals)
      reject(explainer, pattern, node, true);
    return;
  }
  if (!requirements_may_hold(&explainer->settings, pattern->requirements)) {
    reject(explainer, pattern, node, false);
    return;
  }
  const uint32_t first_precondition = explainer->preconditions.count;
  gather_preconditions(explainer, pattern);
  const bool is_new = !find_subsuming(explainer, first_precondition);
  if (is_new)
    accept(explainer, pattern, first_precondition);
  else
    explainer->preconditions.count = first_precondition;
  if ((is_new || !refusals) && !explainer->trials.count) // which has them all
    try_other_permutations(explainer, node);
}

static const uint32_t *candidates_for(Explainer *explainer, const QueryNode *node) {
  const Patterns *const patterns = &explainer->query.matcher->set->patterns;
  const uint64_t key = key_pair(node->opcode, node->intrinsic ? record_id(node->intrinsic) + 1 : 0);
  if (!int_map_get(&explainer->candidates_of, key)) {
    int_map_put(&explainer->candidates_of, key, explainer->candidates.count + 1);
    for (uint32_t rank = 0; rank < patterns->count; rank++)
      if (has_root(&explainer->query, &patterns->items[rank], node))
        VEC_PUSH(&explainer->candidates, rank);
    VEC_PUSH(&explainer->candidates, NO_RANK);
  }
  return &explainer->candidates.items[int_map_get(&explainer->candidates_of, key) - 1];
}

static void try_candidates(Explainer *explainer, QueryNode *node) {
  const Pattern *const patterns = explainer->query.matcher->set->patterns.items;
  const uint32_t *rank = candidates_for(explainer, node);
  if (has_contests(explainer->query.matcher)) {
    order_trials(explainer, rank, node);
    for (uint32_t i = 0; i < explainer->trials.count && !explainer->is_decided; i++)
      try_candidate(explainer, explainer->trials.items[i].pattern, node,
                    explainer->trials.items[i].refusals);
    while (*rank != NO_RANK && !patterns[*rank].expansion)
      rank++;
  }
  for (; *rank != NO_RANK && !explainer->is_decided; rank++)
    if (!is_spent(node, &patterns[*rank]))
      try_candidate(explainer, &patterns[*rank], node, NULL);
}

static void explain_node(Explainer *explainer, QueryNode *node, bool is_root) {
  explainer->rejections.count = explainer->outcomes.count = explainer->preconditions.count = 0;
  explainer->trials.count = explainer->query.subgoals.count = 0;
  explainer->is_decided = false;
  int_map_free(&explainer->rejection_of);
  try_candidates(explainer, node);
  gather_subgoals(explainer);
  if (!explainer->query.matcher->session->error_count)
    write_explanation(explainer, node, is_root);
  if (explainer->outcomes.count == 1) // otherwise the graph must serve for them all
    query_move_uses(&explainer->query, node);
}

// The first typing of the expression that the features allow. If the hardware mode makes a
// difference to its types, that mode is chosen.
static const Tree *choose_typing(Explainer *explainer, const Patterns *typings) {
  const Pattern *chosen = NULL;
  bool is_alike_in_other_mode = false;
  VEC_EACH (typing, typings)
    if (requirements_may_hold(&explainer->settings, typing->requirements)) {
      is_alike_in_other_mode |= chosen && chosen->source == typing->source;
      chosen = chosen ? chosen : typing;
    }
  if (!chosen)
    return NULL;
  add_open_features(&explainer->settings, chosen->requirements, &explainer->preconditions);
  if (explainer->preconditions.count && !is_alike_in_other_mode) {
    set_mode(&explainer->settings, chosen->requirements);
    buffer_format(explainer->out, "in the hardware mode %s\n\n",
                  chosen->requirements->mode ? chosen->requirements->mode->name : "DefaultMode");
  }
  return chosen->source;
}

// Returns null after reporting an error.
static Source *add_source(Session *session, const char *text) {
  const char *problem = NULL;
  Source *const source =
      sources_add_text(&session->sources, "--explain", text, strlen(text), &problem);
  if (!source)
    report_error(session, NO_LOCATION, "--explain: %s", problem);
  return source;
}

static const Tree *read_expression(Explainer *explainer, Source *written) {
  PatternSet *const set = explainer->query.matcher->set;
  Session *const session = records_session(set->target->records);
  Buffer text = {0};
  Source *const source = !respell_expression(&explainer->query, written, &text) ? NULL
                         : strcmp(buffer_string(&text), written->text) == 0
                             ? written
                             : add_source(session, buffer_string(&text));
  buffer_free(&text);
  const Init dag = source ? records_evaluate(explainer->options->records, source) : NO_INIT;
  if (dag && init_kind(set->target->records, dag) != INIT_DAG)
    report_error(session, source->start, "expected a dag, such as (add i32:$a, 1)");
  Patterns typings = {0};
  const Tree *tree = NULL;
  if (source && !session->error_count && patterns_parse_source(set, dag, source->start, &typings)) {
    tree = choose_typing(explainer, &typings);
    if (!tree)
      report_error(session, source->start,
                   "these types need a hardware mode that the features rule out");
  }
  VEC_FREE(&typings);
  return tree;
}

static void explain_intrinsic(Explainer *explainer, const Dump *dump) {
  const Query *const query = &explainer->query;
  const Record *const def =
      intrinsic_named(query->matcher->set->target, dump->intrinsic, query->arena);
  if (def)
    write_intrinsic_patterns(explainer, def, dump->intrinsic);
  else
    report(query->matcher->session, SEVERITY_ERROR, dump->intrinsic_range,
           "the description has no intrinsic %s", dump->intrinsic);
}

// Puts the roots of an expression or of a dump on the list of nodes to explain.
static void read_question(Explainer *explainer, Source *source) {
  Query *const query = &explainer->query;
  QueryNodes roots = {0};
  Dump dump = {0};
  if (!looks_like_dump(source->text)) {
    const Tree *const tree = read_expression(explainer, source);
    if (tree)
      VEC_PUSH(&roots, query_add_expression(query, tree));
  } else if (read_dump(query->matcher->session, source, &dump)) {
    if (dump.intrinsic)
      explain_intrinsic(explainer, &dump);
    else
      query_add_dump(query, &dump, &roots);
  }
  VEC_EACH (root, &roots)
    want_explanation(explainer, *root);
  VEC_FREE(&roots);
  VEC_FREE(&dump.nodes);
}

void explain(PatternSet *set, const char *expression, const ExplainOptions *options, Buffer *out) {
  Matcher *const matcher = matcher_create(set);
  const Adviser adviser = {set->meanings,
                           options->choice,
                           options->cpu,
                           {options->attributes.items, options->attributes.count}};
  Explainer explainer = {
      .settings = {&matcher->numbering, adviser}, .options = options, .out = out};
  explainer.query = query_start(matcher, &explainer.settings);
  VEC_EACH (word, &options->features)
    override_by_name(set->target, &explainer.settings.by_condition, *word);
  if (options->only)
    pick_asked(&explainer, set, options->only);
  Source *const source = add_source(matcher->session, expression);
  if (source)
    read_question(&explainer, source);
  const uint32_t root_count = explainer.wanted.count;
  for (uint32_t i = 0; i < explainer.wanted.count && !matcher->session->error_count; i++) {
    buffer_text(out, i ? "\n" : "");
    explain_node(&explainer, explainer.wanted.items[i], i < root_count);
  }
  if (!matcher->session->error_count)
    write_absent_nodes(&explainer);
  query_free(&explainer.query);
  int_map_free(&explainer.settings.by_condition);
  int_map_free(&explainer.rejection_of);
  VEC_FREE(&explainer.wanted);
  VEC_FREE(&explainer.candidates);
  int_map_free(&explainer.candidates_of);
  VEC_FREE(&explainer.asked);
  VEC_FREE(&explainer.asked_dropped);
  VEC_FREE(&explainer.rejections);
  VEC_FREE(&explainer.outcomes);
  VEC_FREE(&explainer.trials);
  VEC_FREE(&explainer.subgoals);
  VEC_FREE(&explainer.preconditions);
  matcher_destroy(matcher);
}
