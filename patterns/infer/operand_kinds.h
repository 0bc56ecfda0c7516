// Whether a result gives its instructions registers where they take registers, and immediates
// where they take immediates. Types do not say: an i32 may be either.
#ifndef DAGFOLD_PATTERNS_INFER_OPERAND_KINDS_H
#define DAGFOLD_PATTERNS_INFER_OPERAND_KINDS_H

#include "patterns/infer/pattern_set.h"

typedef struct KindMismatch {
  const Instruction *instruction; // null if all operands fit
  const MachineOperand *operand;
  const Tree *value; // what the result puts there
} KindMismatch;

// The first operand that is sure to be given the wrong kind of value.
KindMismatch find_kind_mismatch(const PatternSet *set, const Pattern *pattern);
// As a clause: "$n of 'ADDI' takes an immediate, but $b is a register".
const char *kind_mismatch_text(const PatternSet *set, KindMismatch mismatch, Arena *arena);

#endif
