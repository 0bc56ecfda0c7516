// What each bang operator takes and returns: the columns of operators.def that concern its syntax
// and its types.
#ifndef DAGFOLD_RECORDS_OPERATOR_RULES_H
#define DAGFOLD_RECORDS_OPERATOR_RULES_H

#include "records/records.h"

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

enum { MAX_CALL_OPERANDS = 5 }; // but for NOTATION_ARMS

static inline bool is_name_operand(OperandRule takes) {
  return takes == TAKES_ITEM_NAME || takes == TAKES_TOTAL_NAME;
}

typedef struct OperatorRules {
  const char *name; // null past the last operator
  ResultRule result;
  const OperandRule *takes; // MAX_CALL_OPERANDS of them
  Notation notation;
} OperatorRules;

OperatorRules operator_rules(uint32_t index);

#endif
