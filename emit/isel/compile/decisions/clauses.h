// Reads the decision graph of a matcher that has been built.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_CLAUSES_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_CLAUSES_H

#include "emit/isel/compile/constraints.h"

// Its first clause.
static inline const uint32_t *first_clause(const Matcher *matcher, uint32_t decision) {
  return matcher->graph.items + ((size_t)decision << matcher->decision_shift);
}

// Null after the last of its decision node.
static inline const uint32_t *next_clause(const uint32_t *clause) {
  return *clause & DF_LAST_CLAUSE ? NULL : clause + df_clause_size(*clause);
}

static inline Test clause_test(const uint32_t *clause) {
  return test_at(*clause & DF_CLAUSE_KIND, clause[1]);
}

// A key and a decision node, which is 0 if the slot is empty.
static inline const uint32_t *clause_slot(const uint32_t *clause, uint32_t index) {
  return clause + DF_SWITCH_HEAD + (size_t)2 * index;
}

static inline Row clause_row(const uint32_t *clause, uint32_t index) {
  Row row;
  for (unsigned column = 0; column < DF_ROW_SIZE; column++)
    row.words[column] = clause[df_cell(*clause, index, column)];
  return row;
}

// That of the row with this route.
static inline const Pattern *route_pattern(const Matcher *matcher, uint32_t route) {
  return &matcher->set->patterns.items[matcher->routes.items[route] - 1];
}

#endif
