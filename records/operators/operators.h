// What the bang operators offer: the table that records/operators.def fills, and their application.
#ifndef DAGFOLD_RECORDS_OPERATORS_OPERATORS_H
#define DAGFOLD_RECORDS_OPERATORS_OPERATORS_H

#include "records/operators/callbacks.h"
#include "records/values/values.h"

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

// Returns NO_INIT while the operands are not known well enough.
typedef Init Fold(const InitOperation *operation);
// Fills in the operands that were left out.
typedef void Complete(Records *records, Init *operands, uint32_t count);

enum { MAX_CALL_OPERANDS = 5 }; // but for NOTATION_ARMS

typedef struct Operator {
  const char *name;
  Fold *fold;
  ResultRule result;
  OperandRule takes[MAX_CALL_OPERANDS];
  Notation notation;
  uint32_t optional; // how many of the last operands may be left out
  Complete *complete;
} Operator;

extern const Operator operators[OPCODE_COUNT];

static inline bool is_name_operand(OperandRule takes) {
  return takes == TAKES_ITEM_NAME || takes == TAKES_TOTAL_NAME;
}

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

// Whether the node is an operation that binds variables in its last operand.
static inline bool has_body(const InitNode *node) {
  return node->form >= INIT_OPERATION && node->size <= MAX_CALL_OPERANDS &&
         operators[opcode_of(node)].takes[node->size - 1] >= TAKES_BODY;
}

// What folding remembers from one operation to the next.
typedef struct FoldCache FoldCache;

FoldCache *fold_cache_create(void);
void fold_cache_destroy(FoldCache *cache);
// For when defs have been discarded.
void fold_cache_forget_defs(FoldCache *cache);

#endif
