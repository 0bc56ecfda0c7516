// The symmetry of tuples. A shift takes each tuple to the next of its def, and each of its parts to
// the part in the same place there. What is found for one tuple can then be shifted to the next,
// which is far quicker than finding it again. Registers count from 1 here.
#ifndef DAGFOLD_PATTERNS_TARGET_REGISTERS_SHIFT_H
#define DAGFOLD_PATTERNS_TARGET_REGISTERS_SHIFT_H

#include "patterns/target/target.h"

// A partial map, one to one, that keeps indices, parts and coverage. 0 where it has no value.
typedef struct RegisterShift {
  uint32_t *next, *previous;
} RegisterShift;

RegisterShift find_register_shift(const Target *target, Arena *arena);

// Whether it has several parts, and no bits outside them.
bool is_covered_by_parts(const Target *target, const Register *physical);

static inline uint32_t register_id(const Register *physical) { return physical->index + 1; }

#endif
