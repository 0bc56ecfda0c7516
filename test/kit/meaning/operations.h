// The types and operations of test programs, and what each computes. Statements, the graph's
// operations and the machines' instructions are all interpreted in these terms.
#ifndef DAGFOLD_TEST_KIT_MEANING_OPERATIONS_H
#define DAGFOLD_TEST_KIT_MEANING_OPERATIONS_H

#include "trace.h"

// A value of a floating-point type is held as the bits of the double that equals it.
typedef enum Type { I1, I8, I16, I32, I64, I128, F16, BF16, F32, F64, FLAGS, TYPE_COUNT } Type;

typedef struct TypeInfo {
  const char *name;
  unsigned bits;
  unsigned fraction_bits; // 0 for an integer
} TypeInfo;

extern const TypeInfo type_info[TYPE_COUNT];

Bits truncated(Bits value, Type type);
// From the type's own IEEE bits to those of a double.
uint64_t widen_real(uint64_t bits, Type type);

// The flags are AArch64's N, Z, C and V, and a condition is one of its 16 codes.
typedef enum Op {
  ARGUMENT,
  PHI,
  CONSTANT,
  REAL,
  ADD,
  SUB,
  MUL,
  AND,
  OR,
  XOR,
  SHL,
  SDIV,
  UDIV,
  UREM,
  MUL_WIDE, // the low half and the high half
  DIV_REM,
  SEXT,
  ZEXT,
  TRUNC,
  DECODE, // widen_real
  COMPARE,
  COMPARE_IF, // (a, b, flags otherwise, condition)
  ADD_FLAGS,
  SUB_FLAGS,
  ADD_CARRY,
  CHOOSE, // (a, b, condition)
  SPOIL,  // changes the carry
  LOAD,
  LOAD_SIGNED,
  STORE, // (value, address)
  FETCH_ADD,
  SWAP,
  POP,     // reads a device
  POP_TWO, // twice, and subtracts
  PROBE,   // reads a device into the flags
  REPORT,  // shows a value and the flags
  CALL,
  BRANCH,       // if not zero
  BRANCH_FLAGS, // (condition)
  JUMP,
  RETURN,
  OP_COUNT
} Op;

enum {
  READS_FLAGS = 1 << 0,
  WRITES_FLAGS = 1 << 1,
  IS_CHAINED = 1 << 2,
  ACCESSES = 1 << 3,
  IS_VARIADIC = 1 << 4,
  BRANCHES = 1 << 5,
  TERMINATES = 1 << 6,
  MAY_TRAP = 1 << 7,
  IS_EXIT = BRANCHES | TERMINATES
};

typedef struct OpInfo {
  const char *name;
  unsigned inputs, outputs; // without the flags
  unsigned traits;
} OpInfo;

extern const OpInfo op_info[OP_COUNT];

static inline bool has_trait(Op op, unsigned traits) { return (op_info[op].traits & traits) != 0; }

enum { MOST_INPUTS = 6, MOST_OUTPUTS = 2 };

// One performance of an operation.
typedef struct Action {
  Op op;
  Type type; // of its operands, or for an access the type in memory
  unsigned input_count;
  Bits inputs[MOST_INPUTS];
  unsigned flags; // before, and then after
  DfgAccess access;
  bool shares_access; // with another action of the same instruction
  // The caller truncates these to the types of its results.
  Bits outputs[MOST_OUTPUTS];
  bool leaves; // whether an exit is taken
} Action;

// For any operation that has inputs or an effect.
void perform(Trace *trace, Action *action);

#endif
