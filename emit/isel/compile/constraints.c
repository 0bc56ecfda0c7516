// Finds a pattern's constraints.
#include "emit/isel/compile/constraints.h"

// The pattern engine makes no variant with one of these on the left.
static bool is_constant(const Matcher *matcher, const Tree *tree) {
  const Term *const term = tree->term;
  if (term->kind == TERM_NODE)
    return !tree->child_count && opcode_number(&matcher->numbering, term->node) == DF_IMM;
  return term->kind == TERM_LITERAL || term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS;
}

unsigned swappable_operand(const Matcher *matcher, const Tree *node) {
  if (node->child_count < 2 || !(tree_properties(node) & NODE_COMMUTATIVE))
    return NO_SWAP;
  const uint32_t left = tree_intrinsic(node) != NULL;
  if (left + 1 >= node->child_count || !is_constant(matcher, node->children[left + 1]) ||
      is_constant(matcher, node->children[left]))
    return NO_SWAP;
  return left;
}

const char *test_noun(Test test) {
  static const char *const nouns[] = {
      [DF_ON_OPCODE] = "opcode",       [DF_ON_TYPE] = "type",
      [DF_ON_CONSTANT] = "value",      [DF_ON_INTRINSIC] = "intrinsic",
      [DF_ON_EXTENSION] = "extension", [DF_ON_TRUNCATION] = "truncation"};
  return nouns[test_kind(test)];
}

unsigned last_step(Path path) {
  while (path > 15)
    path >>= 4;
  return path;
}

static unsigned step_to_child(const Tree *node, unsigned left, uint32_t child) {
  if (left == 1 && (child == 1 || child == 2))
    return 0;
  if (left == 0 && child < 2) {
    const TermKind constant = node->children[1]->term->kind;
    if (constant == TERM_ALL_ONES || constant == TERM_ALL_ZEROS)
      return 0;
    return child ? DF_CONSTANT_SIDE : DF_OTHER_SIDE;
  }
  return child + 1 < DF_OTHER_SIDE ? child + 1 : 0;
}

Path child_path(const Tree *node, unsigned left, Path path, uint32_t child) {
  if (path >> 4 * (DF_PATH_STEPS - 1))
    return NO_PATH;
  unsigned shift = 0;
  while (path >> shift)
    shift += 4;
  const unsigned step = step_to_child(node, left, child);
  return step ? path | step << shift : NO_PATH;
}

TypeId principal_type(const Tree *root) {
  const Tree *const tree = !root->type_count && root->child_count ? root->children[0] : root;
  return tree->type_count ? tree->types[0] : NO_TYPE;
}

bool has_predicate_code(const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->code_kind != CODE_NONE)
      return true;
  return false;
}

bool has_checked_type(const Target *target, const Tree *tree) {
  return tree->type_count && tree->types[0] && tree->types[0] != target->other_type &&
         tree->term->kind != TERM_INTRINSIC;
}

static void constrain(MatchConstraints *constraints, unsigned kind, Path path, uint32_t key) {
  VEC_PUSH(constraints, (MatchConstraint){test_at(kind, path), key});
}

static void constrain_constant(const Target *target, const Tree *tree, Path path,
                               MatchConstraints *constraints) {
  if (!has_checked_type(target, tree))
    return;
  int64_t number = tree->term->literal;
  const uint32_t bits = target->types.items[tree->types[0]].bits;
  if (!bits && (number < INT8_MIN || number > INT8_MAX))
    return; // the key would depend on the width of a pointer
  if (bits && bits < 16) {
    const int64_t sign = 1 << (bits - 1);
    number = ((number & (2 * sign - 1)) ^ sign) - sign;
  }
  constrain(constraints, DF_ON_CONSTANT, path, (uint32_t)number & DF_KEY_MASK);
}

static void constrain_tree(Matcher *matcher, const Tree *tree, Path path,
                           MatchConstraints *constraints) {
  const Target *const target = matcher->set->target;
  // Types further down seldom tell more, and a side of two constants may have either's type.
  if (path < DF_OTHER_SIDE && has_checked_type(target, tree) &&
      tree->types[0] != target->pointer_type)
    constrain(constraints, DF_ON_TYPE, path, tree->types[0]);
  if (tree->term->kind == TERM_LITERAL)
    constrain_constant(target, tree, path, constraints);
  if (tree->term->kind != TERM_NODE)
    return;
  if (path)
    constrain(constraints, DF_ON_OPCODE, path,
              opcode_number(&matcher->numbering, tree->term->node));
  const Intrinsic *const intrinsic = tree_intrinsic(tree);
  if (intrinsic)
    constrain(constraints, DF_ON_INTRINSIC, path,
              callee_number(&matcher->numbering, intrinsic) & DF_KEY_MASK);
  const unsigned left = swappable_operand(matcher, tree);
  for (uint32_t i = intrinsic != NULL; i < tree->child_count; i++) {
    const Path below = child_path(tree, left, path, i);
    if (below != NO_PATH)
      constrain_tree(matcher, tree->children[i], below, constraints);
  }
}

static void constrain_member(MatchConstraints *constraints, unsigned kind, unsigned set) {
  if (__builtin_popcount(set) == 1)
    constrain(constraints, kind, 0, (uint32_t)__builtin_ctz(set));
}

static void constrain_access(const Tree *root, MatchConstraints *constraints) {
  if (!root->annotations->calls.count)
    return;
  const Accesses allowed = allowed_accesses(annotations_facts(root->annotations));
  constrain_member(constraints, DF_ON_EXTENSION, allowed.extensions);
  constrain_member(constraints, DF_ON_TRUNCATION, allowed.truncations);
}

void list_constraints(Matcher *matcher, const Pattern *pattern, MatchConstraints *constraints) {
  const Tree *const root = pattern->source;
  if (pattern_goal(pattern) && root->term->kind == TERM_NODE)
    constrain(constraints, DF_ON_OPCODE, 0, opcode_number(&matcher->numbering, root->term->node));
  constrain_tree(matcher, root, 0, constraints);
  if (!pattern_goal(pattern)) // the host may be asked only about a node that is known to have one
    constrain_access(root, constraints);
}
