// Makes and copies the nodes that the engine works on.
#include "patterns/builder.h"

static size_t node_size(uint32_t child_count, uint32_t type_count) {
  return sizeof(Node) + child_count * sizeof(Node *) + type_count * sizeof(Slot);
}

Node *node_new(Builder *builder, const Term *term, Place place, uint32_t child_count,
               uint32_t type_count) {
  if (child_count > MAX_OPERANDS)
    fail_at(builder, place, "a node may have at most %d operands", MAX_OPERANDS);
  if (type_count > MAX_RESULTS)
    fail_at(builder, place, "a node may have at most %d results", MAX_RESULTS);
  Node *const node = arena_alloc(&builder->scratch, node_size(child_count, type_count));
  *node = (Node){.term = term,
                 .annotations = builder->no_annotations,
                 .place = place,
                 .child_count = (uint16_t)child_count,
                 .type_count = (uint8_t)type_count};
  for (uint32_t i = 0; i < type_count; i++)
    node_slots(node)[i] = (Slot){0};
  return node;
}

Node *node_copy(Builder *builder, const Node *node) {
  return arena_copy(&builder->scratch, node, node_size(node->child_count, node->type_count));
}

Node *node_clone(Builder *builder, const Node *node, Arena *arena) {
  descend(builder);
  Node *const clone = arena_copy(arena, node, node_size(node->child_count, node->type_count));
  for (uint32_t i = 0; i < node->child_count; i++)
    clone->children[i] = node_clone(builder, node->children[i], arena);
  ascend(builder);
  return clone;
}

uint32_t node_properties(const Node *node) {
  return term_properties(node->term, node->child_count ? node->children[0]->term : NULL);
}

bool next_choice(uint32_t *choice, const uint32_t *counts, uint32_t length) {
  while (length--) {
    if (++choice[length] < counts[length])
      return true;
    choice[length] = 0;
  }
  return false;
}
