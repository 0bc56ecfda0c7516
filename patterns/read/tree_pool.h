// Where trees are hash-consed. Until hardware modes are told apart, a type that depends on the mode
// has an id from MAX_TYPES on.
#ifndef DAGFOLD_PATTERNS_READ_TREE_POOL_H
#define DAGFOLD_PATTERNS_READ_TREE_POOL_H

#include "patterns/read/nodes.h"

typedef struct Modes {
  ModeMask mentioned, typed; // by some type of a pattern; by all
} Modes;

typedef struct TreePool {
  Reporter *reporter;
  const TypeSets *type_sets;
  Arena *arena;
  Trees trees; // by index
  HashIndex index;
  Trees stack;             // of the children of the trees being made
  TypeId *identity;        // identity[t] is t, so that a list of one type needs no room
  Symbols type_lists;      // the longer lists
  VEC(TypeSet) varying;    // what the ids from MAX_TYPES on stand for
  IntMap varying_ids;      // the other way round
  IntMap children_in_mode; // by a tree's index and a mode: the id of what it is there
} TreePool;

void tree_pool_init(TreePool *pool, Reporter *reporter, const TypeSets *type_sets, Arena *arena);
void tree_pool_free(TreePool *pool);

// Takes the nodes' types into account in `modes`.
const Tree *tree_of_node(TreePool *pool, const Node *node, Modes *modes);
// The tree with the head's own fields, and with children that are popped from the stack.
const Tree *tree_like(TreePool *pool, const Tree *head);
const Tree *tree_in_mode(TreePool *pool, const Tree *tree, unsigned mode);
// What a type of a tree stands for, in each mode.
TypeSet types_of_id(const TreePool *pool, TypeId id);

#endif
