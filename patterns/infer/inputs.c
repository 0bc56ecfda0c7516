// Finds the inputs of a source as it was written: the nodes that have names.
#include "patterns/builder.h"

static void check_leaf(Builder *builder, const Node *leaf) {
  const Term *const term = leaf->term;
  if (!leaf->name && term->kind == TERM_REGISTER_CLASS)
    fail_at(builder, leaf->place, "this register needs a name, as in %s:$name", term->name);
  if (leaf->name && !term->record)
    fail_at(builder, leaf->place, "say what $%s is, with a register class, a type or 'node'",
            text_of(builder, leaf->name));
}

static Node *first_alternative(Builder *builder, Node *node) {
  const Work before = builder->work;
  builder->work.is_traced = false;
  Node *clone = node_clone(builder, node, &builder->scratch);
  const NodeList alternatives = inline_fragments(builder, (NodeList){&clone, 1});
  builder->work.scope_count = before.scope_count;
  builder->work.is_traced = before.is_traced;
  return alternatives.count ? alternatives.items[0] : node;
}

void collect_inputs(Builder *builder, Node *node, bool inlines) {
  if (inlines && node->name && !node->is_leaf) {
    collect_inputs(builder, first_alternative(builder, node), false);
    return;
  }
  descend(builder);
  if (node->is_leaf && !node->fragment)
    check_leaf(builder, node);
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const child = node->children[i];
    const bool is_empty =
        child->term->kind == TERM_FRAGMENT && !child->term->fragment->written.trees.count;
    if (!child->type_count && !is_empty)
      fail_at(builder, child->place, "'%s' has no value, so it cannot be an operand",
              node_text(builder, child));
    collect_inputs(builder, node->children[i], inlines);
  }
  if (node->name && node->term->role != ROLE_SOURCE_VALUE)
    VEC_PUSH(&builder->inputs, node);
  ascend(builder);
}

static bool disagree(const Node *first, const Node *second) {
  return first->term != second->term && first->term->kind != TERM_FRAGMENT &&
         second->term->kind != TERM_FRAGMENT;
}

// As in llvm-tblgen, a cast on one use of a name reaches the other before any rule runs.
static void join_uses(Builder *builder, const Node *first, const Node *again) {
  if (disagree(first, again))
    fail_at(builder, again->place, "$%s is '%s' here, but '%s' earlier; one name is one value",
            text_of(builder, again->name), again->term->name, first->term->name);
  if (first->type_count && again->type_count)
    propagate_now(builder, add_constraint(builder, RULE_SAME, BECAUSE_NAME, first, again, 0));
}

void index_inputs(Builder *builder) {
  forget_names(builder);
  VEC_EACH (input, &builder->inputs) {
    NameUse *const use = name_use(builder, (*input)->name);
    if (!use->count[SOURCE]++)
      use->first[SOURCE] = *input;
    else
      join_uses(builder, use->first[SOURCE], *input);
  }
}
