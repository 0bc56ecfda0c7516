// Hash-conses trees.
#include "patterns/read/tree_pool.h"

void tree_pool_init(TreePool *pool, Reporter *reporter, const TypeSets *type_sets, Arena *arena) {
  *pool = (TreePool){reporter, type_sets, arena};
  VEC_RESERVE(&pool->stack, 0);
  pool->identity = ARENA_ARRAY(arena, TypeId, MAX_TYPES + MAX_VARYING_TYPES);
  for (uint32_t type = 0; type < MAX_TYPES + MAX_VARYING_TYPES; type++)
    pool->identity[type] = (TypeId)type;
}

void tree_pool_free(TreePool *pool) {
  VEC_FREE(&pool->trees);
  hash_index_free(&pool->index);
  VEC_FREE(&pool->stack);
  symbols_free(&pool->type_lists);
  VEC_FREE(&pool->varying);
  int_map_free(&pool->varying_ids);
  int_map_free(&pool->children_in_mode);
}

static const TypeId *intern_types(TreePool *pool, const TypeId *types, uint32_t count) {
  if (count <= 1)
    return &pool->identity[count ? types[0] : NO_TYPE];
  const Symbol list = symbol_intern(&pool->type_lists, (const char *)types, count * sizeof *types);
  return (const TypeId *)(const void *)symbol_text(&pool->type_lists, list);
}

uint32_t tree_properties(const Tree *tree) {
  return term_properties(tree->term, tree->child_count ? tree->children[0]->term : NULL);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * HASH_MULTIPLIER;
  return hash ^ hash >> 32;
}

static void summarise(Tree *tree) {
  uint64_t shape = mix(tree->term->index, (uint64_t)tree->annotations->bare->index << 32);
  for (uint32_t i = 0; i < tree->type_count; i++) {
    shape = mix(shape, tree->types[i]);
    tree->varies_by_mode |= tree->types[i] >= MAX_TYPES;
  }
  VEC_EACH (call, &tree->annotations->calls)
    tree->has_scopes |= call->scope != 0;
  tree->can_commute = (tree_properties(tree) & (NODE_COMMUTATIVE | NODE_ASSOCIATIVE)) != 0;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const Tree *const child = tree->children[i];
    shape = mix(shape, child->shape);
    tree->can_commute |= child->can_commute;
    tree->varies_by_mode |= child->varies_by_mode;
    tree->has_scopes |= child->has_scopes;
  }
  tree->can_commute &= tree->term->kind == TERM_NODE;
  tree->shape = shape & 0x1fffffff;
}

static bool is_same(const Tree *tree, const Tree *head, const Tree *const *children) {
  if (tree->term != head->term || tree->name != head->name || tree->types != head->types ||
      tree->annotations != head->annotations || tree->child_count != head->child_count ||
      tree->type_count != head->type_count || tree->is_leaf != head->is_leaf)
    return false;
  for (uint32_t i = 0; i < head->child_count; i++)
    if (tree->children[i] != children[i])
      return false;
  return true;
}

const Tree *tree_like(TreePool *pool, const Tree *head) {
  assert(pool->stack.count >= head->child_count);
  pool->stack.count -= head->child_count;
  const Tree *const *const children = pool->stack.items + pool->stack.count;
  uint64_t hash = mix(key_pair(head->term->index, head->name), head->annotations->index);
  hash = mix(hash, head->types[0]);
  for (uint32_t i = 0; i < head->child_count; i++)
    hash = mix(hash, children[i]->index);
  HashProbe probe = hash_index_probe(&pool->index, (uint32_t)hash);
  for (uint32_t id; (id = hash_index_next(&pool->index, &probe));)
    if (is_same(pool->trees.items[id - 1], head, children))
      return pool->trees.items[id - 1];
  Tree *const tree = arena_alloc(pool->arena, sizeof *tree + head->child_count * sizeof tree);
  *tree = *head;
  for (uint32_t i = 0; i < head->child_count; i++)
    tree->children[i] = children[i];
  tree->index = pool->trees.count;
  tree->varies_by_mode = tree->has_scopes = false;
  summarise(tree);
  VEC_PUSH(&pool->trees, tree);
  hash_index_insert(&pool->index, &probe, pool->trees.count);
  return tree;
}

static TypeId type_id(TreePool *pool, TypeSet plain) {
  if (plain < pool->type_sets->target->types.count)
    return (TypeId)plain;
  uint32_t id = int_map_get(&pool->varying_ids, plain);
  if (!id) {
    if (pool->varying.count == MAX_VARYING_TYPES)
      fail_at(pool->reporter, (Place){0}, "types depend on the mode in more than %d ways",
              MAX_VARYING_TYPES);
    int_map_put(&pool->varying_ids, plain, id = MAX_TYPES + pool->varying.count);
    VEC_PUSH(&pool->varying, plain);
  }
  return (TypeId)id;
}

TypeSet types_of_id(const TreePool *pool, TypeId id) {
  assert(id < MAX_TYPES + pool->varying.count);
  return id < MAX_TYPES ? id : pool->varying.items[id - MAX_TYPES];
}

const Tree *tree_of_node(TreePool *pool, const Node *node, Modes *modes) {
  for (uint32_t i = 0; i < node->child_count; i++)
    VEC_PUSH(&pool->stack, tree_of_node(pool, node->children[i], modes));
  TypeId types[MAX_RESULTS];
  for (uint32_t i = 0; i < node->type_count; i++) {
    const SetFacts *const facts = type_set_facts(pool->type_sets, node_slots(node)[i].types);
    modes->mentioned |= facts->modes;
    if (node_slots(node)[i].types != UNKNOWN_TYPES) // as a nonterminal's operand may be
      modes->typed &= facts->typed_modes;
    types[i] = type_id(pool, facts->plain);
  }
  return tree_like(pool, &(Tree){.name = node->name,
                                 .child_count = node->child_count,
                                 .type_count = node->type_count,
                                 .is_leaf = node->is_leaf,
                                 .term = node->term,
                                 .annotations = node->annotations,
                                 .types = intern_types(pool, types, node->type_count)});
}

// Many patterns share a child, and few a root.
static const Tree *child_in_mode(TreePool *pool, const Tree *child, unsigned mode) {
  if (!child->varies_by_mode)
    return child;
  const uint64_t key = key_pair(mode, child->index);
  const uint32_t known = int_map_get(&pool->children_in_mode, key);
  if (known)
    return pool->trees.items[known - 1];
  const Tree *const settled = tree_in_mode(pool, child, mode);
  int_map_put(&pool->children_in_mode, key, settled->index + 1);
  return settled;
}

const Tree *tree_in_mode(TreePool *pool, const Tree *tree, unsigned mode) {
  assert(mode < pool->type_sets->target->modes.count);
  if (!tree->varies_by_mode)
    return tree;
  for (uint32_t i = 0; i < tree->child_count; i++)
    VEC_PUSH(&pool->stack, child_in_mode(pool, tree->children[i], mode));
  TypeId types[MAX_RESULTS];
  for (uint32_t i = 0; i < tree->type_count; i++)
    types[i] = type_set_facts(pool->type_sets, types_of_id(pool, tree->types[i]))->first[mode];
  Tree head = *tree;
  head.types = intern_types(pool, types, tree->type_count);
  return tree_like(pool, &head);
}
