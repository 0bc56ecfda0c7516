// Walks the decision graph in the tables.
#ifndef DAGFOLD_ENGINE_SEARCH_H
#define DAGFOLD_ENGINE_SEARCH_H

#include "interpreter.h"
#include "select.h"

// Generated code has these. They run a program as code if it has been specialised, and otherwise
// from the tables.
DF_INLINE bool df_match(DfMatch *match, unsigned program, unsigned types);
DF_INLINE void df_emit(DfMatch *match, unsigned program, unsigned instruction);

DF_INLINE const DfWord *df_decision(const DfMatch *match, unsigned decision) {
  return df_tables(match)->graph + ((size_t)decision << df_tables(match)->decision_shift);
}

// The route is that of the clause, here and below.
DF_ONE_CALLER bool df_try_rows(DfMatch *match, const DfWord *clause, uint32_t route) {
  const unsigned head = *clause;
  for (unsigned row = 0; row != df_clause_count(head); row++) {
    const DfWord *const action = df_tables(match)->actions +
                                 (size_t)clause[df_cell(head, row, DF_ROW_ACTION)] * DF_ACTION_SIZE;
    const DfWord *const instruction = &clause[df_cell(head, row, DF_ROW_INSTRUCTION)];
    if (df_trace(match, *instruction, route + row,
                 df_has_features(match, action[DF_ACTION_REQUIREMENT]) &&
                     df_match(match, clause[df_cell(head, row, DF_ROW_MATCH)],
                              action[DF_ACTION_TYPES]))) {
      df_emit(match, action[DF_ACTION_EMIT], *instruction);
      return true;
    }
  }
  return false;
}

// The decision node that a switch has for the key, or 0. Moves the route on to that.
DF_INLINE unsigned df_case(const DfWord *clause, unsigned key, uint32_t *route) {
  const DfWord *const slots = clause + DF_SWITCH_HEAD;
  const size_t home = df_slot_of(key, clause[2], *clause >> DF_SLOTS_SHIFT),
               slot = home + (slots[2 * home] != key);
  *route = DF_ROUTE(*route + slot);
  return slots[2 * slot] == key ? slots[2 * slot + 1] : 0;
}

DF_NOINLINE bool df_search_decision(DfMatch *match, const DfWord *clause, uint32_t route) {
  for (;;) {
    const unsigned head = *clause;
    if (!df_is_switch(head)) {
      if (df_try_rows(match, clause, route))
        return true;
    } else {
      uint32_t onward = route;
      const unsigned decision =
          df_case(clause, df_key(match, head & DF_CLAUSE_KIND, clause[1]), &onward);
      if (decision && (head & DF_LAST_CLAUSE)) { // nothing to come back to
        clause = df_decision(match, decision);
        route = onward;
        continue;
      }
      if (decision && df_search_decision(match, df_decision(match, decision), onward))
        return true;
    }
    if (head & DF_LAST_CLAUSE)
      return false;
    clause += df_clause_size(head);
    route += df_clause_count(head);
  }
}

// What differs among rows that generated code has as one.
typedef struct DfVariant {
  DfWord instruction, types;
  uint32_t route;
} DfVariant;

// Generated code leaves to these what it does not specialise.

DF_INLINE bool df_search_opcode(DfMatch *match, unsigned opcode) {
  const DfTables *const tables = df_tables(match);
  return opcode < tables->goal_limit && tables->roots[opcode] &&
         df_search_decision(match, df_decision(match, tables->roots[opcode]), DF_ROUTE(opcode));
}

// `clause` is the offset of a switch in the graph.
DF_NOINLINE bool df_search_case(DfMatch *match, unsigned clause, unsigned key, uint32_t route) {
  const unsigned decision = df_case(df_tables(match)->graph + clause, key, &route);
  return decision && df_search_decision(match, df_decision(match, decision), route);
}

#endif
