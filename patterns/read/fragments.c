// Reads a fragment when a pattern first uses it: its operands, its test, and its body as written.
#include "patterns/read/reader.h"

Side fragment_side(const Reader *reader, const Record *def) {
  return is_a(reader->schema, def, CLASS_OutPatFrag) ? RESULT : SOURCE;
}

static void read_operands(Reader *reader, Fragment *fragment, Place list) {
  const Schema *const schema = reader->schema;
  Dag dag = {0};
  const char *const head =
      init_dag(schema->records, list.dag, &dag) ? def_name(schema, dag.head) : "";
  if (strcmp(head, "ops") != 0 && strcmp(head, "ins") != 0 && strcmp(head, "outs") != 0)
    fail_at(reader->reporter, list, "a fragment's operands start with 'ops'");
  for (uint32_t i = 0; i < dag.count; i++)
    if (!dag.names[i] || strcmp(def_name(schema, dag.arguments[i]), "node") != 0)
      fail_at(reader->reporter, argument_place(list, i),
              "a fragment's operand is written node:$name");
  fragment->operands.items = dag.names;
  fragment->operands.count = dag.count;
}

// Operands count as the names of a source, and their uses as those of a result.
static void count_uses(Reader *reader, const Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    count_uses(reader, node->children[i]);
  if (!is_formal(node))
    return;
  NameUse *const use = name_use(&reader->names, node->name);
  if (!use->count[SOURCE])
    fail_at(reader->reporter, node->place, "$%s is not among the fragment's operands",
            spelling_of(reader->schema, node->name));
  use->count[RESULT]++;
}

static void check_operands(Reader *reader, const Fragment *fragment, Place list) {
  forget_names(&reader->names);
  for (uint32_t i = 0; i < fragment->operands.count; i++)
    if (name_use(&reader->names, fragment->operands.items[i])->count[SOURCE]++)
      fail_at(reader->reporter, argument_place(list, i), "two operands are named $%s",
              spelling_of(reader->schema, fragment->operands.items[i]));
  VEC_EACH (tree, &fragment->written.trees)
    count_uses(reader, *tree);
  for (uint32_t i = 0; fragment->written.trees.count && i < fragment->operands.count; i++)
    if (!name_use(&reader->names, fragment->operands.items[i])->count[RESULT])
      fail_at(reader->reporter, argument_place(list, i),
              "the fragment does not use its operand $%s",
              spelling_of(reader->schema, fragment->operands.items[i]));
}

static const Transform *transform_of(Reader *reader, const Record *def) {
  const Record *const transform = field_record(reader->schema, def, FIELD_OperandTransform);
  if (!field_string(reader->schema, transform, FIELD_XFormFunction))
    return NULL;
  const Term *const term = term_of_def(reader, transform);
  return term->kind == TERM_TRANSFORM ? term->transform : NULL;
}

static void read_call(Reader *reader, Fragment *fragment, const Record *def) {
  fragment->uses_operands = field_bit(reader->schema, def, FIELD_PredicateCodeUsesOperands);
  fragment->predicate = read_predicate(reader, def, fragment);
  if (fragment->predicate && fragment_side(reader, def) == RESULT)
    error_or_warn_at(reader->reporter, (Place){0},
                     "'%s' is for results, so there is nothing for it to test",
                     name_of(reader->schema, def));
  const PredicateCall call = {fragment->predicate, fragment->uses_operands};
  fragment->call =
      annotations_intern(reader, &(Annotations){.calls = {&call, call.predicate != NULL}});
}

static void read_written(void *context, const Record *def) {
  Reader *const reader = context;
  Fragment *const fragment = term_of_def(reader, def)->fragment;
  Paths *const paths = &reader->reporter->paths;
  const Place operands = operator_place(paths, field_place(paths, FIELD_Operands),
                                        field(reader->schema, def, FIELD_Operands));
  const InitList alternatives = field_items(reader->schema, def, FIELD_Fragments);
  read_operands(reader, fragment, operands);
  Node **const trees = ARENA_ARRAY(reader->arena, Node *, alternatives.count);
  for (uint32_t i = 0; i < alternatives.count; i++) {
    Node *const tree =
        parse_node(reader, alternatives.items[i], NO_SYMBOL, item_place(paths, FIELD_Fragments, i),
                   fragment_side(reader, def));
    tree->annotations =
        annotations_with_transform(reader, tree->annotations, transform_of(reader, def));
    trees[i] = node_clone(reader, tree, reader->arena);
    if (tree->type_count > fragment->result_count)
      fragment->result_count = tree->type_count;
  }
  fragment->written.trees = (NodeList){trees, alternatives.count};
  check_operands(reader, fragment, operands);
  read_call(reader, fragment, def);
}

void read_body_once(Reader *reader, const Term *fragment, Body *body, Task *task, void *context) {
  assert(body == &fragment->fragment->written || body == &fragment->fragment->inferred);
  if (body->state == BODY_BEING_READ)
    fail_at(reader->reporter, (Place){0}, "fragment '%s' contains itself", fragment->name);
  if (body->state == BODY_UNREAD) {
    body->state = BODY_BEING_READ;
    body->state =
        try_task(reader->reporter, task, context, fragment->record) ? BODY_READ : BODY_BROKEN;
  }
  if (body->state == BODY_BROKEN)
    session_unwind(reader->reporter->session);
}

const Fragment *fragment_of(Reader *reader, const Term *term) {
  assert(term->kind == TERM_FRAGMENT);
  read_body_once(reader, term, &term->fragment->written, read_written, reader);
  return term->fragment;
}
