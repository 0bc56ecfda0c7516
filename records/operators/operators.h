// What the bang operators offer: the table that records/operators.def fills, and their application.
#ifndef DAGFOLD_RECORDS_OPERATORS_OPERATORS_H
#define DAGFOLD_RECORDS_OPERATORS_OPERATORS_H

#include "records/operator_rules.h"
#include "records/operators/callbacks.h"
#include "records/values/values.h"

// Returns NO_INIT while the operands are not known well enough.
typedef Init Fold(const InitOperation *operation);
// Fills in the operands that were left out.
typedef void Complete(Records *records, Init *operands, uint32_t count);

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
