// The engine itself, compiled with a query as its host.
#include "emit/isel/explain/query/query.h"
#include "patterns/rules/costs.h"

static unsigned host_opcode(void *host, DagfoldNode node) {
  (void)host;
  return ((QueryNode *)node)->opcode;
}

static unsigned host_type(void *host, DagfoldValue value) {
  return node_type(host, value.node, value.result);
}

static unsigned host_operand_count(void *host, DagfoldNode node) {
  (void)host;
  return ((QueryNode *)node)->operand_count;
}

static DagfoldValue host_operand(void *host, DagfoldNode node, unsigned index) {
  (void)host;
  return node_operand(node, index);
}

static int64_t host_constant(void *host, DagfoldNode node) {
  (void)host;
  return ((QueryNode *)node)->constant;
}

static bool host_may_fold(void *host, DagfoldNode node, DagfoldNode root) {
  (void)host, (void)node, (void)root;
  return true;
}

static unsigned host_use_count(void *host, DagfoldValue value) {
  (void)host;
  return value.result ? 0 : ((QueryNode *)value.node)->uses;
}

// Without costs, each node is free.
static uint64_t *host_label(void *host, DagfoldNode node) {
  QueryNode *const labelled = node;
  if (((Query *)host)->matcher->set->cover != COVER_CHEAPEST)
    labelled->label = 1;
  return &labelled->label;
}

static DagfoldMemory host_memory(void *host, DagfoldNode node) {
  (void)host;
  return ((QueryNode *)node)->memory;
}

static void note_input(Query *query, const DagfoldOperand *operand) {
  QueryNode *const node = operand->value.node;
  if (operand->kind == DAGFOLD_VALUE && (node->opcode || node->foreign))
    VEC_PUSH(&query->inputs, node);
}

static const char *operand_text(const Query *query, const DagfoldOperand *operand) {
  const Target *const target = query->matcher->set->target;
  const QueryNode *const node = operand->value.node;
  if (node && !(node->is_known && operand->kind == DAGFOLD_IMMEDIATE))
    return node->text;
  if (operand->kind == DAGFOLD_IMMEDIATE)
    return arena_format(query->arena, "%lld", (long long)operand->number);
  return operand->number ? target->registers.items[operand->number - 1]->name : "zero_reg";
}

// A number without a type is that of a class or of a sub-register index.
static const char *index_text(const Query *query, const char *instruction, unsigned position,
                              int64_t number) {
  const bool is_class = strcmp(instruction, "COPY_TO_REGCLASS") == 0 ||
                        (strcmp(instruction, "REG_SEQUENCE") == 0 && position == 0);
  const Target *const target = query->matcher->set->target;
  if (is_class && number > 0 && number <= target->register_classes.count)
    return target->register_classes.items[number - 1]->name;
  return number_name(&query->matcher->numbering, SUBREGISTER_NAMES, (uint32_t)number);
}

// How many operands from this one on are all the results of one complex pattern, in order; or 0.
static unsigned whole_complex_at(const DagfoldBuild *build, unsigned first) {
  const QueryNode *const node = build->operands[first].value.node;
  const ResultPart part = node ? node->part : (ResultPart){0};
  for (unsigned i = 0; i < part.count; i++) {
    const QueryNode *const next =
        first + i < build->operand_count ? build->operands[first + i].value.node : NULL;
    if (!next || next->part.whole != part.whole || next->part.index != i)
      return 0;
  }
  return part.count;
}

static void write_operands(Query *query, const DagfoldBuild *build, const char *name,
                           Buffer *text) {
  for (unsigned i = 0; i < build->operand_count;) {
    const DagfoldOperand *const operand = &build->operands[i];
    const QueryNode *const node = operand->value.node;
    const bool is_index =
        operand->kind == DAGFOLD_IMMEDIATE && !operand->type && strstr(name, "REG");
    const unsigned whole = whole_complex_at(build, i);
    note_input(query, operand);
    buffer_format(text, "%s %s", i ? "," : "",
                  whole      ? node->part.whole
                  : is_index ? index_text(query, name, i, operand->number)
                             : operand_text(query, operand));
    i += whole ? whole : 1;
  }
}

static DagfoldNode host_build(void *host, const DagfoldBuild *build) {
  Query *const query = host;
  const Target *const target = query->matcher->set->target;
  Buffer text = {0};
  const char *const name =
      build->instruction == DAGFOLD_COPY
          ? "DAGFOLD_COPY"
          : target->instructions.items[build->instruction - DAGFOLD_COPY - 1]->name;
  buffer_format(&text, "(%s", name);
  write_operands(query, build, name, &text);
  for (unsigned i = 0; i < build->fixed_count; i++) {
    note_input(query, &build->fixed[i]);
    buffer_format(&text, "%s %s = %s", i || build->operand_count ? "," : "",
                  target->registers.items[build->fixed[i].number - 1]->name,
                  operand_text(query, &build->fixed[i]));
  }
  QueryNode *const node =
      query_add_node(query, arena_format(query->arena, "%s)", buffer_string(&text)), 0);
  buffer_free(&text);
  return node;
}

static DagfoldNode host_add_node(void *host, const DagfoldNewNode *node) {
  return query_add_new_node(host, node);
}

// The graph serves for every outcome, so it stays as it is.
static void host_replace(void *host, DagfoldValue from, DagfoldValue to) {
  (void)from;
  const DagfoldOperand operand = dagfold_use(to);
  note_input(host, &operand);
}

// An expression says nothing of the order of side effects.
#define DF_NEEDS_CHAIN 0
#define DF_NEEDS_GLUE 0
#define DF_NEEDS_USE_COUNT 1
#define DF_NEEDS_MEMORY 1
#define DF_NEEDS_LABEL 1
#define DF_NEEDS_ADD_NODE 1
#define DF_FIXED_HOOKS 0
#define DF_CONTESTS 1
#define DAGFOLD_TRACE
enum {
  DF_CAPACITY = MAX_PATTERN_SIZE,
  DF_DERIVATIONS = 512,
  DF_YIELD_SIZE = MAX_YIELD_SIZE,
  DF_FOLDED_SIZE = MOST_FOLDED,
  DF_PLAN_SIZE = PLAN_SIZE
};
typedef uint32_t DfWord;

#include "runtime/engine/interpreter.h"

typedef struct QueryEngine {
  DfMatch match;
  DfSelection selection;
  DfDerivation derivation; // for a rule that is tried alone
  DfTables tables;
  Row row;
  SLICE(const Pattern *) rules;
  uint32_t prepared; // how many of the query's nodes have had the rows of their patterns compiled
  uint32_t depth;    // of the inner searches
  DagfoldType types[];
} QueryEngine;

DF_INLINE const DfTables *df_tables(const DfMatch *match) {
  return &((const Query *)match->host)->engine->tables;
}

DF_INLINE DagfoldHook *df_hook(const DfMatch *match, unsigned hook) {
  (void)match, (void)hook;
  return query_answer;
}

static QueryEngine *create_engine(Query *query) {
  const Target *const target = query->matcher->set->target;
  QueryEngine *const engine =
      memory_zeroed(1, sizeof *engine + target->types.count * sizeof(DagfoldType));
  for (uint32_t type = 0; type < target->types.count; type++)
    engine->types[type] = describe_type(&target->types.items[type]);
  engine->match.host = query;
  const Patterns *const patterns = &query->matcher->set->patterns;
  VEC_EACH (pattern, patterns)
    engine->rules.count += pattern_goal(pattern) != NULL;
  const Pattern **rule = ARENA_ARRAY(query->arena, const Pattern *, engine->rules.count);
  engine->rules.items = rule;
  VEC_EACH (pattern, patterns)
    if (pattern_goal(pattern))
      *rule++ = pattern;
  return engine;
}

// The tables move as they grow.
static DfTables current_tables(const Query *query) {
  const Matcher *const matcher = query->matcher;
  return (DfTables){.match_programs = matcher->programs.match_programs.words.items,
                    .ops = matcher->programs.ops.words.items,
                    .spaces = matcher->spaces.words.items,
                    .emit_programs = matcher->programs.emit_programs.words.items,
                    .type_lists = matcher->type_lists.words.items,
                    .numbers = matcher->numbers.items,
                    .types = query->engine->types,
                    .type_limit = matcher->set->target->types.count,
                    .any_pointer = matcher->set->target->pointer_type};
}

static Row row_of(Query *query, const Pattern *pattern) {
  const uint32_t rank = (uint32_t)(pattern - query->matcher->set->patterns.items);
  if (!int_map_get(&query->row_of, rank)) {
    VEC_PUSH(&query->rows, matcher_add_row(query->matcher, pattern, &(WordVec){0},
                                           (Contest){has_contests(query->matcher), 0}));
    int_map_put(&query->row_of, rank, query->rows.count);
  }
  return query->rows.items[int_map_get(&query->row_of, rank) - 1];
}

// The tables must not move under a running program, so all that an inner search may try comes
// first.
static void compile_inner_rows(Query *query) {
  QueryEngine *const engine = query->engine;
  VEC_EACH (rule, &engine->rules)
    row_of(query, *rule);
  if (query->matcher->set->cover != COVER_CHEAPEST)
    return;
  for (; engine->prepared < query->nodes.count; engine->prepared++) {
    const QueryNode *const node = query->nodes.items[engine->prepared];
    for (uint32_t rank = 0; node->opcode && rank < query->matcher->set->patterns.count; rank++)
      if (has_root(query, &query->matcher->set->patterns.items[rank], node))
        row_of(query, &query->matcher->set->patterns.items[rank]);
  }
}

static bool run_match(Query *query, DfMatch *match, Row row) {
  query_forget_assumptions(query);
  match->mismatch = (DfMismatch){DF_MISMATCH_OPCODE, query->root, 0};
  return df_run_match(match, row.words[DF_ROW_MATCH],
                      matcher_action(query->matcher, row)[DF_ACTION_TYPES]);
}

static void run_emit(Query *query, DfMatch *match, Row row) {
  df_run_emit(match, matcher_action(query->matcher, row)[DF_ACTION_EMIT],
              row.words[DF_ROW_INSTRUCTION]);
}

#include "emit/isel/explain/query/query_searches.inc"

// Gives an absent node the type for lack of which the match has failed.
static bool take_type(Query *query) {
  const DfMismatch mismatch = query->engine->match.mismatch;
  QueryNode *const node = mismatch.node;
  if (mismatch.reason != DF_MISMATCH_TYPE || !node || !node->is_absent ||
      node_type(query, node, 0) || !mismatch.wanted)
    return false;
  node->taken_type = (TypeId)mismatch.wanted;
  VEC_PUSH(&query->typed, node);
  return true;
}

static bool match_with_any_types(Query *query) {
  while (query->typed.count)
    VEC_POP(&query->typed)->taken_type = NO_TYPE;
  while (!run_match(query, &query->engine->match, query->engine->row))
    if (!take_type(query))
      return false;
  VEC_EACH (node, &query->typed)
    VEC_PUSH(
        &query->assumptions,
        (Assumption){.node = *node,
                     .value = query->matcher->set->target->types.items[(*node)->taken_type].name});
  return true;
}

static void start_trial(Query *query, const Pattern *pattern, QueryNode *root,
                        const Refusal *refusals) {
  QueryEngine *const engine = query->engine = query->engine ? query->engine : create_engine(query);
  engine->row = row_of(query, pattern);
  compile_inner_rows(query);
  engine->tables = current_tables(query);
  query->pattern = pattern;
  query->refusals = refusals;
  engine->match.root = query->root = root;
  engine->match.pointer_type = query->pointer_type;
  df_start_selection(&engine->match, &engine->selection, NULL);
  query->inputs.count = query->made.count = 0;
}

static bool run_trial(Query *query) {
  const Tree *const source = query->pattern->source;
  const bool matches = !query->matcher->session->error_count && match_with_any_types(query);
  query->mismatch =
      matches ? query_accidental_match(query, source, query->root) : query->engine->match.mismatch;
  if (matches)
    query_assume_alignments(query, source, query->root);
  return matches && !query->mismatch.node;
}

bool query_try(Query *query, const Pattern *pattern, QueryNode *root, const Refusal *refusals) {
  start_trial(query, pattern, root, refusals);
  return run_trial(query);
}

bool query_try_rule(Query *query, const Pattern *rule, const Subgoal *subgoal) {
  start_trial(query, rule, subgoal->root, NULL);
  QueryEngine *const engine = query->engine;
  engine->derivation.is_pure = subgoal->is_pure;
  df_start_inner_search(&engine->match, &engine->match, subgoal->value, &engine->derivation);
  query->root = subgoal->value.node;
  return run_trial(query);
}

Score query_score(Query *query) {
  const DfMatch *const match = &query->engine->match;
  const int64_t cost = df_cover_cost(match, NULL);
  const int64_t covered = cost % DF_UNCOVERED_COST;
  // Without a last resort, which would rank last, so high a cost is a real one.
  const bool has_last_resort = is_last_resort(&VEC_LAST(&query->matcher->set->patterns));
  const int64_t last_resorts = has_last_resort ? covered / MAX_COVER_COST : 0;
  return (Score){cost,
                 match->score.cost,
                 match->score.complexity,
                 cost / DF_UNCOVERED_COST,
                 last_resorts,
                 covered - last_resorts * MAX_COVER_COST};
}

const char *query_rewrite(Query *query) {
  DfMatch *const match = &query->engine->match;
  run_emit(query, match, query->engine->row);
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): this host and its hooks never fail
  return ((QueryNode *)match->replacement)->text;
}
