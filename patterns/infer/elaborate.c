// Takes a source and a result from their dags to typed trees: one pattern for each alternative.
#include "patterns/infer/elaborator.h"
#include "patterns/prune/pruning.h"

// In a result, the transform that a fragment brought becomes a node around it. llvm-tblgen
// forgets its type in doing so, and drops the pattern unless an operand's class gives it again.
static bool promote_transforms(Elaborator *elaborator, Node **link) {
  Node *const node = *link;
  bool has_changed = false;
  for (uint32_t i = 0; i < node->child_count; i++)
    has_changed |= promote_transforms(elaborator, &node->children[i]);
  if (!node->annotations->transform)
    return has_changed;
  const Term *const term = term_of_def(elaborator->reader, node->annotations->transform->record);
  *link = node_new(elaborator->reader, term, node->place, 1, node->type_count);
  (*link)->is_in_result = true;
  if (elaborator->target->dialect->keeps_transform_types)
    memcpy(node_slots(*link), node_slots(node), node->type_count * sizeof(Slot));
  (*link)->children[0] = node_copy(elaborator->reader, node);
  (*link)->children[0]->annotations =
      annotations_with_transform(elaborator->reader, node->annotations, NULL);
  return true;
}

// The operand's class may leave such a transform several types, which listings show.
static void settle_transforms(Elaborator *elaborator, Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    settle_transforms(elaborator, node->children[i]);
  Slot *const slot = node_slots(node);
  if (node->term->kind != TERM_TRANSFORM || !node->type_count ||
      type_set_facts(&elaborator->reader->type_sets, slot->types)->is_settled)
    return;
  node->annotations =
      annotations_intern(elaborator->reader, &(Annotations){.open_types = slot->types});
  const TypePair pair = {slot->types, node_slots(node->children[0])->types};
  const TypeSet common = type_rule_apply(&elaborator->reader->type_sets, RULE_NARROW, pair).first;
  const TypeSet left =
      type_set_is_contradictory(&elaborator->reader->type_sets, common) ? slot->types : common;
  slot->types =
      type_rule_apply(&elaborator->reader->type_sets, RULE_CHOOSE, (TypePair){left, 0}).first;
}

static bool can_be_built(const Term *term) {
  switch (term->kind) {
  case TERM_GOAL:
  case TERM_INSTRUCTION:
  case TERM_TRANSFORM:
  case TERM_LITERAL:
  case TERM_REGISTER:
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
  case TERM_SUBREGISTER_INDEX:
  case TERM_ZERO_REGISTER:
  case TERM_UNDEFINED_TIED:
    return true;
  default:
    return false;
  }
}

// The operands of a nonterminal may differ in type from one rule to the next.
static bool needs_no_type(const Node *parent, const Node *child) {
  return (parent->term->kind == TERM_GOAL || term_nonterminal(parent->term)) &&
         child->type_count == 1 && child->term->kind != TERM_INSTRUCTION;
}

// Checks what could not be checked before inlining and inference. Returns the first node that has
// no type at all, or null. A named node of a result stands for a part of the source.
static const Node *check_tree(Elaborator *elaborator, const Node *node, Side side) {
  const TermKind kind = node->term->kind;
  if (side == SOURCE && (kind == TERM_INSTRUCTION || kind == TERM_TRANSFORM))
    fail_at(elaborator->reporter, node->place,
            "'%s' belongs in a result, not in what a pattern matches",
            node_text(elaborator->reader, node));
  if (side == RESULT && !node->name && !can_be_built(node->term))
    fail_at(elaborator->reporter, node->place,
            "a result cannot build '%s'; did you leave out a :$name?",
            node_text(elaborator->reader, node));
  if (kind == TERM_LITERAL)
    check_literal(elaborator, node);
  if (side == SOURCE)
    check_tested_node(elaborator->reader, node);
  const Side inner = node->name && !can_be_built(node->term) ? SOURCE : side;
  const Node *typeless = NULL;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const found = check_tree(elaborator, node->children[i], inner);
    if (!typeless && found && (found != node->children[i] || !needs_no_type(node, found)))
      typeless = found;
  }
  for (uint32_t i = 0; !typeless && i < node->type_count; i++)
    if (node_slots(node)[i].types == UNKNOWN_TYPES)
      typeless = node;
  return typeless;
}

static void drop(Elaborator *elaborator, const char *reason) {
  VEC_PUSH(&elaborator->set->dropped, (Dropped){elaborator->reporter->current.record, reason});
}

// llvm-tblgen drops such a pattern without a word, and LLVM's targets have some.
static bool is_typed(Elaborator *elaborator, const Node *root, Side side) {
  const Node *const typeless = check_tree(elaborator, root, side);
  if (typeless &&
      (elaborator->target->dialect->rejects_untyped_nodes || !elaborator->reporter->current.record))
    fail_ambiguity(elaborator->solver, root, typeless);
  if (typeless)
    drop(elaborator, arena_format(&elaborator->set->arena, "nothing gives a type to '%s' in its %s",
                                  node_text(elaborator->reader, typeless),
                                  side == SOURCE ? "source" : "result"));
  return !typeless;
}

static void check_root(Elaborator *elaborator, const Node *source) {
  const Term *const term = source->term;
  if (term->kind == TERM_COMPLEX && !term_nonterminal(term) && !term->complex->roots.count)
    fail_at(elaborator->reporter, source->place,
            "complex pattern '%s' is the root here, so it must list the nodes that it can match",
            term->name);
}

static void add_alternative(Elaborator *elaborator, Node *source, TypedPattern typed) {
  if (!is_typed(elaborator, source, SOURCE))
    return;
  typed.pattern.source = tree_of_node(elaborator->pool, source, &typed.modes);
  if (typed.pattern.result && has_misplaced_constant(typed.pattern.source)) {
    warn_at(elaborator->reporter, source->place,
            "this pattern is left out: a constant must be the last operand of a commutative node");
    drop(elaborator, "a constant is not the last operand of a commutative node");
    return;
  }
  if (!pattern_goal(&typed.pattern))
    check_root(elaborator, source);
  if (!live_modes(&typed))
    drop(elaborator, "there is no hardware mode in which all of its nodes have a type");
  else
    VEC_PUSH(&elaborator->patterns, typed);
}

Node *inline_result(Elaborator *elaborator, Node *result) {
  const NodeList results = inline_fragments(elaborator, (NodeList){&result, 1});
  if (results.count != 1)
    fail_at(elaborator->reporter, result->place,
            "a result must be one tree, but its fragments make it %u", results.count);
  return results.items[0];
}

void elaborate(Elaborator *elaborator, Node *source, Node *result, const uint8_t *result_order) {
  const Schema *const schema = elaborator->schema;
  elaborator->solver->source = source;
  const NodeList sources = inline_fragments(elaborator, (NodeList){&source, 1});
  if (!sources.count)
    return;
  result = inline_result(elaborator, result);
  infer_pattern(elaborator->solver, sources, &result);
  if (promote_transforms(elaborator, &result)) {
    infer_alone(elaborator->solver, (NodeList){&result, 1}, RESULT);
    settle_transforms(elaborator, result);
  }
  end_trace(elaborator->solver);
  if (!is_typed(elaborator, result, RESULT))
    return;
  const Record *const record = elaborator->reporter->current.record;
  TypedPattern typed = {
      {.result_order = result_order}, {0, ~(ModeMask)0}, field(schema, record, FIELD_Predicates)};
  typed.pattern.record = record;
  typed.pattern.result = tree_of_node(elaborator->pool, result, &typed.modes);
  typed.pattern.added_complexity = field_integer(schema, record, FIELD_AddedComplexity, 0);
  const uint32_t first = int_map_get(&elaborator->next_alternative, record_id(record));
  if (record == result->term->record && is_a(schema, record, CLASS_Pattern))
    int_map_put(&elaborator->next_alternative, record_id(record), sources.count);
  for (uint32_t i = 0; i < sources.count; i++) {
    typed.pattern.alternative = (uint16_t)(first + i);
    check_names(elaborator->solver, sources.items[i], result);
    add_alternative(elaborator, sources.items[i], typed);
  }
}

Node *parse_source(Elaborator *elaborator, Init dag, Place place) {
  Node *const source = parse_node(elaborator->reader, dag, NO_SYMBOL, place, SOURCE);
  elaborator->inputs.count = 0;
  collect_inputs(elaborator, source, false);
  index_inputs(elaborator);
  return source;
}

static void elaborate_pattern(void *context, const Record *def) {
  Elaborator *const elaborator = context;
  Paths *const paths = &elaborator->reporter->paths;
  const Init dag = field(elaborator->schema, def, FIELD_PatternToMatch);
  const InitList results = field_items(elaborator->schema, def, FIELD_ResultInstrs);
  if (!results.count || mentions_null_fragment(elaborator->reader, dag))
    return;
  if (results.count > 1)
    fail_at(elaborator->reporter,
            operator_place(paths, item_place(paths, FIELD_ResultInstrs, 1), results.items[1]),
            "a pattern has one result; nest the instructions in one another");
  begin_trace(elaborator->solver);
  Node *const source = parse_source(elaborator, dag, field_place(paths, FIELD_PatternToMatch));
  elaborate(elaborator, source,
            parse_node(elaborator->reader, results.items[0], NO_SYMBOL,
                       item_place(paths, FIELD_ResultInstrs, 0), RESULT),
            NULL);
}

typedef struct Query {
  Elaborator *elaborator;
  Init dag;
  Location at;
} Query;

static void elaborate_source(void *context, const Record *unused) {
  (void)unused;
  const Query *const query = context;
  Elaborator *const elaborator = query->elaborator;
  elaborator->reporter->current.location = query->at;
  Node *source = parse_source(elaborator, query->dag, (Place){0});
  const NodeList sources = inline_fragments(elaborator, (NodeList){&source, 1});
  infer_pattern(elaborator->solver, sources, NULL);
  for (uint32_t i = 0; i < sources.count; i++) {
    const TypedPattern typed = {{.alternative = (uint16_t)i}, {0, ~(ModeMask)0}, NO_INIT};
    add_alternative(elaborator, sources.items[i], typed);
  }
}

typedef struct Defaults {
  Elaborator *elaborator;
  TreeList *values;
} Defaults;

static void elaborate_defaults(void *context, const Record *def) {
  const Defaults *const defaults = context;
  Elaborator *const elaborator = defaults->elaborator;
  Paths *const paths = &elaborator->reporter->paths;
  const Place list = operator_place(paths, field_place(paths, FIELD_DefaultOps),
                                    field(elaborator->schema, def, FIELD_DefaultOps));
  const Dag dag = field_dag(elaborator->schema, def, FIELD_DefaultOps);
  const Tree **const trees = ARENA_ARRAY(&elaborator->set->arena, const Tree *, dag.count);
  for (uint32_t i = 0; i < dag.count; i++) {
    const Place place = argument_place(list, i);
    Node *value = inline_result(
        elaborator, parse_node(elaborator->reader, dag.arguments[i], NO_SYMBOL, place, RESULT));
    infer_alone(elaborator->solver, (NodeList){&value, 1}, RESULT);
    require_settled(elaborator->solver, (NodeList){&value, 1});
    check_tree(elaborator, value, RESULT);
    trees[i] = tree_in_mode(elaborator->pool, tree_of_node(elaborator->pool, value, &(Modes){0}),
                            DEFAULT_MODE);
  }
  *defaults->values = (TreeList){trees, dag.count};
}

void define(Elaborator *elaborator, Task *task, void *context, const Record *def) {
  arena_reset(&elaborator->reporter->scratch);
  solver_reset(elaborator->solver);
  elaborator->node_stack.count = elaborator->pool->stack.count = elaborator->scope_count = 0;
  try_task(elaborator->reporter, task, context, def);
}

static void define_own_patterns(Elaborator *elaborator, Task *task) {
  VEC_EACH (instruction, &elaborator->target->instructions)
    if (field_items(elaborator->schema, (*instruction)->record, FIELD_Pattern).count &&
        !settled_about(elaborator->target, (*instruction)->record).is_skipped)
      define(elaborator, task, elaborator, (*instruction)->record);
}

void define_all(Elaborator *elaborator, Class class, Task *task) {
  const Schema *const schema = elaborator->schema;
  Arena arena = {0};
  const RecordList defs = records_derived(schema->records, schema->classes[class], &arena);
  const RecordList sorted = records_sorted(schema->records, defs, symbol_compare_numeric, &arena);
  VEC_EACH (def, &sorted)
    if (!settled_about(elaborator->target, *def).is_skipped)
      define(elaborator, task, elaborator, *def);
  arena_free(&arena);
}

void elaborate_definitions(Elaborator *elaborator) {
  if (elaborator->implicit)
    define_own_patterns(elaborator, add_implicit_defs);
  VEC_EACH (class, &elaborator->target->operand_classes)
    if ((*class)->has_defaults) {
      Defaults defaults = {elaborator, &elaborator->set->default_operands[(*class)->index]};
      define(elaborator, elaborate_defaults, &defaults, (*class)->record);
    }
  define_own_patterns(elaborator, elaborate_instruction);
  define_all(elaborator, CLASS_Pattern, elaborate_pattern);
}

void elaborate_query(Elaborator *elaborator, Init dag, Location at) {
  define(elaborator, elaborate_source, &(Query){elaborator, dag, at}, NULL);
}

void elaborator_init(Elaborator *elaborator, PatternSet *set, Solver *solver, TreePool *pool) {
  *elaborator = (Elaborator){.set = set,
                             .target = set->target,
                             .schema = set->target->schema,
                             .reporter = solver->reporter,
                             .reader = solver->reader,
                             .solver = solver,
                             .pool = pool,
                             .implicit = records_def(set->target->records, "implicit")};
}

void elaborator_free(Elaborator *elaborator) {
  VEC_FREE(&elaborator->patterns);
  int_map_free(&elaborator->next_alternative);
  VEC_FREE(&elaborator->node_stack);
  VEC_FREE(&elaborator->inputs);
}
