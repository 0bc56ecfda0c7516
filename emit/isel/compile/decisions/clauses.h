// Reads the decision graph of a matcher that has been built.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_CLAUSES_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_CLAUSES_H

#include "emit/isel/compile/constraints.h"

// Its first item.
static inline const uint32_t *choice_item(const Matcher *matcher, uint32_t choice) {
  return matcher->graph.items + ((size_t)choice << matcher->choice_shift);
}

// Null after the last of its choice.
static inline const uint32_t *next_item(const uint32_t *item) {
  return *item & DF_LAST_ITEM ? NULL : item + df_item_size(*item);
}

static inline Question item_question(const uint32_t *item) {
  return question_at(*item & DF_ITEM_KIND, item[1]);
}

// A key and a choice, which is 0 if the slot is empty.
static inline const uint32_t *item_slot(const uint32_t *item, uint32_t index) {
  return item + DF_SWITCH_HEAD + (size_t)2 * index;
}

static inline Row item_row(const uint32_t *item, uint32_t index) {
  Row row;
  for (unsigned column = 0; column < DF_ROW_SIZE; column++)
    row.words[column] = item[df_cell(*item, index, column)];
  return row;
}

// That of the row with this route.
static inline const Pattern *route_pattern(const Matcher *matcher, uint32_t route) {
  return &matcher->set->patterns.items[matcher->routes.items[route] - 1];
}

#endif
