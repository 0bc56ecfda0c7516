// Replaces each use of a fragment by its body, once for each combination of alternatives.
#include "patterns/infer/elaborator.h"

static bool has_contradiction(const Elaborator *elaborator, const Node *node) {
  for (uint32_t i = 0; !is_formal(node) && i < node->type_count; i++)
    if (type_set_is_contradictory(&elaborator->reader->type_sets, node_slots(node)[i].types))
      return true;
  for (uint32_t i = 0; i < node->child_count; i++)
    if (has_contradiction(elaborator, node->children[i]))
      return true;
  return false;
}

// A body with its inner fragments inlined and its types inferred, so that each use has less to do.
static void read_inferred(void *context, const Record *def) {
  Elaborator *const elaborator = context;
  Fragment *const fragment = term_of_def(elaborator->reader, def)->fragment;
  Body *const body = &fragment->inferred;
  const NodeList written = fragment->written.trees;
  Node **const clones = ARENA_ARRAY(&elaborator->reporter->scratch, Node *, written.count);
  for (uint32_t i = 0; i < written.count; i++)
    clones[i] = node_clone(elaborator->reader, written.items[i], &elaborator->reporter->scratch);
  elaborator->solver->fragment = def;
  elaborator->scope_count = 0;
  const NodeList trees = inline_fragments(elaborator, (NodeList){clones, written.count});
  infer_alone(elaborator->solver, trees, fragment_side(elaborator->reader, def));
  body->trees = (NodeList){ARENA_ARRAY(&elaborator->set->arena, Node *, trees.count), trees.count};
  body->scope_count = elaborator->scope_count;
  for (uint32_t i = 0; i < trees.count; i++) {
    body->trees.items[i] = node_clone(elaborator->reader, trees.items[i], &elaborator->set->arena);
    body->is_contradictory |= has_contradiction(elaborator, trees.items[i]);
  }
}

// llvm-tblgen infers fragments in the order of their names, those of results last. What it has not
// reached when another uses it is inlined as written, which can leave other types behind.
static bool is_inferred_before(const Elaborator *elaborator, const Record *inner,
                               const Record *outer) {
  if (fragment_side(elaborator->reader, inner) != fragment_side(elaborator->reader, outer))
    return fragment_side(elaborator->reader, inner) == SOURCE;
  return symbol_compare_numeric(elaborator->schema->symbols, record_symbol(inner),
                                record_symbol(outer)) < 0;
}

// The body that the current definition is to use.
static const Body *body_of(Elaborator *elaborator, const Term *term) {
  Fragment *const fragment = term->fragment;
  const Record *const outer = elaborator->solver->fragment;
  if (!elaborator->target->dialect->infers_fragments_first ||
      (outer && !is_inferred_before(elaborator, term->record, outer)))
    return &fragment->written;
  Body *const body = &fragment->inferred;
  if (body->state != BODY_READ) {
    const SolverMark mark = solver_mark(elaborator->solver);
    const uint32_t scope_count = elaborator->scope_count;
    read_body_once(elaborator->reader, term, body, read_inferred, elaborator);
    solver_rewind(elaborator->solver, mark);
    elaborator->scope_count = scope_count;
  }
  // The pattern then meets the contradiction itself, and the message is about the pattern.
  return body->is_contradictory && !outer ? &fragment->written : body;
}

typedef struct Use {
  const Node *call;
  Node *const *arguments;
  uint32_t scope_shift;
  bool keeps_casts;
} Use;

static void inherit_types(Elaborator *elaborator, Node *node, const Node *from) {
  for (uint32_t i = 0; i < node->type_count && i < from->type_count; i++)
    if (node_slots(from)[i].types != UNKNOWN_TYPES)
      propagate_now(elaborator->solver, add_constraint(elaborator->solver, RULE_NARROW,
                                                       BECAUSE_INLINING, node, from, i));
}

// A copy of a node of the body, which to the user is part of the fragment's use.
static Node *copy_from_body(Elaborator *elaborator, const Use *use, const Node *node) {
  Node *const copy = node_copy(elaborator->reader, node);
  copy->place = use->call->place;
  copy->is_in_result = use->call->is_in_result;
  copy->is_inside_fragment = true;
  copy->fragment = use->call->fragment ? use->call->fragment : use->call->term;
  copy->annotations =
      annotations_shift_scopes(elaborator->reader, node->annotations, use->scope_shift);
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet types = node_slots(node)[i].types;
    const bool is_logged = is_tracing(elaborator->solver) && types != UNKNOWN_TYPES;
    node_slots(copy)[i] = (Slot){is_logged ? UNKNOWN_TYPES : types, 0};
    if (is_logged)
      propagate_now(elaborator->solver, add_narrowing(elaborator->solver, copy, i, types,
                                                      BECAUSE_FRAGMENT, copy->fragment));
  }
  return copy;
}

static Node *argument_for(Elaborator *elaborator, const Use *use, const Node *formal) {
  const Fragment *const fragment = use->call->term->fragment;
  uint32_t position = 0;
  while (position < fragment->operands.count && fragment->operands.items[position] != formal->name)
    position++;
  if (position == fragment->operands.count)
    return copy_from_body(elaborator, use, formal);
  Node *argument = use->arguments[position];
  if (formal->annotations->index) {
    const Annotations *const annotations =
        annotations_shift_scopes(elaborator->reader, formal->annotations, use->scope_shift);
    argument = node_copy(elaborator->reader, argument);
    argument->annotations = annotations_join(elaborator->reader, argument->annotations,
                                             annotations_unlisted(elaborator->reader, annotations));
  }
  if (use->keeps_casts && node_slots(formal)->types != UNKNOWN_TYPES) {
    argument = node_copy(elaborator->reader, argument);
    inherit_types(elaborator, argument, copy_from_body(elaborator, use, formal));
  }
  return argument;
}

static Node *instantiate(Elaborator *elaborator, const Use *use, const Node *node) {
  if (is_formal(node))
    return argument_for(elaborator, use, node);
  enter_level(elaborator->reporter);
  Node *const copy = copy_from_body(elaborator, use, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    copy->children[i] = instantiate(elaborator, use, node->children[i]);
  leave_level(elaborator->reporter);
  return copy;
}

static Node *const *scoped_arguments(Elaborator *elaborator, const Node *call, uint32_t scope) {
  Node **const arguments = ARENA_ARRAY(&elaborator->reporter->scratch, Node *, call->child_count);
  for (uint32_t i = 0; i < call->child_count; i++) {
    const ScopedName name = {scope, call->term->fragment->operands.items[i], false};
    const Annotations *const annotations =
        annotations_intern(elaborator->reader, &(Annotations){.scoped_names = {&name, 1}});
    arguments[i] =
        node_clone(elaborator->reader, call->children[i], &elaborator->reporter->scratch);
    arguments[i]->annotations =
        annotations_join(elaborator->reader, arguments[i]->annotations, annotations);
  }
  return arguments;
}

// What the use adds to the root of each alternative: the fragment's test, then its own annotations.
static const Annotations *annotations_of_use(Elaborator *elaborator, const Node *call,
                                             uint32_t scope_shift) {
  const Annotations *const test =
      annotations_shift_scopes(elaborator->reader, call->term->fragment->call, scope_shift);
  const Annotations *const own =
      elaborator->target->dialect->keeps_wrapper_transforms
          ? call->annotations
          : annotations_with_transform(elaborator->reader, call->annotations, NULL);
  return annotations_join(elaborator->reader, test, annotations_unlisted(elaborator->reader, own));
}

static void expand(Elaborator *elaborator, Node *node);

static void expand_fragment(Elaborator *elaborator, const Node *call) {
  const Fragment *const fragment = call->term->fragment;
  const Body *const body = body_of(elaborator, call->term);
  const Annotations *const annotations =
      annotations_of_use(elaborator, call, elaborator->scope_count);
  Use use = {call, call->children, 0, body == &fragment->written && !elaborator->solver->fragment};
  if (fragment->uses_operands)
    use.arguments = scoped_arguments(elaborator, call, ++elaborator->scope_count);
  use.scope_shift = elaborator->scope_count;
  elaborator->scope_count += body->scope_count;
  VEC_EACH (tree, &body->trees) {
    Node *root = instantiate(elaborator, &use, *tree);
    if (is_formal(*tree))
      root = node_copy(elaborator->reader, root);
    else
      root->is_inside_fragment = call->is_inside_fragment;
    if (call->name || !is_formal(*tree))
      root->name = call->name;
    root->annotations = annotations_join(elaborator->reader, root->annotations, annotations);
    inherit_types(elaborator, root, call);
    expand(elaborator, root);
  }
}

static void push_alternative(Elaborator *elaborator, Node *node, uint32_t start) {
  VEC_PUSH(&elaborator->node_stack, node);
  elaborator->reporter->current.node_count += node->child_count / 8U;
  if (elaborator->node_stack.count - start > MAX_VARIANTS)
    fail_at(elaborator->reporter, (Place){0}, "this pattern has more than %d alternatives",
            MAX_VARIANTS);
}

// Replaces the children's alternatives, from `start` on the stack, by their combinations.
static void combine(Elaborator *elaborator, const Node *node, const uint32_t *counts,
                    uint32_t start) {
  const uint32_t end = elaborator->node_stack.count;
  uint32_t *const choice = ARENA_ARRAY(&elaborator->reporter->scratch, uint32_t, node->child_count);
  do {
    Node *const copy = node_copy(elaborator->reader, node);
    for (uint32_t i = 0, first = start; i < node->child_count; first += counts[i++])
      copy->children[i] = elaborator->node_stack.items[first + choice[i]];
    push_alternative(elaborator, copy, end);
    enter_level(elaborator->reporter);
    leave_level(elaborator->reporter);
  } while (next_choice(choice, counts, node->child_count));
  const uint32_t made = elaborator->node_stack.count - end;
  memmove(elaborator->node_stack.items + start, elaborator->node_stack.items + end,
          made * sizeof node);
  elaborator->node_stack.count = start + made;
}

static void expand_children(Elaborator *elaborator, const Node *node) {
  const uint32_t start = elaborator->node_stack.count;
  uint32_t *const counts =
      arena_alloc(&elaborator->reporter->scratch, node->child_count * sizeof *counts);
  for (uint32_t i = 0; i < node->child_count; i++) {
    const uint32_t before = elaborator->node_stack.count;
    expand(elaborator, node->children[i]);
    counts[i] = elaborator->node_stack.count - before;
    if (!counts[i]) {
      elaborator->node_stack.count = start;
      return;
    }
  }
  combine(elaborator, node, counts, start);
}

// Pushes the node's alternatives on the stack.
static void expand(Elaborator *elaborator, Node *node) {
  enter_level(elaborator->reporter);
  if (node->term->kind == TERM_FRAGMENT)
    expand_fragment(elaborator, node);
  else if (node->child_count)
    expand_children(elaborator, node);
  else
    VEC_PUSH(&elaborator->node_stack, node);
  leave_level(elaborator->reporter);
}

NodeList inline_fragments(Elaborator *elaborator, NodeList trees) {
  const uint32_t start = elaborator->node_stack.count;
  VEC_RESERVE(&elaborator->node_stack, 0);
  VEC_EACH (tree, &trees)
    expand(elaborator, *tree);
  const uint32_t count = elaborator->node_stack.count - start;
  if (count > MAX_VARIANTS)
    fail_at(elaborator->reporter, (Place){0}, "this pattern has more than %d alternatives",
            MAX_VARIANTS);
  elaborator->node_stack.count = start;
  return (NodeList){
      ARENA_COPY(&elaborator->reporter->scratch, elaborator->node_stack.items + start, count),
      count};
}
