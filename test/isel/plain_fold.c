// The plain selector's rules for side effects, with no shortcut: it always searches the graph.
#include "test/isel/plain.h"

enum { TAKES_GLUE = NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE };
enum {
  EFFECTS = NODE_HAS_CHAIN | NODE_OUT_GLUE | TAKES_GLUE | NODE_MAY_LOAD | NODE_MAY_STORE |
            NODE_SIDE_EFFECT | NODE_MEMORY_OPERAND
};

static bool result_uses(const Plain *plain, const Tree *result, Symbol name) {
  if (result->name == name)
    return true;
  const bool transforms =
      result->term->kind == TERM_TRANSFORM && transform_has_code(plain, result->term->transform);
  for (unsigned i = 0; i < result->child_count; i++)
    if (!(transforms && result->children[i]->name) && result_uses(plain, result->children[i], name))
      return true;
  return false;
}

// A node whose value the result uses stays in the graph, with all under it.
bool stays(const Plain *plain, const Visit *visit) {
  if (visit->parent < 0 && !pattern_goal(plain->pattern))
    return false;
  const Visit *const first = first_visit_named(plain, visit->tree->name);
  const bool is_used = first && first->tree->term->kind != TERM_COMPLEX &&
                       result_uses(plain, plain->pattern->result, visit->tree->name);
  return visit->is_result || is_used ||
         (visit->parent >= 0 && stays(plain, &plain->visits.items[visit->parent]));
}

uint32_t replaced_properties(const Plain *plain, const Visit *visit) {
  if (visit->is_of_rule || term_nonterminal(visit->tree->term))
    return visit->replaced;
  const TermKind kind = visit->tree->term->kind;
  const uint32_t all = kind == TERM_NODE || kind == TERM_COMPLEX ? tree_properties(visit->tree) : 0;
  return (all & (EFFECTS | NODE_VARIADIC)) && !stays(plain, visit) ? all : 0;
}

bool has_effects(const Plain *plain) {
  VEC_EACH (visit, &plain->visits)
    if (replaced_properties(plain, visit) & EFFECTS)
      return true;
  return false;
}

static bool is_root(const Plain *plain, const Visit *visit) {
  return visit->operand.value.node == plain->trial->root;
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
      for (const Visit *at = other; at && !is_root(plain, at);
           at = at->parent < 0 ? NULL : &plain->visits.items[at->parent])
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

static bool is_in_run_of_glue(const Plain *plain, const Node *node) {
  const Node *glued = plain->glue;
  while (glued && glued != node)
    glued = glued->glue;
  return glued != NULL;
}

// The nodes of a run of glue count as one.
static bool comes_after(Plain *plain, Node *input, Node *node) {
  if (is_in_run_of_glue(plain, input) && is_in_run_of_glue(plain, node))
    return false;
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

static bool chains_to(const Node *user, const Node *node) {
  bool found = user->chain == node;
  for (unsigned i = 0; i < user->operand_count; i++)
    found |= user->operands[i].node == node && user->operands[i].result == DAGFOLD_CHAIN;
  return found;
}

// Whether the chain has one user at most, and that goes with the matched nodes.
static bool leads_only_inward(Plain *plain, Node *node, bool may_be_joined) {
  if (host_use_count(&plain->trial->graph, dagfold_value(node, DAGFOLD_CHAIN)) > 1)
    return false;
  VEC_EACH (user, &plain->trial->graph.nodes)
    if (chains_to(*user, node))
      return is_replaced_chain(plain, *user) ||
             (may_be_joined && (*user)->opcode == DAGFOLD_TOKEN_FACTOR &&
              leads_only_inward(plain, *user, false));
  return may_be_joined;
}

static bool holds_up_glued_users(Plain *plain, Node *node) {
  Trial *const trial = plain->trial;
  if (!(replaced_properties(plain, plain->visits.items) & NODE_OUT_GLUE) ||
      !host_use_count(&trial->graph, dagfold_value(trial->root, DAGFOLD_GLUE)) ||
      leads_only_inward(plain, node, true))
    return false;
  return !trial->knows_glued_users || glued_users_depend(&trial->graph, trial->root, node);
}

bool is_chained_after(const Node *later, const Node *earlier) {
  bool found = later->chain && (later->chain == earlier || is_chained_after(later->chain, earlier));
  for (unsigned i = 0; later->opcode == DAGFOLD_TOKEN_FACTOR && i < later->operand_count; i++)
    found = found || later->operands[i].node == earlier ||
            is_chained_after(later->operands[i].node, earlier);
  return found;
}

static bool lies_under(const Plain *plain, const Visit *visit, const Visit *top) {
  while (visit > top && visit->parent >= 0)
    visit = &plain->visits.items[visit->parent];
  return visit == top;
}

static bool is_done_in_order(const Plain *plain, const Visit *earlier, const Visit *later) {
  VEC_EACH (first, &plain->mentions)
    VEC_EACH (second, &plain->mentions) {
      const bool are_free = first != second && first->is_free && second->is_free &&
                            only_load_of(plain, first) == earlier &&
                            only_load_of(plain, second) == later;
      if (first >= second && !are_free && performs(plain, first, earlier) &&
          performs(plain, second, later) && !(first == second && lies_under(plain, earlier, later)))
        return false;
    }
  return true;
}

static bool keeps_order(const Plain *plain) {
  VEC_EACH (earlier, &plain->visits)
    VEC_EACH (later, &plain->visits)
      if ((replaced_properties(plain, earlier) & replaced_properties(plain, later) &
           NODE_HAS_CHAIN) &&
          is_chained_after(later->operand.value.node, earlier->operand.value.node) &&
          !is_done_in_order(plain, earlier, later))
        return false;
  return true;
}

static bool has_open_space(const Plain *plain, const Visit *visit) {
  VEC_EACH (call, &visit->tree->annotations->calls)
    if (call->predicate->address_spaces.count)
      return false;
  return replaced_properties(plain, visit) & NODE_MEMORY_OPERAND;
}

static bool mixes_spaces(const Plain *plain, const Mention *mention) {
  const Node *first = NULL;
  VEC_EACH (visit, &plain->visits) {
    if (!has_open_space(plain, visit) || !performs(plain, mention, visit))
      continue;
    const Node *const node = visit->operand.value.node;
    first = first ? first : node;
    if (node->memory.address_space != first->memory.address_space)
      return true;
  }
  return false;
}

static bool uses_run_of_glue(const Plain *plain, const Tree *result) {
  const Visit *const named = first_visit_named(plain, result->name);
  const unsigned parts = named && named->results ? named->tree->term->complex->operand_count : 0;
  const DagfoldOperand *const operands = parts ? named->results : named ? &named->operand : NULL;
  bool found = false;
  for (unsigned i = 0; operands && i < (parts ? parts : 1); i++)
    found |= operands[i].kind == DAGFOLD_VALUE && is_in_run_of_glue(plain, operands[i].value.node);
  for (unsigned i = 0; i < result->child_count; i++)
    found |= uses_run_of_glue(plain, result->children[i]);
  return found;
}

// Whether an instruction would have to come between the glue and the one that takes it.
static bool splits_glue(const Plain *plain) {
  bool follows_run = false;
  VEC_EACH (chain, &plain->chains)
    follows_run |= is_in_run_of_glue(plain, *chain);
  for (const Mention *mention = plain->mentions.items; mention < plain->glue_taker; mention++) {
    const bool is_input = mention >= plain->mentions.items + plain->glue_taker->first_below;
    if ((follows_run && is_ordered(mention)) ||
        (is_input && uses_run_of_glue(plain, mention->tree)))
      return true;
  }
  return false;
}

static bool can_move(Plain *plain, Node *node, uint32_t properties) {
  if ((properties & NODE_OUT_GLUE) &&
      host_use_count(&plain->trial->graph, dagfold_value(node, DAGFOLD_GLUE)))
    return false;
  for (Node *glued = properties & TAKES_GLUE ? node->glue : NULL; glued; glued = glued->glue)
    if (some_input_comes_after(plain, glued))
      return false;
  return !(properties & NODE_HAS_CHAIN) ||
         !(some_input_comes_after(plain, node) || holds_up_glued_users(plain, node));
}

// The rest is for the pattern that uses it to find out.
static bool rule_may_fold(Plain *plain) {
  VEC_EACH (visit, &plain->visits)
    if (must_vanish(plain, visit) && !can_vanish(plain, visit))
      return false;
  plain_read_result(plain);
  return !(plain->is_pure && has_effects(plain)) && !gives_root(plain);
}

bool plain_may_fold(Plain *plain) {
  if (pattern_goal(plain->pattern))
    return rule_may_fold(plain);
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
    if (!is_root(plain, visit) &&
        !can_move(plain, visit->operand.value.node, replaced_properties(plain, visit)))
      return false;
  plain_read_result(plain);
  VEC_EACH (mention, &plain->mentions)
    if (mixes_spaces(plain, mention))
      return false;
  return keeps_order(plain) && !splits_glue(plain);
}
