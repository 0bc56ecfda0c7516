// Which parts of the tables are also written as C, for the compiler to specialise the engine on.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H
#define DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H

#include "emit/isel/isel.h"
#include "emit/isel/profile/traffic.h"

typedef struct Specialisation {
  IntMap parts;
  Parts chosen[PART_KINDS]; // the same parts, the worthiest first
  size_t size, budget;      // of their machine code, by estimate
} Specialisation;

// Returns false after reporting an error.
bool plan_specialisation(Matcher *matcher, const CodeOptions *options, Specialisation *plan);
void specialisation_free(Specialisation *plan);

static inline bool is_specialised(const Specialisation *plan, PartKind kind, uint32_t id) {
  return int_map_get(&plan->parts, key_pair(kind, id));
}

#endif
