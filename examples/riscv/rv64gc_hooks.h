// Sets up the code that is generated from RISCV.td for RV64GC.
#ifndef RV64GC_HOOKS_H
#define RV64GC_HOOKS_H

#include "rv64gc.h"

#define RV64GC_ATTRIBUTES "+m,+a,+f,+d,+c,+zicsr,+zifencei"

// Fills in RV64GC_MC_FEATURES flags, which must last as long as the result.
DagfoldMc rv64gc_start(bool *features);

// In bytes, by the first of them, be the instruction valid or not. RV64GC has no longer ones.
static inline unsigned rv64gc_length(uint8_t first) { return (first & 3) == 3 ? 4 : 2; }

#endif
