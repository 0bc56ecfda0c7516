// What --explain has found out about a node.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_EXPLAINER_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_EXPLAINER_H

#include "emit/isel/explain/features.h"
#include "emit/isel/explain/mismatches.h"
#include "emit/isel/isel.h"

typedef struct Rejection {
  const Pattern *pattern;
  DfMismatch mismatch;
  const char *fault; // of its features, if the graph matched
  uint32_t distance;
} Rejection;

typedef struct Outcome {
  const Pattern *pattern;
  const Refusal *refusals;  // what leads the engine to this permutation of the node's operands
  const char *instructions; // null unless it is shown
  uint32_t uncertainty;     // how much it rests on
  uint32_t first_precondition, end_precondition;
} Outcome;

typedef struct Explainer {
  Query query;
  FeatureSettings settings;
  const ExplainOptions *options;
  Buffer *out;
  QueryNodes wanted;
  // About the current node.
  VEC(Rejection) rejections;
  IntMap rejection_of; // by record: its variants and modes count as one
  VEC(Outcome) outcomes;
  Preconditions preconditions;
  bool is_decided;
} Explainer;

// Puts the node on the list of those to explain, once.
void want_explanation(Explainer *explainer, QueryNode *node);
// Writes the findings, and wants the inputs of the instructions that it shows.
void write_explanation(Explainer *explainer, QueryNode *node, bool is_root);
// FILE:LINE, without the folders.
const char *short_place(Session *session, const Record *def);

#endif
