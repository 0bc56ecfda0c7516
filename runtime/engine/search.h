// Walks the decision graph to the best pattern that matches, and rewrites the node.
#ifndef DAGFOLD_ENGINE_SEARCH_H
#define DAGFOLD_ENGINE_SEARCH_H

#include "rewrite.h"
#include "trace.h"

DF_INLINE DagfoldNode df_operand(const DfMatch *match, DagfoldNode node, unsigned index) {
  return host_operand(match->host, node, index).node;
}

// The number in operand 0, which is how a node says what intrinsic it calls.
static unsigned df_intrinsic_key(const DfMatch *match, DagfoldNode node) {
  if (!host_opcode(match->host, node) || !host_operand_count(match->host, node))
    return DF_NO_KEY;
  DagfoldNode callee = df_operand(match, node, 0);
  const int64_t number = df_is_integer(match, callee) ? host_constant(match->host, callee) : 0;
  return number > 0 && number < DF_NO_KEY ? (unsigned)number : DF_NO_KEY;
}

// What a switch sees at the end of its path.
DF_INLINE unsigned df_key(const DfMatch *match, unsigned kind, unsigned path) {
  DagfoldValue value = dagfold_value(match->root, 0);
  for (; path; path >>= 4) {
    if (!host_opcode(match->host, value.node))
      return DF_NO_KEY;
    const unsigned step = path & 15, count = host_operand_count(match->host, value.node);
    unsigned index = step - 1;
    if (step >= DF_OTHER_SIDE && count >= 2) {
      const bool is_swapped = host_opcode(match->host, df_operand(match, value.node, 0)) == DF_IMM;
      if (is_swapped && kind == DF_ON_CONSTANT &&
          df_is_integer(match, df_operand(match, value.node, 1)))
        return DF_EITHER_KEY;
      index = (step == DF_CONSTANT_SIDE) != is_swapped;
    }
    if (index >= count)
      return DF_NO_KEY;
    value = host_operand(match->host, value.node, index);
  }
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
  return (unsigned)df_constant(match, value.node, host_type(match->host, value)) & DF_KEY_MASK;
}

DF_INLINE const DfWord *df_choice(const DfMatch *match, unsigned choice) {
  return df_tables(match)->graph + ((size_t)choice << df_tables(match)->choice_shift);
}

DF_INLINE bool df_try_rows(DfMatch *match, const DfWord *row, unsigned count, uint32_t route) {
  const bool *const features = match->features;
  for (const DfWord *const end = row + (size_t)count * DF_ROW_SIZE; row != end;
       row += DF_ROW_SIZE, route++) {
    const bool matches = df_has_features(match, row, features) && df_try(match, row);
    df_trace(match, row, route, matches);
    if (matches)
      return true;
  }
  return false;
}

static bool df_search(DfMatch *match, const DfWord *item, uint32_t route) {
  for (;;) {
    const unsigned head = *item, kind = head & DF_ITEM_KIND, count = head >> 4;
    if (kind == DF_ROWS) {
      if (df_try_rows(match, item + DF_ROWS_HEAD, count, route))
        return true;
    } else {
      const unsigned key = df_key(match, kind, item[1]), home = df_slot_of(key, item[2], count);
      const unsigned index = home + (item[DF_SWITCH_HEAD + (size_t)2 * home] != key);
      const DfWord *const slot = item + DF_SWITCH_HEAD + (size_t)2 * index;
      if (slot[0] == key && slot[1]) {
        if (head & DF_LAST_ITEM) { // nothing to come back to
          item = df_choice(match, slot[1]);
          route = DF_ROUTE(route + index);
          continue;
        }
        if (df_search(match, df_choice(match, slot[1]), DF_ROUTE(route + index)))
          return true;
      }
    }
    if (head & DF_LAST_ITEM)
      return false;
    item += df_item_size(head);
    route += count;
  }
}

static const bool df_no_features[DF_FEATURE_LIMIT] = {false};

DF_INLINE DagfoldOutcome df_select(const DagfoldSelector *selector, DagfoldNode node) {
  DfMatch match;
  match.selector = selector;
  match.host = selector->host;
  match.root = node;
  match.features = selector->features ? selector->features : df_no_features;
  const DfTables *const tables = df_tables(&match);
  const unsigned opcode = host_opcode(match.host, node);
  DagfoldOutcome outcome = {DAGFOLD_NO_PATTERN, 0, 0, NULL};
  if (opcode >= tables->opcode_limit || !tables->roots[opcode] ||
      !df_search(&match, df_choice(&match, tables->roots[opcode]), DF_ROUTE(opcode)))
    return outcome;
  outcome.pattern = DF_PATTERN(&match);
  if (match.attempt.missing_hook) {
    outcome.status = DAGFOLD_MISSING_HOOK;
  } else {
    outcome.node = df_rewrite(&match);
    outcome.status = outcome.node ? DAGFOLD_SELECTED : DAGFOLD_BUILD_FAILED;
  }
  outcome.hook = match.attempt.missing_hook;
  return outcome;
}

#endif
