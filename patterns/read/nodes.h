// A pattern while it is being worked on: mutable nodes whose types are still sets. Nodes live in
// the builder's scratch arena, for one definition. Alternatives may share them.
#ifndef DAGFOLD_PATTERNS_READ_NODES_H
#define DAGFOLD_PATTERNS_READ_NODES_H

#include "patterns/patterns.h"

typedef struct Builder Builder;

typedef enum Side { SOURCE, RESULT } Side;

// Where something was written: an argument of a dag, or its operator.
typedef struct Place {
  Init dag; // NO_INIT for the definition as a whole
  int32_t position;
  bool is_late; // in a result, which may repeat a dag of the source
} Place;

enum { AT_OPERATOR = -1 };

// One result of a node.
typedef struct Slot {
  TypeSet types;
  uint32_t change; // 0, or 2 * (1 + the index of the last Change to it) + its side there
} Slot;

typedef struct Node {
  const Term *term;
  const Annotations *annotations;
  const Term *fragment; // the one written at `place`, if the node comes out of it
  Place place;
  Symbol name;
  uint16_t child_count;
  uint8_t type_count;
  bool is_leaf : 1, is_in_result : 1;
  bool is_inside_fragment : 1; // and not at its root
  struct Node *children[];     // the slots follow
} Node;

typedef struct NodeList {
  Node **items;
  uint32_t count;
} NodeList;

static inline Slot *node_slots(const Node *node) {
  return (Slot *)(node->children + node->child_count);
}

// nodes.c

// An operator with unknown types, whose children the caller sets.
Node *node_new(Builder *builder, const Term *term, Place place, uint32_t child_count,
               uint32_t type_count);
// The copy has the same children.
Node *node_copy(Builder *builder, const Node *node);
Node *node_clone(Builder *builder, const Node *node, Arena *arena);
// As tree_properties.
uint32_t node_properties(const Node *node);
// Steps to the next way of choosing one of `counts[i]` things at each position, the last fastest.
bool next_choice(uint32_t *choice, const uint32_t *counts, uint32_t length);

// parse.c

// The place is that of the value, should it be no dag.
Node *parse_node(Builder *builder, Init value, Symbol name, Place place, Side side);
bool mentions_null_fragment(Builder *builder, Init value);

// fragments.c

typedef enum FragmentState { UNREAD, BEING_READ, READ, BROKEN } FragmentState;

// A fragment's alternatives at one stage of its reading.
typedef struct Body {
  FragmentState state;
  NodeList trees;
  uint32_t scope_count;
  bool is_contradictory;
} Body;

typedef struct Fragment {
  SLICE(Symbol) operands;
  const NodePredicate *predicate; // or null
  const Annotations *call;        // of the predicate, in scope 1 if it uses operands
  bool uses_operands;
  uint32_t result_count;
  Body written, inferred;
} Fragment;

// Reads the fragment as far as its written body.
const Fragment *fragment_of(Builder *builder, const Term *term);
// The body that the current work is to use.
const Body *body_of(Builder *builder, const Term *term);
// Whether the leaf stands for an operand of its fragment.
static inline bool is_formal(const Node *node) {
  return node->is_leaf && node->name && node->term->kind == TERM_ANY && !node->term->role;
}

// inlining.c

// Every way of replacing the fragments in the trees by their bodies.
NodeList inline_fragments(Builder *builder, NodeList trees);

#endif
