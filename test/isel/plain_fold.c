// The plain selector's rules for side effects, with no shortcut: it always searches the graph.
#include "test/isel/plain.h"

enum { TAKES_GLUE = NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE };
enum {
  EFFECTS = NODE_HAS_CHAIN | NODE_OUT_GLUE | TAKES_GLUE | NODE_MAY_LOAD | NODE_MAY_STORE |
            NODE_SIDE_EFFECT | NODE_MEMORY_OPERAND
};

static bool result_uses(const Tree *result, Symbol name) {
  if (result->name == name)
    return true;
  for (unsigned i = 0; i < result->child_count; i++) {
    const Tree *const child = result->children[i];
    if (!(result->term->kind == TERM_TRANSFORM && child->name) && result_uses(child, name))
      return true;
  }
  return false;
}

// A node whose value the result uses stays in the graph, with all under it.
static bool stays(const Plain *plain, const Visit *visit) {
  if (visit->parent < 0)
    return false;
  const Visit *const first = first_visit_named(plain, visit->tree->name);
  const bool is_used = first && first->tree->term->kind != TERM_COMPLEX &&
                       result_uses(plain->pattern->result, visit->tree->name);
  return visit->is_result || is_used || stays(plain, &plain->visits.items[visit->parent]);
}

uint32_t replaced_properties(const Plain *plain, const Visit *visit) {
  const TermKind kind = visit->tree->term->kind;
  const uint32_t all = kind == TERM_NODE || kind == TERM_COMPLEX ? tree_properties(visit->tree) : 0;
  return (all & (EFFECTS | NODE_VARIADIC)) && !stays(plain, visit) ? all : 0;
}

static bool is_replaced_chain(const Plain *plain, const Node *node) {
  VEC_EACH (visit, &plain->visits)
    if (visit->operand.value.node == node && (replaced_properties(plain, visit) & NODE_HAS_CHAIN))
      return true;
  return false;
}

static void follow(Plain *plain, Node *chain) {
  VEC_EACH (known, &plain->chains)
    if (*known == chain)
      return;
  if (!is_replaced_chain(plain, chain))
    VEC_PUSH(&plain->chains, chain);
}

static void follow_chain(Plain *plain, Node *chain) {
  bool joins_replaced = false;
  for (unsigned i = 0; chain->opcode == DAGFOLD_TOKEN_FACTOR && i < chain->operand_count; i++)
    joins_replaced |= is_replaced_chain(plain, chain->operands[i].node);
  for (unsigned i = 0; joins_replaced && i < chain->operand_count; i++)
    follow(plain, chain->operands[i].node);
  if (!joins_replaced)
    follow(plain, chain);
}

// Whether the visit is, or lies above, a folded effect.
static bool must_vanish(const Plain *plain, const Visit *visit) {
  VEC_EACH (other, &plain->visits)
    if (replaced_properties(plain, other) & EFFECTS)
      for (const Visit *at = other; at->parent >= 0; at = &plain->visits.items[at->parent])
        if (at == visit)
          return true;
  return false;
}

static bool can_vanish(Plain *plain, const Visit *visit) {
  const DagfoldValue value = visit->operand.value;
  for (unsigned i = 0; i < visit->tree->type_count; i++)
    if (host_use_count(&plain->trial->graph, dagfold_value(value.node, i)) != (i ? 0 : 1))
      return false;
  return !value.result && !((Node *)value.node)->is_pinned;
}

static bool vanishes(const Plain *plain, const Node *node) {
  VEC_EACH (visit, &plain->visits)
    if (visit->operand.value.node == node && (visit->parent < 0 || must_vanish(plain, visit)))
      return true;
  return false;
}

static bool comes_after(Plain *plain, Node *input, Node *node) {
  return input && input != node && host_depends(&plain->trial->graph, input, node);
}

static bool some_input_comes_after(Plain *plain, Node *node) {
  bool found = comes_after(plain, plain->glue, node);
  VEC_EACH (chain, &plain->chains)
    found |= comes_after(plain, *chain, node);
  VEC_EACH (user, &plain->trial->graph.nodes)
    for (unsigned i = 0; vanishes(plain, *user) && i < (*user)->operand_count; i++) {
      Node *const input = (*user)->operands[i].node;
      found |= !vanishes(plain, input) && comes_after(plain, input, node);
    }
  return found;
}

static bool can_move(Plain *plain, Node *node, uint32_t properties) {
  if ((properties & NODE_OUT_GLUE) &&
      host_use_count(&plain->trial->graph, dagfold_value(node, DAGFOLD_GLUE)))
    return false;
  if ((properties & TAKES_GLUE) && node->glue && some_input_comes_after(plain, node->glue))
    return false;
  return !(properties & NODE_HAS_CHAIN) || !some_input_comes_after(plain, node);
}

bool plain_may_fold(Plain *plain) {
  plain->chains.count = 0;
  plain->glue = NULL;
  VEC_EACH (visit, &plain->visits) {
    const uint32_t properties = replaced_properties(plain, visit);
    const Node *const node = visit->operand.value.node;
    if ((properties & NODE_HAS_CHAIN) && node->chain)
      follow_chain(plain, node->chain);
    if ((properties & TAKES_GLUE) && node->glue && plain->glue)
      return false;
    if ((properties & TAKES_GLUE) && node->glue)
      plain->glue = node->glue;
    if (must_vanish(plain, visit) && !can_vanish(plain, visit))
      return false;
  }
  VEC_EACH (visit, &plain->visits)
    if (visit->parent >= 0 &&
        !can_move(plain, visit->operand.value.node, replaced_properties(plain, visit)))
      return false;
  return true;
}
