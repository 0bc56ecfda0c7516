// Takes a source and a result from their dags to typed trees: one draft for each alternative.
#include "patterns/builder.h"

// In a result, the transform that a fragment brought becomes a node around it. llvm-tblgen
// forgets its type in doing so, and drops the pattern unless an operand's class gives it again.
static bool promote_transforms(Builder *builder, Node **link) {
  Node *const node = *link;
  bool has_changed = false;
  for (uint32_t i = 0; i < node->child_count; i++)
    has_changed |= promote_transforms(builder, &node->children[i]);
  if (!node->annotations->transform)
    return has_changed;
  const Term *const term = term_of_def(builder, node->annotations->transform->record);
  *link = node_new(builder, term, node->place, 1, node->type_count);
  (*link)->is_in_result = true;
  if (builder->target->is_on_prelude)
    memcpy(node_slots(*link), node_slots(node), node->type_count * sizeof(Slot));
  (*link)->children[0] = node_copy(builder, node);
  (*link)->children[0]->annotations = annotations_with_transform(builder, node->annotations, NULL);
  return true;
}

// The operand's class may leave such a transform several types, which listings show.
static void settle_transforms(Builder *builder, Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    settle_transforms(builder, node->children[i]);
  Slot *const slot = node_slots(node);
  if (node->term->kind != TERM_TRANSFORM || !node->type_count ||
      type_set_facts(&builder->types, slot->types)->is_settled)
    return;
  node->annotations = annotations_intern(builder, &(Annotations){.open_types = slot->types});
  const TypePair pair = {slot->types, node_slots(node->children[0])->types};
  const TypeSet common = type_rule_apply(&builder->types, RULE_NARROW, pair).first;
  const TypeSet left = type_set_is_contradictory(&builder->types, common) ? slot->types : common;
  slot->types = type_rule_apply(&builder->types, RULE_CHOOSE, (TypePair){left, 0}).first;
}

// As a signed or an unsigned number. LLVM's targets also write the complement of a 32-bit mask.
static bool fits(const Target *target, int64_t value, uint32_t bits) {
  if (!bits || bits >= 64)
    return true;
  const bool may_be_complement = bits >= 32 && !target->is_on_prelude;
  return (value < 0 ? ~value >> (bits - !may_be_complement) : value >> bits) == 0;
}

// The first character of what is written there, in this def.
static char written_at(Builder *builder, const Record *def, Place place) {
  const Record *const current = builder->work.record;
  builder->work.record = def;
  const Location at = locate(builder, place);
  builder->work.record = current;
  const Source *const source = sources_at(&builder->session->sources, at);
  return source->text[at - source->start];
}

// Whether the number has its minus sign wherever the operand, or a fragment that it names, has it.
static bool is_signed(Builder *builder, const Record *def, Place place, int64_t number) {
  const Records *const records = builder->schema.records;
  Dag dag;
  if (!init_dag(records, place.dag, &dag))
    return false;
  const Init value = place.position == AT_OPERATOR ? dag.head : dag.arguments[place.position];
  const Record *const named = init_record(records, value);
  int64_t written;
  if (!named && init_integer(records, value, &written))
    return written != number || written_at(builder, def, place) == '-';
  const bool is_fragment = named && term_of_def(builder, named)->kind == TERM_FRAGMENT;
  const InitList dags =
      is_fragment ? field_items(&builder->schema, named, FIELD_Fragments) : (InitList){&value, 1};
  VEC_EACH (inner, &dags) {
    const int32_t count = init_dag(records, *inner, &dag) ? (int32_t)dag.count : AT_OPERATOR;
    for (int32_t i = AT_OPERATOR; i < count; i++)
      if (!is_signed(builder, is_fragment ? named : def, (Place){*inner, i, place.is_late}, number))
        return false;
  }
  return true;
}

// Past 64 bits, 0xffffffffffffffff and -1 are different masks, but they are one value of the
// language. If the literal is not written in place, any unsigned spelling could be where it is
// from. LLVM's targets have many of those, and LLVM takes the number as negative.
static void check_wide_literal(Builder *builder, const Node *node, const ValueType *type) {
  const uint64_t bits = (uint64_t)node->term->literal;
  const Location spelling = int_map_get(&builder->session->unsigned_literals, bits);
  if (!spelling && !builder->target->is_on_prelude)
    return;
  const Record *const def = builder->work.record;
  const char first = written_at(builder, def, node->place);
  const bool is_in_place = first >= '0' && first <= '9';
  if (!is_in_place && (!spelling || !builder->target->is_on_prelude ||
                       is_signed(builder, def, node->place, node->term->literal)))
    return;
  diagnose(builder, node->place,
           "%#llx and %lld are one number in a description, but differ in %s; write %lld, or test "
           "the constant in code",
           (unsigned long long)bits, (long long)bits, type->name, (long long)bits);
  if (!is_in_place)
    report_note(builder->session, spelling, "it is written without a sign here");
  abandon(builder);
}

static void check_literal(Builder *builder, const Node *node) {
  const SetFacts *const facts = type_set_facts(&builder->types, node_slots(node)->types);
  EACH_MODE (mode, facts->is_concrete ? facts->modes : 0) {
    const ValueType *const type = &builder->target->types.items[facts->first[mode]];
    if (!fits(builder->target, node->term->literal, type->bits))
      fail_literal_range(builder, node, type);
    if (type->bits > 64 && !type->is_vector && node->term->literal < 0)
      check_wide_literal(builder, node, type);
  }
}

static bool can_be_built(const Term *term) {
  switch (term->kind) {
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

// Checks what could not be checked before inlining and inference. Returns the first node that has
// no type at all, or null. A named node of a result stands for a part of the source.
static const Node *check_tree(Builder *builder, const Node *node, Side side) {
  const TermKind kind = node->term->kind;
  if (side == SOURCE && (kind == TERM_INSTRUCTION || kind == TERM_TRANSFORM))
    fail_at(builder, node->place, "'%s' belongs in a result, not in what a pattern matches",
            node_text(builder, node));
  if (side == RESULT && !node->name && !can_be_built(node->term))
    fail_at(builder, node->place, "a result cannot build '%s'; did you leave out a :$name?",
            node_text(builder, node));
  if (kind == TERM_LITERAL)
    check_literal(builder, node);
  if (side == SOURCE)
    check_tested_node(builder, node);
  const Side inner = node->name && !can_be_built(node->term) ? SOURCE : side;
  const Node *typeless = NULL;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const found = check_tree(builder, node->children[i], inner);
    typeless = typeless ? typeless : found;
  }
  for (uint32_t i = 0; !typeless && i < node->type_count; i++)
    if (node_slots(node)[i].types == UNKNOWN_TYPES)
      typeless = node;
  return typeless;
}

static void drop(Builder *builder, const char *reason) {
  VEC_PUSH(&builder->set->dropped, (Dropped){builder->work.record, reason});
}

// llvm-tblgen drops such a pattern without a word, and LLVM's targets have some.
static bool is_typed(Builder *builder, const Node *root, Side side) {
  const Node *const typeless = check_tree(builder, root, side);
  if (typeless && (builder->target->is_on_prelude || !builder->work.record))
    fail_ambiguity(builder, root, typeless);
  if (typeless)
    drop(builder, arena_format(&builder->arena, "nothing gives a type to '%s' in its %s",
                               node_text(builder, typeless), side == SOURCE ? "source" : "result"));
  return !typeless;
}

static void check_root(Builder *builder, const Node *source) {
  const Term *const term = source->term;
  if (term->kind == TERM_COMPLEX && !term->complex->roots.count)
    fail_at(builder, source->place,
            "complex pattern '%s' is the root here, so it must list the nodes that it can match",
            term->name);
}

static void add_alternative(Builder *builder, Node *source, TypedPattern typed) {
  if (!is_typed(builder, source, SOURCE))
    return;
  typed.pattern.source = tree_of_node(builder, source, &typed.modes);
  if (typed.pattern.result && has_misplaced_constant(typed.pattern.source)) {
    warn_at(builder, source->place,
            "this pattern is left out: a constant must be the last operand of a commutative node");
    drop(builder, "a constant is not the last operand of a commutative node");
    return;
  }
  check_root(builder, source);
  if (!((typed.modes.mentioned | ONLY_DEFAULT_MODE) & typed.modes.typed))
    drop(builder, "there is no hardware mode in which all of its nodes have a type");
  else
    VEC_PUSH(&builder->typed_patterns, typed);
}

static Node *inline_result(Builder *builder, Node *result) {
  const NodeList results = inline_fragments(builder, (NodeList){&result, 1});
  if (results.count != 1)
    fail_at(builder, result->place, "a result must be one tree, but its fragments make it %u",
            results.count);
  return results.items[0];
}

void elaborate(Builder *builder, Node *source, Node *result, const uint8_t *result_order) {
  const Schema *const schema = &builder->schema;
  builder->work.source = source;
  const NodeList sources = inline_fragments(builder, (NodeList){&source, 1});
  if (!sources.count)
    return;
  result = inline_result(builder, result);
  infer_pattern(builder, sources, &result);
  if (promote_transforms(builder, &result)) {
    infer_alone(builder, (NodeList){&result, 1}, RESULT);
    settle_transforms(builder, result);
  }
  end_trace(builder);
  if (!is_typed(builder, result, RESULT))
    return;
  const Record *const record = builder->work.record;
  TypedPattern typed = {
      {.result_order = result_order}, {0, ~(ModeMask)0}, field(schema, record, FIELD_Predicates)};
  typed.pattern.record = record;
  typed.pattern.result = tree_of_node(builder, result, &typed.modes);
  typed.pattern.added_complexity = field_integer(schema, record, FIELD_AddedComplexity, 0);
  const uint32_t first = index_get(builder, INDEX_OF_NEXT_ALTERNATIVE, record_id(record));
  if (record == result->term->record && is_a(schema, record, CLASS_Pattern))
    index_put(builder, INDEX_OF_NEXT_ALTERNATIVE, record_id(record), sources.count);
  for (uint32_t i = 0; i < sources.count; i++) {
    typed.pattern.alternative = (uint16_t)(first + i);
    check_names(builder, sources.items[i], result);
    add_alternative(builder, sources.items[i], typed);
  }
}

static Node *parse_source(Builder *builder, Init dag) {
  Node *const source = parse_node(builder, dag, NO_SYMBOL, (Place){0}, SOURCE);
  builder->inputs.count = 0;
  collect_inputs(builder, source, false);
  index_inputs(builder);
  return source;
}

void elaborate_pattern(Builder *builder, const Record *def) {
  const Init dag = field(&builder->schema, def, FIELD_PatternToMatch);
  const InitList results = field_items(&builder->schema, def, FIELD_ResultInstrs);
  if (!results.count || mentions_null_fragment(builder, dag))
    return;
  if (results.count > 1)
    fail_at(builder, (Place){results.items[1], AT_OPERATOR},
            "a pattern has one result; nest the instructions in one another");
  begin_trace(builder);
  Node *const source = parse_source(builder, dag);
  elaborate(builder, source, parse_node(builder, results.items[0], NO_SYMBOL, (Place){0}, RESULT),
            NULL);
}

void elaborate_source(Builder *builder, Init dag) {
  Node *source = parse_source(builder, dag);
  const NodeList sources = inline_fragments(builder, (NodeList){&source, 1});
  infer_pattern(builder, sources, NULL);
  for (uint32_t i = 0; i < sources.count; i++) {
    const TypedPattern typed = {{.alternative = (uint16_t)i}, {0, ~(ModeMask)0}, NO_INIT};
    add_alternative(builder, sources.items[i], typed);
  }
}

void read_default_operands(Builder *builder, const Record *def) {
  const Init list = field(&builder->schema, def, FIELD_DefaultOps);
  const Dag dag = field_dag(&builder->schema, def, FIELD_DefaultOps);
  const Tree **const trees = ARENA_ARRAY(&builder->arena, const Tree *, dag.count);
  for (uint32_t i = 0; i < dag.count; i++) {
    const Place place = {list, (int32_t)i};
    Node *value =
        inline_result(builder, parse_node(builder, dag.arguments[i], NO_SYMBOL, place, RESULT));
    infer_alone(builder, (NodeList){&value, 1}, RESULT);
    require_settled(builder, (NodeList){&value, 1});
    check_tree(builder, value, RESULT);
    trees[i] = tree_in_mode(builder, tree_of_node(builder, value, &(Modes){0}), DEFAULT_MODE);
  }
  OperandClass *const class = term_of_def(builder, def)->operand;
  class->defaults.items = trees;
  class->defaults.count = dag.count;
}
