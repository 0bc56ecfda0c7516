// What C++ that dagfold has understood asks, now that it is C. Each question can be put to any
// value, since parts of a formula may be computed ahead of the tests that guard them. A value
// without a node is the number that another piece of code has made.
#ifndef DAGFOLD_ENGINE_CODE_H
#define DAGFOLD_ENGINE_CODE_H

#include "../hooks.h"
#include "arithmetic.h"

DAGFOLD_INLINE DfMatch *df_match_of(const DagfoldCall *call) {
  return ((const DfCall *)(const void *)call)->match;
}

DAGFOLD_INLINE bool df_is_on_constant(const DagfoldCall *call) {
  return ((const DfCall *)(const void *)call)->is_on_constant;
}

// What a test returns where its behaviour is undefined. It then counts as a missing hook.
DAGFOLD_INLINE bool df_undecided(const DagfoldCall *call) {
  DfAttempt *const attempt = &df_match_of(call)->attempt;
  attempt->missing_hook = attempt->missing_hook ? attempt->missing_hook : call->hook;
  return true;
}

DAGFOLD_INLINE bool df_give_number(const DagfoldCall *call, int64_t number, int64_t type) {
  call->results[0] = dagfold_immediate(number, (unsigned)type);
  return true;
}

DAGFOLD_INLINE bool df_give_leaf(const DagfoldCall *call) {
  call->results[0] = dagfold_leaf(call->value);
  return true;
}

DAGFOLD_INLINE bool df_feature(const DagfoldCall *call, unsigned feature) {
  return df_match_of(call)->features[feature];
}

// Nodes. A target has scores of pieces of code that ask these, so the longer are not inlined.

DAGFOLD_INLINE bool df_same_node(DagfoldValue a, DagfoldValue b) { return a.node == b.node; }

DF_NOINLINE int64_t df_opcode_of(const DagfoldCall *call, DagfoldValue value) {
  return value.node ? host_opcode(call->host, value.node) : df_is_on_constant(call) ? DF_TIMM : 0;
}

DF_NOINLINE bool df_node_is(const DagfoldCall *call, DagfoldValue value, uint32_t flags) {
  return (dagfold_node_info(&DAGFOLD_TARGET, (unsigned)df_opcode_of(call, value)).flags & flags) !=
         0;
}

DF_NOINLINE bool df_has_one_value(const DagfoldCall *call, DagfoldValue value) {
  const DagfoldNodeInfo info =
      dagfold_node_info(&DAGFOLD_TARGET, (unsigned)df_opcode_of(call, value));
  return value.node && info.result_count == 1 &&
         !(info.flags & (DAGFOLD_NODE_HAS_CHAIN | DAGFOLD_NODE_GIVES_GLUE)) &&
         !(info.flags & DAGFOLD_NODE_MORE_RESULTS &&
           host_type(call->host, dagfold_value(value.node, 1)));
}

DF_NOINLINE int64_t df_operand_count(const DagfoldCall *call, DagfoldValue value) {
  return value.node && df_opcode_of(call, value) ? host_operand_count(call->host, value.node) : 0;
}

DF_NOINLINE DagfoldValue df_operand_of(const DagfoldCall *call, DagfoldValue value, int64_t index) {
  return df_below(index, df_operand_count(call, value))
             ? host_operand(call->host, value.node, (unsigned)index)
             : value;
}

DF_NOINLINE int64_t df_type_of(const DagfoldCall *call, DagfoldValue value, int64_t result) {
  const bool is_own = value.node == call->value.node && result == call->value.result;
  return is_own       ? call->type
         : value.node ? host_type(call->host, dagfold_value(value.node, (unsigned)result))
                      : 0;
}

DF_NOINLINE int64_t df_uses_of(const DagfoldCall *call, DagfoldValue value, int64_t result) {
  const unsigned count = value.node && df_type_of(call, value, result)
                             ? DF_USES(df_match_of(call), value.node, (unsigned)result)
                             : 0;
  return count < 2 ? count : 2;
}

// Of an imm, an fpimm, a cond or a vt.
DF_NOINLINE int64_t df_constant_of(const DagfoldCall *call, DagfoldValue value) {
  const DagfoldOperand operand = dagfold_use(value);
  return value.node ? df_call(df_match_of(call), 0, &operand).told.immediate : call->immediate;
}

// An intrinsic's access is known only by its chain.
DAGFOLD_INLINE DagfoldMemory df_memory_of(const DagfoldCall *call, DagfoldValue value) {
  const DagfoldMemory none = {0, DAGFOLD_NO_EXTENSION, false, false, DAGFOLD_NOT_ATOMIC, 0, 0};
  return df_node_is(call, value, DAGFOLD_NODE_HAS_ACCESS | DAGFOLD_NODE_HAS_CHAIN)
             ? DF_MEMORY_OF(df_match_of(call), value.node)
             : none;
}

DAGFOLD_INLINE const DagfoldType *df_type_facts(int64_t type) {
  return &DAGFOLD_TARGET.types[df_below(type, DAGFOLD_TARGET.type_limit) ? type : 0];
}

#endif
