// Walks the decision graph in the tables.
#ifndef DAGFOLD_ENGINE_SEARCH_H
#define DAGFOLD_ENGINE_SEARCH_H

#include "interpreter.h"
#include "select.h"

DF_INLINE const DfWord *df_choice(const DfMatch *match, unsigned choice) {
  return df_tables(match)->graph + ((size_t)choice << df_tables(match)->choice_shift);
}

// The route is that of the item, here and below.
DF_INLINE bool df_try_rows(DfMatch *match, const DfWord *item, uint32_t route) {
  const unsigned head = *item;
  for (unsigned row = 0; row != df_item_count(head); row++) {
    const DfWord *const form =
        df_tables(match)->forms + (size_t)item[df_cell(head, row, DF_ROW_FORM)] * DF_FORM_SIZE;
    const bool matches =
        df_has_features(match, form[DF_FORM_REQUIREMENT]) &&
        df_run_shape(match, form[DF_FORM_TYPES], item[df_cell(head, row, DF_ROW_SHAPE)]);
    const unsigned instruction = item[df_cell(head, row, DF_ROW_INSTRUCTION)];
    if (df_trace(match, instruction, route + row, matches)) {
      df_run_recipe(match, instruction, form[DF_FORM_RECIPE]);
      return true;
    }
  }
  return false;
}

// The choice that a switch has for the key, or 0. Moves the route on to that.
DF_INLINE unsigned df_case(const DfWord *item, unsigned key, uint32_t *route) {
  const DfWord *const slots = item + DF_SWITCH_HEAD;
  const size_t home = df_slot_of(key, item[2], *item >> DF_SLOTS_SHIFT),
               slot = home + (slots[2 * home] != key);
  *route = DF_ROUTE(*route + slot);
  return slots[2 * slot] == key ? slots[2 * slot + 1] : 0;
}

DF_APART bool df_search_choice(DfMatch *match, const DfWord *item, uint32_t route) {
  for (;;) {
    const unsigned head = *item;
    if (!df_is_switch(head)) {
      if (df_try_rows(match, item, route))
        return true;
    } else {
      uint32_t onward = route;
      const unsigned choice = df_case(item, df_key(match, head & DF_ITEM_KIND, item[1]), &onward);
      if (choice && (head & DF_LAST_ITEM)) { // nothing to come back to
        item = df_choice(match, choice);
        route = onward;
        continue;
      }
      if (choice && df_search_choice(match, df_choice(match, choice), onward))
        return true;
    }
    if (head & DF_LAST_ITEM)
      return false;
    item += df_item_size(head);
    route += df_item_count(head);
  }
}

// Generated code leaves to these what it does not spell out.

DF_INLINE bool df_search_opcode(DfMatch *match, unsigned opcode) {
  const DfTables *const tables = df_tables(match);
  return opcode < tables->opcode_limit && tables->roots[opcode] &&
         df_search_choice(match, df_choice(match, tables->roots[opcode]), DF_ROUTE(opcode));
}

// `item` is the offset of a switch in the graph.
DF_APART bool df_search_case(DfMatch *match, unsigned item, unsigned key, uint32_t route) {
  const unsigned choice = df_case(df_tables(match)->graph + item, key, &route);
  return choice && df_search_choice(match, df_choice(match, choice), route);
}

#endif
