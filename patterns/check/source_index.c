// Keys are hashes: a collision can only merge two branches of equal arity. Where patterns are to
// cover, a path goes on with the source's tests: the code and the features that a pattern must
// also have to be covered by it.
#include "patterns/check/source_index.h"

#include "support/containers/hash.h"

// A longer source is filed under this much of itself, which bounds the depth of a search.
enum { LONGEST_PATH = 96, MOST_TESTS = 16 };
enum { WILDCARD, LITERAL, IMMEDIATE, OPCODE, OTHER_TERM };
enum { TESTS_CODE, TESTS_COMPLEX, TESTS_FEATURE, TEST_KINDS };

// Entries are numbered from 1, in the order of adding.
typedef struct IndexEntry {
  const Pattern *pattern;
  uint32_t earlier; // on its branch, or 0
} IndexEntry;

typedef struct Branch {
  uint32_t first_child, next_sibling, previous_sibling; // the one with the latest entry first
  uint32_t last_here, last_below;                       // entries; the second counts those here too
  uint16_t arity;
  bool is_literal;
} Branch;

typedef struct FlatNode {
  const Tree *tree;
  uint32_t key;
  uint32_t end; // the position after its last descendant
} FlatNode;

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
  assert(literal->term->kind == TERM_LITERAL);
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

static void flatten(SourceIndex *index, const Tree *tree) {
  const uint32_t position = index->flat.count;
  VEC_PUSH(&index->flat, (FlatNode){tree, own_key(index->target, tree), 0});
  for (uint32_t i = 0; i < arity_of(tree); i++)
    flatten(index, tree->children[i]);
  index->flat.items[position].end = index->flat.count;
}

// Keeps the tests sorted, and without repeats.
static void add_test(SourceIndex *index, unsigned kind, uint32_t number) {
  const uint32_t test = number * TEST_KINDS + kind;
  uint32_t place = index->tests.count;
  while (place && index->tests.items[place - 1] > test)
    place--;
  if (place && index->tests.items[place - 1] == test)
    return;
  VEC_PUSH(&index->tests, test);
  uint32_t *const at = index->tests.items + place;
  memmove(at + 1, at, (index->tests.count - 1 - place) * sizeof *at);
  *at = test;
}

static void add_code_tests(SourceIndex *index, const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->code)
      add_test(index, TESTS_CODE, call->predicate->index);
  if (tree->term->kind == TERM_COMPLEX)
    add_test(index, TESTS_COMPLEX, tree->term->index);
  for (uint32_t i = 0; i < tree->child_count; i++)
    add_code_tests(index, tree->children[i]);
}

static void add_feature_tests(SourceIndex *index, FeatureList features) {
  VEC_EACH (feature, &features)
    add_test(index, TESTS_FEATURE, (*feature)->index);
}

static void take_apart(SourceIndex *index, const Pattern *pattern) {
  if (!index->branches.count)
    VEC_PUSH(&index->branches, (Branch){0}); // the root
  if (index->current == pattern)
    return;
  index->current = pattern;
  index->flat.count = index->tests.count = 0;
  flatten(index, pattern->source);
  if (index->relation != COVERING)
    return;
  add_code_tests(index, pattern->source);
  add_feature_tests(index, pattern->requirements->features);
  if (pattern->requirements->mode)
    add_feature_tests(index, pattern->requirements->mode->features);
}

// Branch 0 is no one's sibling, so it takes the writes that a missing neighbour would.
static void move_to_front(Branch *branches, uint32_t parent, uint32_t child) {
  const uint32_t first = branches[parent].first_child;
  if (first == child)
    return;
  Branch *const moved = &branches[child];
  branches[moved->previous_sibling].next_sibling = moved->next_sibling;
  branches[moved->next_sibling].previous_sibling = moved->previous_sibling;
  moved->previous_sibling = 0;
  moved->next_sibling = first;
  branches[first].previous_sibling = branches[parent].first_child = child;
}

// Takes the latest entry one level down, to a branch that is made from the model if need be.
static uint32_t grow(SourceIndex *index, uint32_t parent, uint32_t edge, Branch model) {
  uint32_t child = int_map_get(&index->edges, key_pair(parent, edge));
  if (!child) {
    int_map_put(&index->edges, key_pair(parent, edge), child = index->branches.count);
    VEC_PUSH(&index->branches, model);
  }
  move_to_front(index->branches.items, parent, child);
  index->branches.items[child].last_below = index->entries.count;
  return child;
}

void source_index_add(SourceIndex *index, const Pattern *pattern) {
  assert(!pattern->source->varies_by_mode);
  take_apart(index, pattern);
  VEC_PUSH(&index->entries, (IndexEntry){pattern, 0});
  uint32_t branch = 0;
  for (uint32_t i = 0; i < index->flat.count && i < LONGEST_PATH; i++) {
    const Tree *const tree = index->flat.items[i].tree;
    const Branch model = {.arity = arity_of(tree), .is_literal = tree->term->kind == TERM_LITERAL};
    branch = grow(index, branch, index->flat.items[i].key, model);
  }
  const bool is_whole = index->flat.count <= LONGEST_PATH;
  for (uint32_t i = 0; is_whole && i < index->tests.count && i < MOST_TESTS; i++)
    branch = grow(index, branch, index->tests.items[i], (Branch){0});
  VEC_LAST(&index->entries).earlier = index->branches.items[branch].last_here;
  index->branches.items[branch].last_here = index->entries.count;
}

typedef struct Search {
  const SourceIndex *index;
  CandidateVisitor *visit;
  void *context;
  uint32_t floor; // entries up to this one do not matter
} Search;

// Positions count the flat nodes, and then the tests.
static void search_from(Search *search, uint32_t branch, uint32_t position, uint32_t to_skip);

static void follow(Search *search, uint32_t branch, uint32_t edge, uint32_t position) {
  const uint32_t child = int_map_get(&search->index->edges, key_pair(branch, edge));
  if (child && search->index->branches.items[child].last_below > search->floor)
    search_from(search, child, position, 0);
}

// Passes over `to_skip` whole subtrees of the filed sources, or over just a literal.
static void skip(Search *search, uint32_t branch, uint32_t position, uint32_t to_skip,
                 bool only_literals) {
  const Branch *const branches = search->index->branches.items;
  for (uint32_t child = branches[branch].first_child;
       child && branches[child].last_below > search->floor; child = branches[child].next_sibling)
    if (!only_literals || branches[child].is_literal)
      search_from(search, child, position, to_skip - 1 + branches[child].arity);
}

static void follow_node(Search *search, uint32_t branch, uint32_t position) {
  const Target *const target = search->index->target;
  const FlatNode node = search->index->flat.items[position];
  const bool overlaps = search->index->relation == OVERLAPPING;
  if (overlaps && is_wildcard(node.tree)) {
    skip(search, branch, node.end, 1, false);
    return;
  }
  follow(search, branch, node.key, position + 1);
  if (!is_wildcard(node.tree))
    follow(search, branch, key(target, node.tree, WILDCARD, 0), node.end);
  if (overlaps && node.tree->term->kind == TERM_LITERAL)
    follow(search, branch, key(target, node.tree, IMMEDIATE, 0), node.end);
  else if (overlaps && node.tree->term->role == ROLE_IMMEDIATE)
    skip(search, branch, node.end, 1, true);
}

static void search_from(Search *search, uint32_t branch, uint32_t position, uint32_t to_skip) {
  const SourceIndex *const index = search->index;
  const IndexEntry *const entries = index->entries.items;
  for (uint32_t id = index->branches.items[branch].last_here; id > search->floor;
       id = entries[id - 1].earlier)
    if (search->visit(search->context, entries[id - 1].pattern))
      search->floor = id;
  if (to_skip)
    skip(search, branch, position, to_skip, false);
  else if (position < index->flat.count)
    follow_node(search, branch, position);
  else
    for (; position < index->flat.count + index->tests.count; position++)
      follow(search, branch, index->tests.items[position - index->flat.count], position + 1);
}

void source_index_find(SourceIndex *index, const Pattern *pattern, CandidateVisitor *visit,
                       void *context) {
  take_apart(index, pattern);
  search_from(&(Search){index, visit, context, 0}, 0, 0, 0);
}

void source_index_free(SourceIndex *index) {
  VEC_FREE(&index->branches);
  int_map_free(&index->edges);
  VEC_FREE(&index->entries);
  VEC_FREE(&index->flat);
  VEC_FREE(&index->tests);
  index->current = NULL;
}
