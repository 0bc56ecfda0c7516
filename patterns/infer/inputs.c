// Finds the inputs of a source as it was written: the nodes that have names.
#include "patterns/infer/elaborator.h"

static void check_leaf(Elaborator *elaborator, const Node *leaf) {
  const Term *const term = leaf->term;
  if (!leaf->name && term->kind == TERM_REGISTER_CLASS)
    fail_at(elaborator->reporter, leaf->place, "this register needs a name, as in %s:$name",
            term->name);
  if (leaf->name && !term->record)
    fail_at(elaborator->reporter, leaf->place,
            "say what $%s is, with a register class, a type or 'node'",
            spelling_of(elaborator->schema, leaf->name));
}

// Leaves no line in a trace, and uses up no scope.
static Node *first_alternative(Elaborator *elaborator, Node *node) {
  const uint32_t scope_count = elaborator->scope_count;
  const bool was_tracing = is_tracing(elaborator->solver);
  set_tracing(elaborator->solver, false);
  Node *clone = node_clone(elaborator->reader, node, &elaborator->reporter->scratch);
  const NodeList alternatives = inline_fragments(elaborator, (NodeList){&clone, 1});
  set_tracing(elaborator->solver, was_tracing);
  elaborator->scope_count = scope_count;
  return alternatives.count ? alternatives.items[0] : node;
}

void collect_inputs(Elaborator *elaborator, Node *node, bool inlines) {
  if (inlines && node->name && !node->is_leaf) {
    collect_inputs(elaborator, first_alternative(elaborator, node), false);
    return;
  }
  enter_level(elaborator->reporter);
  if (node->is_leaf && !node->fragment)
    check_leaf(elaborator, node);
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const child = node->children[i];
    const bool is_empty =
        child->term->kind == TERM_FRAGMENT && !child->term->fragment->written.trees.count;
    if (!child->type_count && !is_empty)
      fail_at(elaborator->reporter, child->place, "'%s' has no value, so it cannot be an operand",
              node_text(elaborator->reader, child));
    // Its rules say what that is.
    if (term_nonterminal(node->term) && child->name && !child->term->record)
      VEC_PUSH(&elaborator->inputs, node->children[i]);
    else
      collect_inputs(elaborator, node->children[i], inlines);
  }
  if (node->name && node->term->role != ROLE_SOURCE_VALUE)
    VEC_PUSH(&elaborator->inputs, node);
  leave_level(elaborator->reporter);
}

static bool disagree(const Node *first, const Node *second) {
  return first->term != second->term && first->term->kind != TERM_FRAGMENT &&
         second->term->kind != TERM_FRAGMENT;
}

// As in llvm-tblgen, a cast on one use of a name reaches the other before any rule runs.
static void join_uses(Elaborator *elaborator, const Node *first, const Node *again) {
  if (disagree(first, again))
    fail_at(elaborator->reporter, again->place,
            "$%s is '%s' here, but '%s' earlier; one name is one value",
            spelling_of(elaborator->schema, again->name), again->term->name, first->term->name);
  if (first->type_count && again->type_count)
    propagate_now(elaborator->solver,
                  add_constraint(elaborator->solver, RULE_SAME, BECAUSE_NAME, first, again, 0));
}

void index_inputs(Elaborator *elaborator) {
  forget_names(&elaborator->reader->names);
  VEC_EACH (input, &elaborator->inputs) {
    NameUse *const use = name_use(&elaborator->reader->names, (*input)->name);
    if (!use->count[SOURCE]++)
      use->first[SOURCE] = *input;
    else
      join_uses(elaborator, use->first[SOURCE], *input);
  }
}
