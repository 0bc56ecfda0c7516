// A side of a pattern once its types are known.
#ifndef DAGFOLD_PATTERNS_READ_TREES_H
#define DAGFOLD_PATTERNS_READ_TREES_H

#include "patterns/read/terms.h"

// A scope ties a predicate that uses operands to the nodes that were its fragment's arguments.
typedef struct PredicateCall {
  const NodePredicate *predicate;
  uint32_t scope; // from 1 within the pattern; 0 unless the predicate uses operands
} PredicateCall;

// Makes a node the operand of this name for the call with this scope.
typedef struct ScopedName {
  uint32_t scope;
  Symbol name;
  uint32_t is_unlisted; // llvm-tblgen loses it when fragments nest, so listings leave it out
} ScopedName;

// What inlined fragments left on a node. Interned, and never null.
typedef struct Annotations {
  SLICE(PredicateCall) calls; // the innermost fragment's first
  SLICE(ScopedName) scoped_names;
  const Transform *transform; // means nothing in a source; in a result it has become a node
  TypeSet open_types; // of a transform whose type nothing settles; it has its operand's if it can
  uint32_t index;     // 0 for no annotations
  const struct Annotations *bare; // the same without scoped names
} Annotations;

// Immutable and hash-consed: equal trees are one pointer.
typedef struct Tree {
  uint32_t index;              // below PatternSet.tree_count
  uint32_t shape : 29;         // a hash of all but the names
  uint32_t can_commute : 1;    // here or below, as are the next two
  uint32_t varies_by_mode : 1; // never in a final pattern
  uint32_t has_scopes : 1;
  Symbol name; // a name that a source repeats means the same value
  uint16_t child_count;
  uint8_t type_count;
  bool is_leaf; // (imm) has no children, but is no leaf
  const Term *term;
  const Annotations *annotations;
  const TypeId *types; // one for each result, without chain and glue
  const struct Tree *children[];
} Tree;

typedef VEC(const Tree *) Trees;
typedef SLICE(const Tree *) TreeList;

// The intrinsic that an intrinsic_* node calls, or null.
static inline const Intrinsic *tree_intrinsic(const Tree *tree) {
  const bool calls = tree->term->kind == TERM_NODE && tree->child_count &&
                     tree->children[0]->term->kind == TERM_INTRINSIC;
  return calls ? tree->children[0]->term->intrinsic : NULL;
}

static inline bool has_nonterminal(const Tree *tree) {
  bool found = term_nonterminal(tree->term);
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = has_nonterminal(tree->children[i]);
  return found;
}

// How many of a complex pattern's operands a child of it names: one for each of its sub-operands.
static inline uint32_t part_width(const Tree *child) {
  const Term *const term = child->term;
  return term->kind != TERM_COMPLEX && term->part_count ? term->part_count : 1;
}

// The NodeProperty bits of the tree's root, be it a node, an intrinsic or a complex pattern.
uint32_t tree_properties(const Tree *tree);

#endif
