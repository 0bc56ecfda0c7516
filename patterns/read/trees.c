// Hash-conses trees. Until hardware modes are told apart, a type that depends on the mode has an
// id from MAX_TYPES on.
#include "patterns/builder.h"

void trees_init(Builder *builder) {
  VEC_RESERVE(&builder->tree_stack, 0);
  builder->no_annotations = annotations_intern(builder, &(Annotations){0});
  builder->identity = ARENA_ARRAY(&builder->arena, TypeId, MAX_TYPES + MAX_VARYING_TYPES);
  for (uint32_t type = 0; type < MAX_TYPES + MAX_VARYING_TYPES; type++)
    builder->identity[type] = (TypeId)type;
}

static const TypeId *intern_types(Builder *builder, const TypeId *types, uint32_t count) {
  if (count <= 1)
    return &builder->identity[count ? types[0] : NO_TYPE];
  const Symbol list =
      symbol_intern(&builder->type_lists, (const char *)types, count * sizeof *types);
  return (const TypeId *)(const void *)symbol_text(&builder->type_lists, list);
}

uint32_t term_properties(const Term *term, const Term *first_child) {
  if (term->kind == TERM_COMPLEX)
    return term->complex->properties;
  if (term->kind != TERM_NODE)
    return 0;
  return first_child && first_child->kind == TERM_INTRINSIC ? first_child->intrinsic->properties
                                                            : term->node->properties;
}

uint32_t tree_properties(const Tree *tree) {
  return term_properties(tree->term, tree->child_count ? tree->children[0]->term : NULL);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
  hash = (hash ^ word) * golden_ratio;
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

// The tree with the head's own fields, and the children on top of the stack.
static const Tree *intern(Builder *builder, const Tree *head) {
  builder->tree_stack.count -= head->child_count;
  const Tree *const *const children = builder->tree_stack.items + builder->tree_stack.count;
  uint64_t hash = mix(key_pair(head->term->index, head->name), head->annotations->index);
  hash = mix(hash, head->types[0]);
  for (uint32_t i = 0; i < head->child_count; i++)
    hash = mix(hash, children[i]->index);
  HashProbe probe = hash_index_probe(&builder->tree_index, (uint32_t)hash);
  for (uint32_t id; (id = hash_index_next(&builder->tree_index, &probe));)
    if (is_same(builder->trees.items[id - 1], head, children))
      return builder->trees.items[id - 1];
  Tree *const tree = arena_alloc(&builder->arena, sizeof *tree + head->child_count * sizeof tree);
  *tree = *head;
  for (uint32_t i = 0; i < head->child_count; i++)
    tree->children[i] = children[i];
  tree->index = builder->set->tree_count++;
  tree->varies_by_mode = tree->has_scopes = false;
  summarise(tree);
  VEC_PUSH(&builder->trees, tree);
  hash_index_insert(&builder->tree_index, &probe, builder->trees.count);
  return tree;
}

const Tree *tree_like(Builder *builder, const Tree *model) { return intern(builder, model); }

static TypeId type_id(Builder *builder, TypeSet plain) {
  if (plain < builder->target->types.count)
    return (TypeId)plain;
  uint32_t id = index_get(builder, INDEX_OF_VARYING_TYPE, plain);
  if (!id) {
    if (builder->varying.count == MAX_VARYING_TYPES)
      fail_at(builder, (Place){0}, "types depend on the mode in more than %d ways",
              MAX_VARYING_TYPES);
    index_put(builder, INDEX_OF_VARYING_TYPE, plain, id = MAX_TYPES + builder->varying.count);
    VEC_PUSH(&builder->varying, plain);
  }
  return (TypeId)id;
}

TypeSet types_of_id(const Builder *builder, TypeId id) {
  return id < MAX_TYPES ? id : builder->varying.items[id - MAX_TYPES];
}

const Tree *tree_of_node(Builder *builder, const Node *node, Modes *modes) {
  for (uint32_t i = 0; i < node->child_count; i++)
    VEC_PUSH(&builder->tree_stack, tree_of_node(builder, node->children[i], modes));
  TypeId types[MAX_RESULTS];
  for (uint32_t i = 0; i < node->type_count; i++) {
    const SetFacts *const facts = type_set_facts(&builder->types, node_slots(node)[i].types);
    modes->mentioned |= facts->modes;
    modes->typed &= facts->typed_modes;
    types[i] = type_id(builder, facts->plain);
  }
  return intern(builder, &(Tree){.name = node->name,
                                 .child_count = node->child_count,
                                 .type_count = node->type_count,
                                 .is_leaf = node->is_leaf,
                                 .term = node->term,
                                 .annotations = node->annotations,
                                 .types = intern_types(builder, types, node->type_count)});
}

// Many patterns share a child, and few a root.
static const Tree *child_in_mode(Builder *builder, const Tree *child, unsigned mode) {
  if (!child->varies_by_mode)
    return child;
  const uint64_t key = key_pair(mode, child->index);
  const uint32_t known = int_map_get(&builder->children_in_mode, key);
  if (known)
    return builder->trees.items[known - 1];
  const Tree *const settled = tree_in_mode(builder, child, mode);
  int_map_put(&builder->children_in_mode, key, settled->index + 1);
  return settled;
}

const Tree *tree_in_mode(Builder *builder, const Tree *tree, unsigned mode) {
  if (!tree->varies_by_mode)
    return tree;
  for (uint32_t i = 0; i < tree->child_count; i++)
    VEC_PUSH(&builder->tree_stack, child_in_mode(builder, tree->children[i], mode));
  TypeId types[MAX_RESULTS];
  for (uint32_t i = 0; i < tree->type_count; i++)
    types[i] = type_set_facts(&builder->types, types_of_id(builder, tree->types[i]))->first[mode];
  Tree head = *tree;
  head.types = intern_types(builder, types, tree->type_count);
  return intern(builder, &head);
}
