// How registers lie in one another, and how large they are. Only what describes registers to a host
// needs this, so it is worked out on request, and not when the target loads.
#ifndef DAGFOLD_PATTERNS_TARGET_REGISTERS_LAYOUT_H
#define DAGFOLD_PATTERNS_TARGET_REGISTERS_LAYOUT_H

#include "patterns/target/target.h"

// Every register, each after its parts. Only in a cycle does a part come later.
RegisterList registers_bottom_up(const Target *target, Arena *arena);

// Sub-registers

// Both are positions in the Target's lists, counted from 1.
typedef struct SubRegister {
  uint32_t index, reg;
} SubRegister;

typedef SLICE(SubRegister) SubRegisterList;

// By a register's index: its sub-registers at any depth that a SubRegIndex names. Registers that
// are built alike list them in one order. Returns null after reporting an error.
const SubRegisterList *find_sub_registers(const Target *target, Arena *arena);

// Register units: two registers overlap exactly if they share one.

typedef struct UnitRange {
  uint32_t first, end;
} UnitRange;

typedef SLICE(UnitRange) UnitRanges;

typedef struct RegisterUnits {
  const UnitRanges *of_register; // by index: ascending, with gaps between them
  uint32_t limit;                // units count from 1
} RegisterUnits;

RegisterUnits find_register_units(const Target *target, Arena *arena);

// Sizes

// The default mode, and then those on which some size below depends.
ModeList find_size_modes(const Target *target, Arena *arena);
DagfoldClassSizes class_sizes(const Target *target, const RegisterClass *class, const Mode *mode);
DagfoldBitRange index_range(const Target *target, const SubregisterIndex *index, const Mode *mode);

#endif
