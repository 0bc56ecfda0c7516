// --print-detailed-records.
#include "emit/records/writers.h"
#include "records/print_record.h"
#include "records/values/init.h"
#include "support/containers/sort.h"

static void write_place(const Records *records, const char *lead, Location at, Buffer *out) {
  buffer_text(out, lead);
  buffer_char(out, '|');
  write_short_location(records, at, out);
  buffer_char(out, '|');
}

static void write_title(const char *title, uint32_t count, Buffer *out) {
  buffer_format(out, "\n-------------------- %s (%u) --------------------\n", title, count);
}

static int compare_symbols(const void *symbols, Symbol left, Symbol right) {
  return symbol_compare(symbols, left, right);
}

static void write_globals(const Records *records, Buffer *out) {
  const IntMap *const globals = &records->globals;
  VEC(Symbol) names = {0};
  for (uint32_t i = 0; globals->slots && i <= globals->mask; i++)
    if (globals->slots[i].value)
      VEC_PUSH(&names, globals->slots[i].low);
  sort_ids(names.items, names.count, compare_symbols, records->symbols);
  write_title("Global Variables", names.count, out);
  buffer_char(out, '\n');
  VEC_EACH (name, &names) {
    buffer_format(out, "%s = ", text_of(records, *name));
    init_print(records, int_map_get(globals, *name), out);
    buffer_char(out, '\n');
  }
  VEC_FREE(&names);
}

static void write_field(const Records *records, const Record *record, RecordField field, Init value,
                        Location at, Buffer *out) {
  buffer_text(out, "    ");
  field_print(records, record, field, value, out);
  write_place(records, "  ", at, out);
  buffer_char(out, '\n');
}

static void write_parameters(const Records *records, const RecordClass *class, Buffer *out) {
  buffer_text(out, class->signature.count ? "  Template args:\n" : "  Template args: (none)\n");
  for (uint32_t i = 0; i < class->signature.count; i++) {
    const TemplateParameter *const parameter = &class->signature.parameters[i];
    write_field(records, &class->record, parameter->field, parameter->default_value,
                parameter->location, out);
  }
}

static void write_defms(const Records *records, const Record *def, Buffer *out) {
  Origins origins = {0};
  record_origins(records, def, &origins);
  uint32_t plain = 0;
  VEC_EACH (origin, &origins) {
    plain += origin->is_plain;
  }
  if (plain > 1) {
    buffer_text(out, "  Defm sequence:");
    for (uint32_t i = origins.count; i-- > 0;)
      if (origins.items[i].is_plain)
        write_place(records, " ", origins.items[i].location, out);
    buffer_char(out, '\n');
  }
  VEC_FREE(&origins);
}

// The ids of the direct parents.
static IntMap parents_of(const Record *record) {
  IntMap parents = {0};
  for (uint32_t end = record_ancestor_count(record); end > 0;) {
    const IndexedEntry parent = indexed_list_entry(record->ancestors, end - 1);
    int_map_put(&parents, parent.key, true);
    end -= parent.detail;
  }
  return parents;
}

static void write_ancestors(const Records *records, const Record *record, Buffer *out) {
  IntMap parents = parents_of(record);
  buffer_text(out, record_ancestor_count(record) ? "  Superclasses:" : "  Superclasses: (none)");
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    const Record *const class = record_ancestor(records, record, i);
    buffer_format(out, int_map_get(&parents, class->id) ? " %s" : " (%s)",
                  record_name(records, class));
  }
  buffer_char(out, '\n');
  int_map_free(&parents);
}

static void write_record(const Records *records, const Record *record, const IntMap *wanted,
                         Buffer *out) {
  const char *const name = record_name(records, record);
  buffer_format(out, "\n%s", *name ? name : "\"\"");
  write_place(records, "  ", record->location, out);
  buffer_char(out, '\n');
  if (record->kind == RECORD_CLASS)
    write_parameters(records, as_class(record), out);
  else
    write_defms(records, record, out);
  write_ancestors(records, record, out);
  // llvm-tblgen counts a class's parameters among its fields here.
  const bool has_parameters = record->kind == RECORD_CLASS && as_class(record)->signature.count;
  buffer_text(out,
              record_field_count(record) || has_parameters ? "  Fields:\n" : "  Fields: (none)\n");
  for (uint32_t slot = 0; slot < record_field_count(record); slot++)
    if (!wanted || int_map_get(wanted, record_field_at(record, slot).name))
      write_field(records, record, record_field_at(record, slot), record->values[slot],
                  record_field_location(records, record, slot), out);
}

void write_details(const Records *records, const Selection *selection, Buffer *out) {
  const Source *const input = records->session->sources.opened.items[0];
  buffer_format(out, "DETAILED RECORDS for file %s\n", input->is_file ? input->path : "-");
  write_globals(records, out);
  write_title("Classes", selection->classes.count, out);
  VEC_EACH (class, &selection->classes) {
    write_record(records, *class, selection->fields, out);
  }
  write_title("Records", selection->defs.count, out);
  VEC_EACH (def, &selection->defs) {
    write_record(records, *def, selection->fields, out);
  }
}
