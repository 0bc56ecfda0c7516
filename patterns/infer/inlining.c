// Replaces each use of a fragment by its body, once for each combination of alternatives.
//
// llvm-tblgen drops a cast on a fragment's operand, and the transform of a fragment that only
// wraps another. LLVM's targets have grown around that, so only the prelude keeps them.
#include "patterns/builder.h"

typedef struct Use {
  const Node *call;
  Node *const *arguments;
  uint32_t scope_shift;
  bool keeps_casts;
} Use;

static void inherit_types(Builder *builder, Node *node, const Node *from) {
  for (uint32_t i = 0; i < node->type_count && i < from->type_count; i++)
    if (node_slots(from)[i].types != UNKNOWN_TYPES)
      propagate_now(builder, add_constraint(builder, RULE_NARROW, BECAUSE_INLINING, node, from, i));
}

// A copy of a node of the body, which to the user is part of the fragment's use.
static Node *copy_from_body(Builder *builder, const Use *use, const Node *node) {
  Node *const copy = node_copy(builder, node);
  copy->place = use->call->place;
  copy->is_in_result = use->call->is_in_result;
  copy->is_inside_fragment = true;
  copy->fragment = use->call->fragment ? use->call->fragment : use->call->term;
  copy->annotations = annotations_shift_scopes(builder, node->annotations, use->scope_shift);
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet types = node_slots(node)[i].types;
    const bool is_logged = builder->work.is_traced && types != UNKNOWN_TYPES;
    node_slots(copy)[i] = (Slot){is_logged ? UNKNOWN_TYPES : types, 0};
    if (is_logged)
      propagate_now(builder,
                    add_narrowing(builder, copy, i, types, BECAUSE_FRAGMENT, copy->fragment));
  }
  return copy;
}

static Node *argument_for(Builder *builder, const Use *use, const Node *formal) {
  const Fragment *const fragment = use->call->term->fragment;
  uint32_t position = 0;
  while (position < fragment->operands.count && fragment->operands.items[position] != formal->name)
    position++;
  if (position == fragment->operands.count)
    return copy_from_body(builder, use, formal);
  Node *argument = use->arguments[position];
  if (formal->annotations->index) {
    const Annotations *const annotations =
        annotations_shift_scopes(builder, formal->annotations, use->scope_shift);
    argument = node_copy(builder, argument);
    argument->annotations = annotations_join(builder, argument->annotations,
                                             annotations_unlisted(builder, annotations));
  }
  if (use->keeps_casts && node_slots(formal)->types != UNKNOWN_TYPES) {
    argument = node_copy(builder, argument);
    inherit_types(builder, argument, copy_from_body(builder, use, formal));
  }
  return argument;
}

static Node *instantiate(Builder *builder, const Use *use, const Node *node) {
  if (is_formal(node))
    return argument_for(builder, use, node);
  descend(builder);
  Node *const copy = copy_from_body(builder, use, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    copy->children[i] = instantiate(builder, use, node->children[i]);
  ascend(builder);
  return copy;
}

static Node *const *scoped_arguments(Builder *builder, const Node *call, uint32_t scope) {
  Node **const arguments = ARENA_ARRAY(&builder->scratch, Node *, call->child_count);
  for (uint32_t i = 0; i < call->child_count; i++) {
    const ScopedName name = {scope, call->term->fragment->operands.items[i], false};
    const Annotations *const annotations =
        annotations_intern(builder, &(Annotations){.scoped_names = {&name, 1}});
    arguments[i] = node_clone(builder, call->children[i], &builder->scratch);
    arguments[i]->annotations = annotations_join(builder, arguments[i]->annotations, annotations);
  }
  return arguments;
}

// What the use adds to the root of each alternative: the fragment's test, then its own annotations.
static const Annotations *annotations_of_use(Builder *builder, const Node *call,
                                             uint32_t scope_shift) {
  const Annotations *const test =
      annotations_shift_scopes(builder, call->term->fragment->call, scope_shift);
  const Annotations *const own = builder->target->is_on_prelude
                                     ? call->annotations
                                     : annotations_with_transform(builder, call->annotations, NULL);
  return annotations_join(builder, test, annotations_unlisted(builder, own));
}

static void expand(Builder *builder, Node *node);

static void expand_fragment(Builder *builder, const Node *call) {
  const Fragment *const fragment = call->term->fragment;
  const Body *const body = body_of(builder, call->term);
  const Annotations *const annotations =
      annotations_of_use(builder, call, builder->work.scope_count);
  Use use = {call, call->children, 0, body == &fragment->written && !builder->work.fragment};
  if (fragment->uses_operands)
    use.arguments = scoped_arguments(builder, call, ++builder->work.scope_count);
  use.scope_shift = builder->work.scope_count;
  builder->work.scope_count += body->scope_count;
  VEC_EACH (tree, &body->trees) {
    Node *root = instantiate(builder, &use, *tree);
    if (is_formal(*tree))
      root = node_copy(builder, root);
    else
      root->is_inside_fragment = call->is_inside_fragment;
    if (call->name || !is_formal(*tree))
      root->name = call->name;
    root->annotations = annotations_join(builder, root->annotations, annotations);
    inherit_types(builder, root, call);
    expand(builder, root);
  }
}

static void push_alternative(Builder *builder, Node *node, uint32_t start) {
  VEC_PUSH(&builder->node_stack, node);
  builder->work.node_count += node->child_count / 8U;
  if (builder->node_stack.count - start > MAX_VARIANTS)
    fail_at(builder, (Place){0}, "this pattern has more than %d alternatives", MAX_VARIANTS);
}

// Replaces the children's alternatives, from `start` on the stack, by their combinations.
static void combine(Builder *builder, const Node *node, const uint32_t *counts, uint32_t start) {
  const uint32_t end = builder->node_stack.count;
  uint32_t *const choice = ARENA_ARRAY(&builder->scratch, uint32_t, node->child_count);
  do {
    Node *const copy = node_copy(builder, node);
    for (uint32_t i = 0, first = start; i < node->child_count; first += counts[i++])
      copy->children[i] = builder->node_stack.items[first + choice[i]];
    push_alternative(builder, copy, end);
    descend(builder);
    ascend(builder);
  } while (next_choice(choice, counts, node->child_count));
  const uint32_t made = builder->node_stack.count - end;
  memmove(builder->node_stack.items + start, builder->node_stack.items + end, made * sizeof node);
  builder->node_stack.count = start + made;
}

static void expand_children(Builder *builder, const Node *node) {
  const uint32_t start = builder->node_stack.count;
  uint32_t *const counts = arena_alloc(&builder->scratch, node->child_count * sizeof *counts);
  for (uint32_t i = 0; i < node->child_count; i++) {
    const uint32_t before = builder->node_stack.count;
    expand(builder, node->children[i]);
    counts[i] = builder->node_stack.count - before;
    if (!counts[i]) {
      builder->node_stack.count = start;
      return;
    }
  }
  combine(builder, node, counts, start);
}

// Pushes the node's alternatives on the stack.
static void expand(Builder *builder, Node *node) {
  descend(builder);
  if (node->term->kind == TERM_FRAGMENT)
    expand_fragment(builder, node);
  else if (node->child_count)
    expand_children(builder, node);
  else
    VEC_PUSH(&builder->node_stack, node);
  ascend(builder);
}

NodeList inline_fragments(Builder *builder, NodeList trees) {
  const uint32_t start = builder->node_stack.count;
  VEC_RESERVE(&builder->node_stack, 0);
  VEC_EACH (tree, &trees)
    expand(builder, *tree);
  const uint32_t count = builder->node_stack.count - start;
  if (count > MAX_VARIANTS)
    fail_at(builder, (Place){0}, "this pattern has more than %d alternatives", MAX_VARIANTS);
  builder->node_stack.count = start;
  return (NodeList){ARENA_COPY(&builder->scratch, builder->node_stack.items + start, count), count};
}
