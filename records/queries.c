// Finding and ordering records.
#include "records/values/values.h"
#include "support/containers/sort.h"

const Record *records_class(const Records *records, const char *name) {
  return (const Record *)class_named(records, symbol_find(records->symbols, name, strlen(name)));
}

const Record *records_def(const Records *records, const char *name) {
  const Symbol symbol = symbol_find(records->symbols, name, strlen(name));
  return init_record(records, def_named(records, symbol));
}

RecordList records_classes(const Records *records) {
  return (RecordList){(const Record *const *)records->classes.items, records->classes.count};
}

RecordList records_defs(const Records *records) {
  return (RecordList){(const Record *const *)records->defs.items, records->defs.count};
}

RecordList records_derived(const Records *records, const Record *class, Arena *arena) {
  VEC(const Record *) found = {0};
  VEC_EACH (def, &records->defs) {
    if (record_is_a(*def, class))
      VEC_PUSH(&found, *def);
  }
  const RecordList list = {ARENA_COPY(arena, found.items, found.count), found.count};
  VEC_FREE(&found);
  return list;
}

RecordList records_sorted(const Records *records, RecordList list, SymbolOrder *order,
                          Arena *arena) {
  Symbol *const names = memory_resize(NULL, list.count, sizeof *names);
  uint32_t *const indexes = memory_resize(NULL, list.count, sizeof *indexes);
  for (uint32_t i = 0; i < list.count; i++)
    names[i] = record_symbol(list.items[i]);
  symbols_rank(records->symbols, order, names, list.count, indexes);
  const Record **const sorted = ARENA_ARRAY(arena, const Record *, list.count);
  for (uint32_t i = 0; i < list.count; i++)
    sorted[i] = list.items[indexes[i]];
  free(names);
  free(indexes);
  return (RecordList){sorted, list.count};
}

static int compare_names(const void *symbols, Symbol left, Symbol right) {
  return symbol_compare(symbols, left, right);
}

GlobalList records_globals(const Records *records, Arena *arena) {
  const IntMap *const map = &records->globals;
  Symbol *const names = ARENA_ARRAY(arena, Symbol, map->count);
  uint32_t count = 0;
  for (uint32_t i = 0; map->slots && i <= map->mask; i++)
    if (map->slots[i].value)
      names[count++] = map->slots[i].low;
  sort_ids(names, count, compare_names, records->symbols);
  GlobalVariable *const globals = ARENA_ARRAY(arena, GlobalVariable, count);
  for (uint32_t i = 0; i < count; i++)
    globals[i] = (GlobalVariable){names[i], int_map_get(map, names[i])};
  return (GlobalList){globals, count};
}
