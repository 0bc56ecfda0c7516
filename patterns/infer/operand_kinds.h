// Whether a result gives its instructions registers where they take registers, and immediates
// where they take immediates. Types do not say: an i32 may be either.
#ifndef DAGFOLD_PATTERNS_INFER_OPERAND_KINDS_H
#define DAGFOLD_PATTERNS_INFER_OPERAND_KINDS_H

#include "patterns/infer/pattern_set.h"

// Where a source has a name.
typedef struct SourceBinding {
  const Tree *tree, *parent;
} SourceBinding;

// Of a name's uses, one that is a node says most. Both are null if there is none.
SourceBinding find_binding(const Tree *tree, const Tree *parent, Symbol name);
// Whether it is a node whose opcode starts so.
bool has_opcode(const Target *target, const Tree *tree, const char *start);
// Whether it is an intrinsic, or a node that is none of LLVM's generic ones. Takes null too.
bool is_made_by_target(const Target *target, const Tree *tree);

// What a value of the pattern's result is sure to be, and how many machine operands it fills.
OperandKind value_kind(const PatternSet *set, const Pattern *pattern, const Tree *value);
uint32_t value_width(const Pattern *pattern, const Tree *value);

// A value of a result, and the operand that it goes to.
typedef struct Placement {
  const Instruction *instruction; // null for none
  const MachineOperand *operand;
  const Tree *value;
} Placement;

typedef bool PlacementTest(void *context, Placement placement);

// The first in the pattern's result that passes the test.
Placement find_placement(const PatternSet *set, const Pattern *pattern, PlacementTest *test,
                         void *context);
// The first operand that is sure to be given the wrong kind of value.
Placement find_kind_mismatch(const PatternSet *set, const Pattern *pattern);
// As a clause: "$n of 'ADDI' takes an immediate, but $b is a register".
const char *kind_mismatch_text(const PatternSet *set, Placement mismatch, Arena *arena);

#endif
