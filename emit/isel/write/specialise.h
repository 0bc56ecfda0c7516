// Which parts of the tables are also written as C, for the compiler to specialise the engine on.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H
#define DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H

#include "emit/isel/compile/matcher.h"

// A decision node goes by the route of the opcode or slot that leads to it, and a program by its
// offset.
typedef enum PartKind { PART_DECISION, PART_MATCH, PART_EMIT, PART_KINDS } PartKind;

typedef struct Specialisation {
  IntMap parts;
  uint32_t counts[PART_KINDS];
  size_t size; // of their machine code, by estimate
} Specialisation;

Specialisation plan_specialisation(Matcher *matcher);

static inline bool is_specialised(const Specialisation *plan, PartKind kind, uint32_t id) {
  return int_map_get(&plan->parts, key_pair(kind, id));
}

static inline void specialisation_free(Specialisation *plan) { int_map_free(&plan->parts); }

#endif
