// What a cover costs: its instructions and rules, and the cheapest covers of the values that it
// leaves in registers. A value with several uses is computed whatever this cover does, so it and
// all under it are free.
//
// A node's label is the cost of its cheapest cover, plus 1. It is found when a contest first needs
// it, and kept in the host's word for the node.
#ifndef DAGFOLD_ENGINE_COST_H
#define DAGFOLD_ENGINE_COST_H

#include "rules.h"

// That of a node which no pattern covers, and the most that any has.
#define DF_UNCOVERED_COST ((int64_t)1 << 40)
#define DF_MOST_COST ((int64_t)1 << 50)

// A pattern may leave out a whole operand, which is searched for inputs only so deep.
enum { DF_COVER_DEPTH = DF_CAPACITY + 256 };

// Searches the patterns for the node. It leaves `label` alone if none covers it.
static void df_price(const DfMatch *user, DagfoldNode node, uint64_t *label);

// Whether it is an operation with one user.
DF_INLINE bool df_is_private(const DfMatch *match, DagfoldValue value) {
  return host_opcode(match->host, value.node) && DF_USES(match, value.node, value.result) <= 1;
}

// A leaf is left until it is an input, since most are folded.
DF_INLINE DagfoldNode df_unlabelled_operand(const DfMatch *match, DagfoldNode node) {
  for (unsigned i = 0, count = host_operand_count(match->host, node); i < count; i++) {
    const DagfoldValue operand = host_operand(match->host, node, i);
    if (df_is_private(match, operand) && host_operand_count(match->host, operand.node) &&
        !*DF_LABEL_OF(match, operand.node))
      return operand.node;
  }
  return NULL;
}

// Labels the tree, operands first. On the way down a node's word leads back to its user, so a tree
// of any depth needs no stack.
DF_NOINLINE void df_label(const DfMatch *match, DagfoldNode top) {
  *DF_LABEL_OF(match, top) = 1;
  for (DagfoldNode node = top; node;) {
    DagfoldNode operand = df_unlabelled_operand(match, node);
    if (operand) {
      *DF_LABEL_OF(match, operand) = (uintptr_t)node;
      node = operand;
      continue;
    }
    uint64_t label = DF_UNCOVERED_COST + 1;
    df_price(match, node, &label);
    uint64_t *const word = DF_LABEL_OF(match, node);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the word holds a node
    node = node == top ? NULL : (DagfoldNode)(uintptr_t)*word;
    *word = label;
  }
}

DF_INLINE int64_t df_cost_of(const DfMatch *match, DagfoldNode node) {
  if (!*DF_LABEL_OF(match, node))
    df_label(match, node);
  return (int64_t)*DF_LABEL_OF(match, node) - 1;
}

DAGFOLD_INLINE bool df_is_among(const DfMatch *match, DagfoldValue value,
                                const DagfoldOperand *operands, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    const DagfoldOperand *const head = df_planned(match, &operands[i]);
    if (head ? df_is_among(match, value, head + 1, head->value.result)
             : operands[i].kind == DAGFOLD_VALUE && df_is_value(operands[i].value, value))
      return true;
  }
  return false;
}

// A ComplexPattern without its hook has given no operands.
DF_INLINE bool df_is_input(const DfMatch *match, DagfoldValue value) {
  return (!match->attempt.lacks_parts &&
          df_is_among(match, value, match->slots + 1, match->input_count)) ||
         df_is_among(match, value, match->fixed, match->attempt.fixed);
}

// Of the match's inputs at and under the value. Those that `other`, which may be null, has too make
// no difference between the two, and are left unlabelled.
DF_NOINLINE int64_t df_cost_of_inputs(const DfMatch *match, const DfMatch *other,
                                      DagfoldValue value, unsigned depth) {
  if (value.node != match->root && !df_is_private(match, value))
    return 0;
  if (value.node != match->root && df_is_input(match, value))
    return other && df_is_input(other, value) ? 0 : df_cost_of(match, value.node);
  int64_t cost = 0;
  for (unsigned i = 0, count = depth ? host_operand_count(match->host, value.node) : 0;
       i < count && cost < DF_MOST_COST; i++)
    cost += df_cost_of_inputs(match, other, host_operand(match->host, value.node, i), depth - 1);
  return cost < DF_MOST_COST ? cost : DF_MOST_COST;
}

DF_INLINE int64_t df_cover_cost(const DfMatch *match, const DfMatch *other) {
  const int64_t inputs =
      DF_NEEDS_LABEL ? df_cost_of_inputs(match, other, match->subject, DF_COVER_DEPTH) : 0;
  return match->score.cost + inputs;
}

#endif
