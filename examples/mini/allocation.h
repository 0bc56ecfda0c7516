// What the register allocator decides for a function, for the rewriter to carry out.
#ifndef DAGFOLD_EXAMPLES_MINI_ALLOCATION_H
#define DAGFOLD_EXAMPLES_MINI_ALLOCATION_H

#include "mini.h"

// A bit for each register that is allocatable or callee-saved.
typedef uint64_t RegisterSet;
enum { REGISTER_LIMIT = 1024 };

// What machines/Mini.td asks of each description.
typedef struct Machine {
  const DagfoldTarget *target;
  const DagfoldRegisterClass *allocatable, *scratch, *arguments, *callee_saved;
  unsigned move, spill, reload, enter, leave;
  RegisterSet bits[REGISTER_LIMIT]; // by the target's number; 0 for any other register
} Machine;

// A register's number, or below 0 a stack slot: -1 is the frame's lowest word.
typedef int Location;

// Node i reads its operands at position 2i and writes its result at 2i + 1.
typedef struct Interval {
  const DfgNode *node; // null if the node has no result
  uint32_t start, end; // both belong to it
  Location location;
} Interval;

typedef struct Allocation {
  const Machine *machine;
  DfgFunction *function;
  uint32_t node_count;
  Interval *intervals;   // by node
  RegisterSet *clobbers; // by node: what it, or the moves before it, overwrite
  RegisterSet written;   // anywhere in the function
  int slot_count;
} Allocation;

// The library has seen to it that such a value is still in the flags, so it needs no place.
static inline bool is_in_flags(const Machine *machine, const DfgOperand *operand) {
  return operand->fixed_register && machine->target->registers[operand->fixed_register].is_flags;
}

// Puts the locations into the instructions, with the moves, spills and frame that they need.
void rewrite_function(Allocation *allocation);

#endif
