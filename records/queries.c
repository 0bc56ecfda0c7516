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

static void prefetch_array(const void *start, size_t size) {
  enum { CACHE_LINE = 64 };
  for (size_t at = 0; at < size; at += CACHE_LINE)
    __builtin_prefetch((const char *)start + at);
  __builtin_prefetch((const char *)start + size);
}

// Each stage follows pointers in what an earlier call has fetched.
void records_prefetch(const Records *records, RecordList list, uint32_t position) {
  enum { STAGE = 3 };
  if (position + 3 * STAGE >= list.count)
    return;
  const Record *const near = list.items[position + STAGE];
  const Record *const middle = list.items[position + 2 * STAGE];
  prefetch_array(list.items[position + 3 * STAGE], sizeof(Record));
  prefetch_array(middle->values, middle->capacity * sizeof(Init));
  __builtin_prefetch(&records->symbols->texts.items[record_symbol(middle) - 1]);
  __builtin_prefetch(middle->fields);
  __builtin_prefetch(middle->ancestors);
  __builtin_prefetch(record_name(records, near));
  for (uint32_t slot = 0; slot < record_field_count(near); slot++)
    if (is_node(near->values[slot]))
      __builtin_prefetch(node_of(records, near->values[slot]));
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
