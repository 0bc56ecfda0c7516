// Keys are hashes: a collision can only merge two branches of equal arity. Where patterns are to
// cover, a path goes on with the source's demands: the code and the features that a pattern must
// also have to be covered by it.
#include "patterns/check/source_index.h"

#include "support/containers/hash.h"

// A longer source is filed under this much of itself, which bounds the depth of a search.
enum { LONGEST_PATH = 96, MOST_DEMANDS = 16 };
enum { WILDCARD, LITERAL, IMMEDIATE, OPCODE, OTHER_TERM };
enum { DEMANDS_CODE, DEMANDS_COMPLEX, DEMANDS_FEATURE, DEMAND_KINDS };

// Filings are numbered from 1, in the order of adding.
typedef struct Filing {
  const Pattern *pattern;
  uint32_t earlier; // on its branch, or 0
} Filing;

typedef struct Branch {
  uint32_t first_child, next_sibling, previous_sibling; // the one with the latest filing first
  uint32_t last_here, last_below;                       // filings; the second counts those here too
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
  VEC_PUSH(&index->flat, (FlatNode){tree, own_key(index->target, tree), 0});
  for (uint32_t i = 0; i < arity_of(tree); i++)
    flatten(index, tree->children[i]);
  index->flat.items[position].end = index->flat.count;
}

// Keeps the demands sorted, and without repeats.
static void add_demand(ShapeIndex *index, unsigned kind, uint32_t number) {
  const uint32_t demand = number * DEMAND_KINDS + kind;
  uint32_t place = index->demands.count;
  while (place && index->demands.items[place - 1] > demand)
    place--;
  if (place && index->demands.items[place - 1] == demand)
    return;
  VEC_PUSH(&index->demands, demand);
  uint32_t *const at = index->demands.items + place;
  memmove(at + 1, at, (index->demands.count - 1 - place) * sizeof *at);
  *at = demand;
}

static void add_code_demands(ShapeIndex *index, const Tree *tree) {
  VEC_EACH (call, &tree->marks->calls)
    if (call->predicate->code)
      add_demand(index, DEMANDS_CODE, call->predicate->index);
  if (tree->term->kind == TERM_COMPLEX)
    add_demand(index, DEMANDS_COMPLEX, tree->term->index);
  for (uint32_t i = 0; i < tree->child_count; i++)
    add_code_demands(index, tree->children[i]);
}

static void add_feature_demands(ShapeIndex *index, FeatureList features) {
  VEC_EACH (feature, &features)
    add_demand(index, DEMANDS_FEATURE, (*feature)->index);
}

static void take_apart(ShapeIndex *index, const Pattern *pattern) {
  if (!index->branches.count)
    VEC_PUSH(&index->branches, (Branch){0}); // the root
  if (index->current == pattern)
    return;
  index->current = pattern;
  index->flat.count = index->demands.count = 0;
  flatten(index, pattern->source);
  if (index->relation != COVERING)
    return;
  add_code_demands(index, pattern->source);
  add_feature_demands(index, pattern->requirements->features);
  if (pattern->requirements->mode)
    add_feature_demands(index, pattern->requirements->mode->features);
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

// Takes the latest filing one step down, to a branch that is made from the model if need be.
static uint32_t grow(ShapeIndex *index, uint32_t parent, uint32_t edge, Branch model) {
  uint32_t child = int_map_get(&index->edges, key_pair(parent, edge));
  if (!child) {
    int_map_put(&index->edges, key_pair(parent, edge), child = index->branches.count);
    VEC_PUSH(&index->branches, model);
  }
  move_to_front(index->branches.items, parent, child);
  index->branches.items[child].last_below = index->filings.count;
  return child;
}

void shape_index_add(ShapeIndex *index, const Pattern *pattern) {
  take_apart(index, pattern);
  VEC_PUSH(&index->filings, (Filing){pattern, 0});
  uint32_t branch = 0;
  for (uint32_t i = 0; i < index->flat.count && i < LONGEST_PATH; i++) {
    const Tree *const tree = index->flat.items[i].tree;
    const Branch model = {.arity = arity_of(tree), .is_literal = tree->term->kind == TERM_LITERAL};
    branch = grow(index, branch, index->flat.items[i].key, model);
  }
  const bool is_whole = index->flat.count <= LONGEST_PATH;
  for (uint32_t i = 0; is_whole && i < index->demands.count && i < MOST_DEMANDS; i++)
    branch = grow(index, branch, index->demands.items[i], (Branch){0});
  VEC_LAST(&index->filings).earlier = index->branches.items[branch].last_here;
  index->branches.items[branch].last_here = index->filings.count;
}

typedef struct Search {
  const ShapeIndex *index;
  CandidateVisitor *visit;
  void *context;
  uint32_t floor; // filings up to this one do not matter
} Search;

// Positions count the flat nodes, and then the demands.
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
  const ShapeIndex *const index = search->index;
  const Filing *const filings = index->filings.items;
  for (uint32_t id = index->branches.items[branch].last_here; id > search->floor;
       id = filings[id - 1].earlier)
    if (search->visit(search->context, filings[id - 1].pattern))
      search->floor = id;
  if (to_skip)
    skip(search, branch, position, to_skip, false);
  else if (position < index->flat.count)
    follow_node(search, branch, position);
  else
    for (; position < index->flat.count + index->demands.count; position++)
      follow(search, branch, index->demands.items[position - index->flat.count], position + 1);
}

void shape_index_find(ShapeIndex *index, const Pattern *pattern, CandidateVisitor *visit,
                      void *context) {
  take_apart(index, pattern);
  search_from(&(Search){index, visit, context, 0}, 0, 0, 0);
}

void shape_index_free(ShapeIndex *index) {
  VEC_FREE(&index->branches);
  int_map_free(&index->edges);
  VEC_FREE(&index->filings);
  VEC_FREE(&index->flat);
  VEC_FREE(&index->demands);
  index->current = NULL;
}
