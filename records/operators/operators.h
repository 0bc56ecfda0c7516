// The bang operators, each described once: its name, its operands, its type, how it is visited and
// printed, and the function that folds it.
#ifndef DAGFOLD_RECORDS_OPERATORS_OPERATORS_H
#define DAGFOLD_RECORDS_OPERATORS_OPERATORS_H

#include "records/values/init.h"

typedef enum Opcode {
  OP_ADD,
  OP_AND,
  OP_CAST,
  OP_CON,
  OP_COND,
  OP_DAG,
  OP_DIV,
  OP_EMPTY,
  OP_EQ,
  OP_EXISTS,
  OP_FILTER,
  OP_FIND,
  OP_FOLDL,
  OP_FOREACH,
  OP_GE,
  OP_GETDAGARG,
  OP_GETDAGNAME,
  OP_GETDAGOP,
  OP_GETDAGOPNAME,
  OP_GT,
  OP_HEAD,
  OP_IF,
  OP_INITIALIZED,
  OP_INSTANCES,
  OP_INTERLEAVE,
  OP_ISA,
  OP_LE,
  OP_LISTCONCAT,
  OP_LISTFLATTEN,
  OP_LISTREMOVE,
  OP_LISTSPLAT,
  OP_LOGTWO,
  OP_LT,
  OP_MATCH,
  OP_MUL,
  OP_NE,
  OP_NOT,
  OP_OR,
  OP_RANGE,
  OP_REPR,
  OP_SETDAGARG,
  OP_SETDAGNAME,
  OP_SETDAGOP,
  OP_SETDAGOPNAME,
  OP_SHL,
  OP_SIZE,
  OP_SORT,
  OP_SRA,
  OP_SRL,
  OP_STRCONCAT,
  OP_SUB,
  OP_SUBST,
  OP_SUBSTR,
  OP_SWITCH,
  OP_TAIL,
  OP_TOLOWER,
  OP_TOUPPER,
  OP_XOR,
  // The rest have no name: they are written list[i], list[i, j] and i...j.
  OP_ITEM,
  OP_SLICE,
  OP_SPAN,
  OPCODE_COUNT,
} Opcode;

// What an operand must be.
typedef enum OperandRule {
  TAKES_NOTHING,
  TAKES_ANYTHING, // even `?`
  TAKES_TYPED,    // anything but `?`
  TAKES_INTEGER,
  TAKES_STRING,
  TAKES_STRING_OR_UNSET,
  TAKES_DAG,
  TAKES_RECORD,
  TAKES_LIST,
  TAKES_LIST_OR_UNSET,
  TAKES_NAMES,    // a list of strings, or `?`
  TAKES_JOINABLE, // a list of strings or of integers
  TAKES_SIZED,    // a list, a string or a dag
  TAKES_ITERABLE, // a list or a dag
  TAKES_BOUND,    // an int, or a list that stands for its size
  // Operands of these kinds must have a type in common.
  TAKES_ARM,
  TAKES_SAME_LIST,
  TAKES_EQUATABLE,
  TAKES_ORDERED,
  // The names of variables, and the last operand, in which they are bound.
  TAKES_ITEM_NAME,
  TAKES_TOTAL_NAME,
  TAKES_BODY,
  TAKES_TEST_BODY,
  TAKES_KEY_BODY,
  TAKES_TOTAL_BODY,
} OperandRule;

// How the result's type follows from the call.
typedef enum ResultRule {
  RETURNS_BIT = TYPE_BIT,
  RETURNS_INT = TYPE_INT,
  RETURNS_STRING = TYPE_STRING,
  RETURNS_DAG = TYPE_DAG,
  RETURNS_INT_LIST,
  RETURNS_COMMON,
  RETURNS_FIRST,
  RETURNS_SECOND,
  RETURNS_LAST,
  RETURNS_ITEM_OF_FIRST,
  RETURNS_LIST_OF_FIRST,
  RETURNS_FLATTENED,
  RETURNS_MAPPED,
  RETURNS_TYPE_ARGUMENT,
  RETURNS_LIST_OF_TYPE_ARGUMENT,
} ResultRule;

typedef enum Notation {
  NOTATION_CALL,     // !op(a, b)
  NOTATION_CHAIN,    // the same, but !op(a, b, c) stands for !op(a, !op(b, c))
  NOTATION_CAST,     // !op<type>(a), which has that type
  NOTATION_MAY_CAST, // the same, but the type may be left out, and is never printed
  NOTATION_TEST,     // !op<type>(a), which keeps the type as a hidden last operand
  NOTATION_ARMS,     // !op(a: b, c: d)
  NOTATION_INDEX,    // a[b]
  NOTATION_SPAN,     // a...b
} Notation;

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

// Returns NO_INIT while the operands are not known well enough.
typedef Init Fold(const InitOperation *operation);
// Fills in the operands that were left out.
typedef void Complete(Records *records, Init *operands, uint32_t count);

enum { MAX_OPERANDS = 5 }; // but for NOTATION_ARMS

typedef struct Operator {
  const char *name;
  Fold *fold;
  ResultRule result;
  OperandRule takes[MAX_OPERANDS];
  Notation notation;
  uint32_t optional; // how many of the last operands may be left out
  Complete *complete;
} Operator;

extern const Operator operators[OPCODE_COUNT];

static inline bool is_name_operand(OperandRule takes) {
  return takes == TAKES_ITEM_NAME || takes == TAKES_TOTAL_NAME;
}

static inline Opcode opcode_of(const InitNode *node) { return node->form - INIT_OPERATION; }

// Whether, as one of many bits, the node is spelt node{0} though it is a bit itself. llvm-tblgen
// respells it so at the first visit.
static inline bool is_selected_from(const InitNode *node) {
  return node->form == INIT_OPERATION + OP_COND || node->form == INIT_OPERATION + OP_FOLDL;
}

// The operation as an unresolved value.
Init operation_node(const InitOperation *operation, Delay delay);

// The operation's result or, if it cannot fold yet, the operation itself.
static inline Init operation_apply(const InitOperation *operation) {
  const Init folded = operators[operation->code].fold(operation);
  return folded ? folded : operation_node(operation, NO_DELAY);
}

// Applies a binary operator to all of two or more operands, grouping from the right or the left.
// They must not lie on the store's stack.
Init operation_chain(const InitOperation *operation, bool from_left);

// For the operations that the language applies by itself, as in a paste.
Init apply_unary(Records *records, Opcode code, InitType type, Init operand);
Init apply_binary(Records *records, Opcode code, InitType type, Init left, Init right);

// Fills in the variables that a node binds in its last operand, if it binds any.
void find_bound_names(const InitNode *node, Symbol names[2]);

// Whether the first operand of !and or !or decides the result alone.
bool short_circuits(const Records *records, Opcode code, Init first);

#endif
