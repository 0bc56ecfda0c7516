// Operations as values: an operator and its operands, until it can fold.
#ifndef DAGFOLD_RECORDS_VALUES_OPERATION_H
#define DAGFOLD_RECORDS_VALUES_OPERATION_H

#include "records/values/init.h"

typedef enum Opcode {
#define OPERATOR(code, ...) OP_##code,
#include "records/operators.def"
#undef OPERATOR
  OPCODE_COUNT,
} Opcode;

_Static_assert(INIT_OPERATION + OPCODE_COUNT <= 1 << 7, "a node's form has 7 bits");

// One application of an operator.
typedef struct InitOperation {
  Records *records;
  Opcode code;
  InitType type;
  const Init *operands;
  uint32_t count;
  Location at;
  const Record *record; // that it is evaluated for, or null
  bool is_final;        // whether that record is complete
} InitOperation;

static inline Opcode opcode_of(const InitNode *node) {
  assert(node->form >= INIT_OPERATION);
  return node->form - INIT_OPERATION;
}

// Whether, as one of many bits, the node is spelt node{0} though it is a bit itself. llvm-tblgen
// respells it so at the first visit.
static inline bool is_selected_from(const InitNode *node) {
  return node->form == INIT_OPERATION + OP_COND || node->form == INIT_OPERATION + OP_FOLDL;
}

// The operation as an unresolved value.
Init operation_node(const InitOperation *operation, Delay delay);

// Whether the first operand of !and or !or decides the result alone.
bool short_circuits(const Records *records, Opcode code, Init first);

#endif
