// Reads a fragment when a pattern first uses it: its body as written, and then its body with inner
// fragments inlined and types inferred, so that each use has that much less to do.
#include "patterns/builder.h"

static Fragment *fragment_for(Builder *builder, const Record *def) {
  return term_of_def(builder, def)->fragment;
}

static Side side_of(const Builder *builder, const Record *def) {
  return is_a(&builder->schema, def, CLASS_OutPatFrag) ? RESULT : SOURCE;
}

static void read_operands(Builder *builder, Fragment *fragment, Init list) {
  const Schema *const schema = &builder->schema;
  Dag dag = {0};
  const char *const head = init_dag(schema->records, list, &dag) ? def_name(schema, dag.head) : "";
  if (strcmp(head, "ops") != 0 && strcmp(head, "ins") != 0 && strcmp(head, "outs") != 0)
    fail_at(builder, (Place){list, AT_OPERATOR}, "a fragment's operands start with 'ops'");
  for (uint32_t i = 0; i < dag.count; i++)
    if (!dag.names[i] || strcmp(def_name(schema, dag.arguments[i]), "node") != 0)
      fail_at(builder, (Place){list, (int32_t)i}, "a fragment's operand is written node:$name");
  fragment->operands.items = dag.names;
  fragment->operands.count = dag.count;
}

// Operands count as the names of a source, and their uses as those of a result.
static void count_uses(Builder *builder, const Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    count_uses(builder, node->children[i]);
  if (!is_formal(node))
    return;
  NameUse *const use = name_use(builder, node->name);
  if (!use->count[SOURCE])
    fail_at(builder, node->place, "$%s is not among the fragment's operands",
            text_of(builder, node->name));
  use->count[RESULT]++;
}

static void check_operands(Builder *builder, const Fragment *fragment, Init list) {
  forget_names(builder);
  for (uint32_t i = 0; i < fragment->operands.count; i++)
    if (name_use(builder, fragment->operands.items[i])->count[SOURCE]++)
      fail_at(builder, (Place){list, (int32_t)i}, "two operands are named $%s",
              text_of(builder, fragment->operands.items[i]));
  VEC_EACH (tree, &fragment->written.trees)
    count_uses(builder, *tree);
  for (uint32_t i = 0; fragment->written.trees.count && i < fragment->operands.count; i++)
    if (!name_use(builder, fragment->operands.items[i])->count[RESULT])
      fail_at(builder, (Place){list, (int32_t)i}, "the fragment does not use its operand $%s",
              text_of(builder, fragment->operands.items[i]));
}

static const Transform *transform_of(Builder *builder, const Record *def) {
  const Record *const transform = field_record(&builder->schema, def, FIELD_OperandTransform);
  if (!field_string(&builder->schema, transform, FIELD_XFormFunction))
    return NULL;
  const Term *const term = term_of_def(builder, transform);
  return term->kind == TERM_TRANSFORM ? term->transform : NULL;
}

static void read_call(Builder *builder, Fragment *fragment, const Record *def) {
  fragment->uses_operands = field_bit(&builder->schema, def, FIELD_PredicateCodeUsesOperands);
  fragment->predicate = read_predicate(builder, def, fragment);
  if (fragment->predicate && side_of(builder, def) == RESULT)
    error_or_warn_at(builder, (Place){0}, "'%s' is for results, so there is nothing for it to test",
                     name_of(builder, def));
  const PredicateCall call = {fragment->predicate, fragment->uses_operands};
  fragment->call =
      annotations_intern(builder, &(Annotations){.calls = {&call, call.predicate != NULL}});
}

static void read_written(Builder *builder, const Record *def) {
  Fragment *const fragment = fragment_for(builder, def);
  const Init operands = field(&builder->schema, def, FIELD_Operands);
  const InitList alternatives = field_items(&builder->schema, def, FIELD_Fragments);
  read_operands(builder, fragment, operands);
  Node **const trees = ARENA_ARRAY(&builder->arena, Node *, alternatives.count);
  for (uint32_t i = 0; i < alternatives.count; i++) {
    Node *const tree =
        parse_node(builder, alternatives.items[i], NO_SYMBOL, (Place){0}, side_of(builder, def));
    tree->annotations =
        annotations_with_transform(builder, tree->annotations, transform_of(builder, def));
    trees[i] = node_clone(builder, tree, &builder->arena);
    if (tree->type_count > fragment->result_count)
      fragment->result_count = tree->type_count;
  }
  fragment->written.trees = (NodeList){trees, alternatives.count};
  check_operands(builder, fragment, operands);
  read_call(builder, fragment, def);
}

static bool has_contradiction(const Builder *builder, const Node *node) {
  for (uint32_t i = 0; !is_formal(node) && i < node->type_count; i++)
    if (type_set_is_contradictory(&builder->types, node_slots(node)[i].types))
      return true;
  for (uint32_t i = 0; i < node->child_count; i++)
    if (has_contradiction(builder, node->children[i]))
      return true;
  return false;
}

static void read_inferred(Builder *builder, const Record *def) {
  Fragment *const fragment = fragment_for(builder, def);
  Body *const body = &fragment->inferred;
  const NodeList written = fragment->written.trees;
  Node **const clones = ARENA_ARRAY(&builder->scratch, Node *, written.count);
  for (uint32_t i = 0; i < written.count; i++)
    clones[i] = node_clone(builder, written.items[i], &builder->scratch);
  builder->work.fragment = def;
  const NodeList trees = inline_fragments(builder, (NodeList){clones, written.count});
  infer_alone(builder, trees, side_of(builder, def));
  body->trees = (NodeList){ARENA_ARRAY(&builder->arena, Node *, trees.count), trees.count};
  body->scope_count = builder->work.scope_count;
  for (uint32_t i = 0; i < trees.count; i++) {
    body->trees.items[i] = node_clone(builder, trees.items[i], &builder->arena);
    body->is_contradictory |= has_contradiction(builder, trees.items[i]);
  }
}

static const Body *read_once(Builder *builder, const Term *term, Body *body, Task *read) {
  if (body->state == BEING_READ)
    fail_at(builder, (Place){0}, "fragment '%s' contains itself", term->name);
  if (body->state == UNREAD) {
    const Inference before = builder->inference;
    body->state = BEING_READ;
    body->state = try_task(builder, read, term->record) ? READ : BROKEN;
    builder->inference.constraints.count = before.constraints.count;
    builder->inference.changes.count = before.changes.count;
  }
  if (body->state == BROKEN)
    session_unwind(builder->session);
  return body;
}

const Fragment *fragment_of(Builder *builder, const Term *term) {
  read_once(builder, term, &term->fragment->written, read_written);
  return term->fragment;
}

// llvm-tblgen infers fragments in the order of their names, those of results last. What it has not
// reached when another uses it is inlined as written, which can leave other types behind.
static bool is_inferred_before(const Builder *builder, const Record *inner, const Record *outer) {
  if (side_of(builder, inner) != side_of(builder, outer))
    return side_of(builder, inner) == SOURCE;
  return symbol_compare_numeric(builder->schema.symbols, record_symbol(inner),
                                record_symbol(outer)) < 0;
}

const Body *body_of(Builder *builder, const Term *term) {
  Fragment *const fragment = term->fragment;
  const Record *const outer = builder->work.fragment;
  if (builder->target->is_on_prelude ||
      (outer && !is_inferred_before(builder, term->record, outer)))
    return &fragment->written;
  const Body *const body = read_once(builder, term, &fragment->inferred, read_inferred);
  // The pattern then meets the contradiction itself, and the message is about the pattern.
  return body->is_contradictory && !outer ? &fragment->written : body;
}
