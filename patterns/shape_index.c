// The trie of sources. Keys are hashes: a collision can only merge two branches of equal arity.
#include "patterns/shape_index.h"

#include "support/hash.h"

// A longer source is filed under this much of itself, which bounds the depth of a search.
enum { LONGEST_PATH = 96 };
enum { WILDCARD, LITERAL, IMMEDIATE, OPCODE, OTHER_TERM };

bool is_wildcard(const Tree *tree) {
  switch (tree->term->kind) {
  case TERM_ANY:
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
  case TERM_REGISTER:
  case TERM_OPERAND:
  case TERM_COMPLEX:
    return true;
  default:
    return tree->term->kind == TERM_VALUE_TYPE && tree->name;
  }
}

uint64_t literal_bits(const Target *target, const Tree *literal) {
  const uint32_t width = target->types.items[literal->types[0]].bits;
  const uint64_t bits = (uint64_t)literal->term->literal;
  return width && width < 64 ? bits & ((UINT64_C(1) << width) - 1) : bits;
}

static uint16_t arity_of(const Tree *tree) { return is_wildcard(tree) ? 0 : tree->child_count; }

// All scalar integers are one kind of type here, since iPTR may be any of them.
static uint32_t key(const Target *target, const Tree *tree, uint64_t family, uint64_t identity) {
  const ValueType *const type = &target->types.items[tree->types[0]];
  const TypeId kind = type->is_integer && !type->is_vector ? target->pointer_type : tree->types[0];
  const uint64_t words[] = {identity, family << 32 | kind};
  return hash_bytes(words, sizeof words) << 8 | (family == OPCODE ? tree->child_count & 255U : 0);
}

static uint32_t own_key(const Target *target, const Tree *tree) {
  const Term *const term = tree->term;
  if (is_wildcard(tree))
    return key(target, tree, WILDCARD, 0);
  if (term->kind == TERM_LITERAL)
    return key(target, tree, LITERAL, literal_bits(target, tree));
  if (term->role == ROLE_IMMEDIATE)
    return key(target, tree, IMMEDIATE, 0);
  if (term->kind == TERM_NODE)
    return key(target, tree, OPCODE, key_pair(tree->child_count, term->node->opcode));
  return key(target, tree, OTHER_TERM, term->index);
}

static void flatten(ShapeIndex *index, const Tree *tree) {
  const uint32_t position = index->flat.count;
  VEC_PUSH(&index->flat, (FlatNode){tree, 0});
  for (uint32_t i = 0; i < arity_of(tree); i++)
    flatten(index, tree->children[i]);
  index->flat.items[position].end = index->flat.count;
}

static void start(ShapeIndex *index, const Pattern *pattern) {
  if (!index->earlier) {
    index->earlier = memory_zeroed(index->set->patterns.count, sizeof *index->earlier);
    VEC_PUSH(&index->branches, (Branch){0}); // its children are the groups
  }
  index->flat.count = 0;
  flatten(index, pattern->source);
}

static uint32_t grow(ShapeIndex *index, uint32_t parent, uint32_t edge, Branch child) {
  const uint32_t known = int_map_get(&index->edges, key_pair(parent, edge));
  if (known)
    return known;
  const uint32_t added = index->branches.count;
  child.next_sibling = index->branches.items[parent].first_child;
  index->branches.items[parent].first_child = added;
  VEC_PUSH(&index->branches, child);
  int_map_put(&index->edges, key_pair(parent, edge), added);
  return added;
}

void shape_index_add(ShapeIndex *index, uint32_t group, const Pattern *pattern) {
  start(index, pattern);
  uint32_t branch = grow(index, 0, group, (Branch){0});
  for (uint32_t i = 0; i < index->flat.count && i < LONGEST_PATH; i++) {
    const Tree *const tree = index->flat.items[i].tree;
    const Branch child = {.arity = arity_of(tree), .is_literal = tree->term->kind == TERM_LITERAL};
    branch = grow(index, branch, own_key(&index->set->target, tree), child);
  }
  const uint32_t rank = (uint32_t)(pattern - index->set->patterns.items);
  index->earlier[rank] = index->branches.items[branch].last_pattern;
  index->branches.items[branch].last_pattern = rank + 1;
}

typedef struct Query {
  const ShapeIndex *index;
  Relation relation;
  CandidateVisitor *visit;
  void *context;
} Query;

static void search(const Query *query, uint32_t branch, uint32_t position, uint32_t to_skip);

static void follow(const Query *query, uint32_t branch, uint32_t edge, uint32_t position) {
  const uint32_t child = int_map_get(&query->index->edges, key_pair(branch, edge));
  if (child)
    search(query, child, position, 0);
}

// Passes over `to_skip` whole subtrees of the filed sources, or over just a literal.
static void skip(const Query *query, uint32_t branch, uint32_t position, uint32_t to_skip,
                 bool only_literals) {
  const Branch *const branches = query->index->branches.items;
  for (uint32_t child = branches[branch].first_child; child; child = branches[child].next_sibling)
    if (!only_literals || branches[child].is_literal)
      search(query, child, position, to_skip - 1 + branches[child].arity);
}

static void search(const Query *query, uint32_t branch, uint32_t position, uint32_t to_skip) {
  const ShapeIndex *const index = query->index;
  const Target *const target = &index->set->target;
  for (uint32_t id = index->branches.items[branch].last_pattern; id; id = index->earlier[id - 1])
    query->visit(query->context, &index->set->patterns.items[id - 1]);
  if (to_skip || position == index->flat.count) {
    if (to_skip)
      skip(query, branch, position, to_skip, false);
    return;
  }
  const FlatNode node = index->flat.items[position];
  const bool overlaps = query->relation == OVERLAPPING;
  if (overlaps && is_wildcard(node.tree)) {
    skip(query, branch, node.end, 1, false);
    return;
  }
  follow(query, branch, own_key(target, node.tree), position + 1);
  if (!is_wildcard(node.tree))
    follow(query, branch, key(target, node.tree, WILDCARD, 0), node.end);
  if (overlaps && node.tree->term->kind == TERM_LITERAL)
    follow(query, branch, key(target, node.tree, IMMEDIATE, 0), node.end);
  else if (overlaps && node.tree->term->role == ROLE_IMMEDIATE)
    skip(query, branch, node.end, 1, true);
}

void shape_index_find(ShapeIndex *index, uint32_t group, const Pattern *pattern, Relation relation,
                      CandidateVisitor *visit, void *context) {
  start(index, pattern);
  follow(&(Query){index, relation, visit, context}, 0, group, 0);
}

void shape_index_free(ShapeIndex *index) {
  VEC_FREE(&index->branches);
  VEC_FREE(&index->flat);
  int_map_free(&index->edges);
  free(index->earlier);
}
