// --print-detailed-records.
#include "emit/records/writers.h"

static void write_place(const Records *records, const char *lead, Location at, Buffer *out) {
  buffer_text(out, lead);
  buffer_char(out, '|');
  location_print(&records_session(records)->sources, at, FILE_NAME_ONLY, out);
  buffer_char(out, '|');
}

static void write_title(const char *title, uint32_t count, Buffer *out) {
  buffer_format(out, "\n-------------------- %s (%u) --------------------\n", title, count);
}

static void write_globals(const Records *records, Buffer *out) {
  Session *const session = records_session(records);
  const GlobalList globals = records_globals(records, &session->arena);
  write_title("Global Variables", globals.count, out);
  buffer_char(out, '\n');
  VEC_EACH (global, &globals) {
    buffer_format(out, "%s = ", symbol_text(&session->symbols, global->name));
    init_print(records, global->value, out);
    buffer_char(out, '\n');
  }
}

static void write_field(const Records *records, const Record *record, RecordField field, Init value,
                        Location at, Buffer *out) {
  buffer_text(out, "    ");
  record_print_label(records, field, value, out);
  record_print_value(records, record, value, out);
  write_place(records, "  ", at, out);
  buffer_char(out, '\n');
}

static void write_parameters(const Records *records, const Record *class, Buffer *out) {
  const ParameterList parameters = record_parameters(class);
  buffer_text(out, parameters.count ? "  Template args:\n" : "  Template args: (none)\n");
  VEC_EACH (parameter, &parameters) {
    write_field(records, class, parameter->field, parameter->default_value, parameter->location,
                out);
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
  uint32_t *const ids = memory_resize(NULL, record_ancestor_count(record), sizeof *ids);
  for (uint32_t i = record_parents(record, ids); i-- > 0;)
    int_map_put(&parents, ids[i], true);
  free(ids);
  return parents;
}

static void write_ancestors(const Records *records, const Record *record, Buffer *out) {
  IntMap parents = parents_of(record);
  buffer_text(out, record_ancestor_count(record) ? "  Superclasses:" : "  Superclasses: (none)");
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    const Record *const class = record_ancestor(records, record, i);
    buffer_format(out, int_map_get(&parents, record_id(class)) ? " %s" : " (%s)",
                  record_name(records, class));
  }
  buffer_char(out, '\n');
  int_map_free(&parents);
}

static void write_record(const Records *records, const Record *record, const IntMap *wanted,
                         Buffer *out) {
  const char *const name = record_name(records, record);
  buffer_format(out, "\n%s", *name ? name : "\"\"");
  write_place(records, "  ", record_location(record), out);
  buffer_char(out, '\n');
  if (record_is_class(record))
    write_parameters(records, record, out);
  else
    write_defms(records, record, out);
  write_ancestors(records, record, out);
  // llvm-tblgen counts a class's parameters among its fields here.
  const bool has_parameters = record_parameters(record).count;
  buffer_text(out,
              record_field_count(record) || has_parameters ? "  Fields:\n" : "  Fields: (none)\n");
  for (uint32_t slot = 0; slot < record_field_count(record); slot++)
    if (!wanted || int_map_get(wanted, record_field_at(record, slot).name))
      write_field(records, record, record_field_at(record, slot), record_values(record).items[slot],
                  record_field_location(records, record, slot), out);
}

void write_details(const Records *records, const Selection *selection, Buffer *out) {
  const Source *const input = records_session(records)->sources.opened.items[0];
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
