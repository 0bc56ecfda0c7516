// Makes and copies nodes, and counts their names.
#include "patterns/read/reader.h"

static size_t node_size(uint32_t child_count, uint32_t type_count) {
  return sizeof(Node) + child_count * sizeof(Node *) + type_count * sizeof(Slot);
}

Node *node_new(Reader *reader, const Term *term, Place place, uint32_t child_count,
               uint32_t type_count) {
  if (child_count > MAX_OPERANDS)
    fail_at(reader->reporter, place, "a node may have at most %d operands", MAX_OPERANDS);
  if (type_count > MAX_RESULTS)
    fail_at(reader->reporter, place, "a node may have at most %d results", MAX_RESULTS);
  Node *const node = arena_alloc(&reader->reporter->scratch, node_size(child_count, type_count));
  *node = (Node){.term = term,
                 .annotations = reader->no_annotations,
                 .place = place,
                 .child_count = (uint16_t)child_count,
                 .type_count = (uint8_t)type_count};
  for (uint32_t i = 0; i < type_count; i++)
    node_slots(node)[i] = (Slot){0};
  return node;
}

Node *node_copy(Reader *reader, const Node *node) {
  return arena_copy(&reader->reporter->scratch, node,
                    node_size(node->child_count, node->type_count));
}

Node *node_clone(Reader *reader, const Node *node, Arena *arena) {
  enter_level(reader->reporter);
  Node *const clone = arena_copy(arena, node, node_size(node->child_count, node->type_count));
  for (uint32_t i = 0; i < node->child_count; i++)
    clone->children[i] = node_clone(reader, node->children[i], arena);
  leave_level(reader->reporter);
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

NameUse *name_use(Names *names, Symbol name) {
  assert(name);
  const uint32_t position = int_map_get(&names->positions, name);
  if (position && position <= names->uses.count && names->uses.items[position - 1].name == name)
    return &names->uses.items[position - 1];
  VEC_PUSH(&names->uses, (NameUse){.name = name});
  int_map_put(&names->positions, name, names->uses.count);
  return &VEC_LAST(&names->uses);
}

void names_free(Names *names) {
  VEC_FREE(&names->uses);
  int_map_free(&names->positions);
}
