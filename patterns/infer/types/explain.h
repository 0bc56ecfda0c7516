// Nodes, types and the reasons for types, in words. Text lasts for the definition at work.
#ifndef DAGFOLD_PATTERNS_INFER_TYPES_EXPLAIN_H
#define DAGFOLD_PATTERNS_INFER_TYPES_EXPLAIN_H

#include "patterns/infer/types/solver.h"

// The node as the user wrote it, cut short if it is long; and its operator alone.
const char *node_text(Builder *builder, const Node *node);
const char *node_head(Builder *builder, const Node *node);
// One of its results, with its number if there are several.
const char *result_text(Builder *builder, const Node *node, const Slot *slot);
const char *types_text(Builder *builder, TypeSet types);
// What a constraint that has just one slot asks of it: "an integer", "i32".
const char *requirement_text(Builder *builder, const Constraint *constraint);
// Why the constraint holds, as a clause that can follow "because".
const char *reason_text(Builder *builder, const Constraint *constraint);
// Where to look to see that reason.
Location reason_location(Builder *builder, const Constraint *constraint);

#endif
