#include "records/values/store.h"

#include "records/values/init.h"

void set_def_named(Records *records, Symbol name, Init def) {
  VEC_SET(&records->def_by_name, name, def);
}

void stack_push_all(Records *records, const Init *values, uint32_t count) {
  const uint32_t base = stack_extend(records, count);
  if (count)
    memcpy(records->stack.items + base, values, count * sizeof(Init));
}

void stack_reverse(Records *records, uint32_t from) { VEC_REVERSE(&records->stack, from); }

void publish_def(Records *records, const Record *record) {
  assert(!record->is_committed && records->defs.items[record->id] == record);
  const Symbol name = name_text(records, record->name);
  Record *const def = record_commit(records, record, &records->arena);
  records->defs.items[def->id] = def;
  if (name && !def_named(records, name))
    set_def_named(records, name, make_def(def));
}

void abandon_unfinished(Records *records, uint32_t first_id) {
  for (uint32_t id = first_id; id < records->defs.count; id++) {
    Record *const def = records->defs.items[id];
    if (!def->is_committed) {
      def->is_broken = records->has_broken_defs = true;
      publish_def(records, def);
      // An editor goes on to use the records, and every def must have a name.
      const Symbol name = name_text(records, def->name);
      records->defs.items[id]->name = make_string(name ? name : symbol_of(records->symbols, "?"));
    }
  }
}
