// What lies at the end of a path, such as the key for a switch of the decision graph.
#ifndef DAGFOLD_ENGINE_KEYS_H
#define DAGFOLD_ENGINE_KEYS_H

#include "state.h"

DF_INLINE DagfoldNode df_operand_node(const DfMatch *match, DagfoldNode node, unsigned index) {
  return host_operand(match->host, node, index).node;
}

// The number in operand 0, which is how a node says what intrinsic it calls.
DF_NOINLINE unsigned df_intrinsic_key(const DfMatch *match, DagfoldNode node) {
  if (!host_opcode(match->host, node) || !host_operand_count(match->host, node))
    return DF_NO_KEY;
  DagfoldNode callee = df_operand_node(match, node, 0);
  const int64_t number = df_is_integer(match, callee) ? host_constant(match->host, callee) : 0;
  return number > 0 && number < DF_NO_KEY ? (unsigned)number : DF_NO_KEY;
}

// Takes one step of a path and returns 0, or returns the key that ends the path here.
DF_INLINE unsigned df_step_down(const DfMatch *match, unsigned kind, unsigned step,
                                DagfoldValue *value) {
  DagfoldNode node = value->node;
  const unsigned count = host_operand_count(match->host, node);
  unsigned index = step - 1;
  if (step >= DF_OTHER_SIDE) {
    if (count < 2)
      return DF_NO_KEY;
    const bool is_swapped = host_opcode(match->host, df_operand_node(match, node, 0)) == DF_IMM;
    if (is_swapped && kind == DF_ON_CONSTANT &&
        df_is_integer(match, df_operand_node(match, node, 1)))
      return DF_EITHER_KEY;
    index = (step == DF_CONSTANT_SIDE) != is_swapped;
  } else if (index >= count) {
    return DF_NO_KEY;
  }
  *value = host_operand(match->host, node, index);
  return 0;
}

// Follows a path from the subject, and returns as df_step_down does.
DF_INLINE unsigned df_follow(const DfMatch *match, unsigned kind, unsigned path,
                             DagfoldValue *value) {
  *value = df_subject(match);
  if (DF_CONTESTS && path &&
      !host_opcode(match->host, value->node)) // a nonterminal takes any value
    return DF_NO_KEY;
  unsigned end = path ? df_step_down(match, kind, path & 15, value) : 0;
  while (!end && (path >>= 4))
    end = host_opcode(match->host, value->node) ? df_step_down(match, kind, path & 15, value)
                                                : DF_NO_KEY;
  return end;
}

// Starts a match program that repeats a name at these two paths. Most stores of a sum with a load
// are to another address, and df_repeat would find that only at the end of the walk. A trace goes
// without, so that it names the first fault.
DF_INLINE bool df_same_at(DfCursor *cursor, unsigned path, unsigned other_path) {
  const DfMatch *const match = cursor->match;
  DagfoldValue one, other;
#ifdef DAGFOLD_TRACE
  if (match->selector->trace)
    return true;
#endif
  return !df_follow(match, DF_ON_OPCODE, path, &one) &&
         !df_follow(match, DF_ON_OPCODE, other_path, &other) && one.node == other.node &&
         one.result == other.result;
}

DF_INLINE unsigned df_key(const DfMatch *match, unsigned kind, unsigned path) {
  DagfoldValue value;
  const unsigned end = df_follow(match, kind, path, &value);
  if (end)
    return end;
  if (kind == DF_ON_OPCODE)
    return host_opcode(match->host, value.node);
  if (kind == DF_ON_TYPE)
    return host_type(match->host, value);
  if (kind >= DF_ON_EXTENSION) {
    const DagfoldMemory memory = DF_MEMORY_OF(match, value.node);
    return kind == DF_ON_EXTENSION ? (unsigned)memory.extension : memory.is_truncating;
  }
  if (kind == DF_ON_INTRINSIC)
    return df_intrinsic_key(match, value.node);
  if (!df_is_integer(match, value.node))
    return DF_NO_KEY;
  return (unsigned)df_number_of(match, value.node, host_type(match->host, value)) & DF_KEY_MASK;
}

#endif
