// Which instructions write the flags, and which operands must find their value there.
//
// "Flags" is any register that the target marks `is_flags`. A value in another physical register
// is safe, since an allocator copies it out after its definition and back before a user.
#ifndef DAGFOLD_RUNTIME_GRAPH_REGISTERS_H
#define DAGFOLD_RUNTIME_GRAPH_REGISTERS_H

#include "../effects/effects.h"

static inline bool lists(const uint16_t *registers, unsigned reg) {
  while (*registers && *registers != reg)
    registers++;
  return *registers != 0;
}

// The flags register in which the value is made, or 0.
unsigned dfg_flags_register(const DagfoldTarget *target, DfgValue value);
// Whether the operand's value is made in the flags, and its user reads it from there.
bool dfg_reads_flags(const DagfoldTarget *target, const DfgOperand *operand);
// The same, if those flags overlap the register.
bool dfg_reads_part_of(const DagfoldTarget *target, const DfgOperand *operand, unsigned reg);
// Whether the node writes any part of the register or, with 0, of any flags. A call writes all
// flags.
bool dfg_writes(const DagfoldTarget *target, const DfgNode *node, unsigned reg);

#endif
