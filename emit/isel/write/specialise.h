// Which parts of the tables are also spelt out as C, for the compiler to specialise the engine.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H
#define DAGFOLD_EMIT_ISEL_WRITE_SPECIALISE_H

#include "emit/isel/compile/matcher.h"

// A choice goes by the route of the opcode or slot that leads to it, and a program by its offset.
typedef enum PartKind { PART_CHOICE, PART_SHAPE, PART_RECIPE, PART_KINDS } PartKind;

typedef struct CodePlan {
  IntMap parts;
  uint32_t counts[PART_KINDS];
  size_t size; // of their machine code, by estimate
} CodePlan;

CodePlan plan_code(Matcher *matcher);

static inline bool is_spelt_out(const CodePlan *plan, PartKind kind, uint32_t id) {
  return int_map_get(&plan->parts, key_pair(kind, id));
}

static inline void code_plan_free(CodePlan *plan) { int_map_free(&plan->parts); }

#endif
