// A pattern while it is being worked on: mutable nodes whose types are still sets. Nodes live in
// the scratch arena, for one definition. Alternatives may share them.
#ifndef DAGFOLD_PATTERNS_READ_NODES_H
#define DAGFOLD_PATTERNS_READ_NODES_H

#include "patterns/read/trees.h"
#include "patterns/target/description/reporter.h"

typedef enum Side { SOURCE, RESULT } Side;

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

// As tree_properties.
uint32_t node_properties(const Node *node);

// Whether the leaf stands for an operand of its fragment.
static inline bool is_formal(const Node *node) {
  return node->is_leaf && node->name && node->term->kind == TERM_ANY && !node->term->role;
}

// Steps to the next way of choosing one of `counts[i]` things at each position, the last fastest.
bool next_choice(uint32_t *choice, const uint32_t *counts, uint32_t length);

// What some trees do with a name.
typedef struct NameUse {
  Symbol name;
  Node *first[2], *last[2]; // by Side
  uint32_t count[2];
} NameUse;

// Start with zeros.
typedef struct Names {
  VEC(NameUse) uses; // in the order in which they were met
  IntMap positions;  // by name; stale where `uses` does not agree
} Names;

// The pointer lasts until the next call.
NameUse *name_use(Names *names, Symbol name);
static inline void forget_names(Names *names) { names->uses.count = 0; }
void names_free(Names *names);

#endif
