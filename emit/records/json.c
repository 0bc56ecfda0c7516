// --dump-json, streamed. Every object has its keys in byte order.
#include "emit/records/fields.h"
#include "emit/records/writers.h"
#include "records/init.h"
#include "records/print.h"

typedef struct Writer {
  const Records *records;
  const Selection *selection;
  Buffer *out;
  Buffer printable;
  Origins origins;
  FieldWriter *fields;
  int64_t budget; // of items, for the field at hand
} Writer;

static void write_symbol(Writer *writer, Symbol symbol) {
  const Symbols *const symbols = writer->records->symbols;
  if (symbol)
    buffer_json_string(writer->out, symbol_text(symbols, symbol), symbol_length(symbols, symbol));
  else
    buffer_text(writer->out, "null");
}

static void write_comma_unless(Writer *writer, bool is_first) {
  if (!is_first)
    buffer_char(writer->out, ',');
}

static void write_value(Writer *writer, Init value);

static void write_printable(Writer *writer, Init value) {
  writer->printable.length = 0;
  init_print(writer->records, value, &writer->printable);
  writer->budget -= (int64_t)(writer->printable.length / 16);
  buffer_text(writer->out, "\"printable\":");
  buffer_json_string(writer->out, writer->printable.data, writer->printable.length);
}

static void write_items(Writer *writer, InitList items) {
  buffer_char(writer->out, '[');
  for (uint32_t i = 0; i < items.count; i++) {
    write_comma_unless(writer, i == 0);
    write_value(writer, items.items[i]);
  }
  buffer_char(writer->out, ']');
}

static void write_dag(Writer *writer, Init value, const Dag *dag) {
  Buffer *const out = writer->out;
  buffer_text(out, "{\"args\":[");
  for (uint32_t i = 0; i < dag->count; i++) {
    buffer_text(out, i ? ",[" : "[");
    write_value(writer, dag->arguments[i]);
    buffer_char(out, ',');
    write_symbol(writer, dag->names[i]);
    buffer_char(out, ']');
  }
  buffer_text(out, "],\"kind\":\"dag\",");
  if (dag->head_name) {
    buffer_text(out, "\"name\":");
    write_symbol(writer, dag->head_name);
    buffer_char(out, ',');
  }
  buffer_text(out, "\"operator\":");
  write_value(writer, dag->head);
  buffer_char(out, ',');
  write_printable(writer, value);
  buffer_char(out, '}');
}

static void write_reference(Writer *writer, const Record *def) {
  buffer_text(writer->out, "{\"def\":");
  write_symbol(writer, record_symbol(def));
  buffer_text(writer->out, ",\"kind\":\"def\",\"printable\":");
  write_symbol(writer, record_symbol(def));
  buffer_char(writer->out, '}');
}

static void write_unresolved(Writer *writer, Init value) {
  Buffer *const out = writer->out;
  const Node *const bit = node_as(writer->records, value, INIT_BIT_OF);
  const Node *const variable = node_as(writer->records, bit ? bit->words[0] : value, INIT_VARIABLE);
  if (bit && variable) {
    buffer_text(out, "{\"index\":");
    buffer_int(out, payload_of(bit->words[1]));
    buffer_text(out, ",\"kind\":\"varbit\",");
  } else {
    buffer_text(out, variable ? "{\"kind\":\"var\"," : "{\"kind\":\"complex\",");
  }
  write_printable(writer, value);
  if (variable) {
    buffer_text(out, ",\"var\":");
    write_symbol(writer, init_string(variable->words[0]));
  }
  buffer_char(out, '}');
}

static void write_value(Writer *writer, Init value) {
  const Records *const records = writer->records;
  const InitKind kind = init_kind(records, value);
  int64_t number;
  Dag dag;
  if (--writer->budget < 0 || kind == INIT_UNSET)
    buffer_text(writer->out, "null");
  else if (kind == INIT_BIT)
    buffer_char(writer->out, value == BIT_ONE ? '1' : '0');
  else if (kind == INIT_STRING)
    write_symbol(writer, init_string(value));
  else if (kind == INIT_DEF)
    write_reference(writer, init_record(records, value));
  else if (kind == INIT_BITS || kind == INIT_LIST)
    write_items(writer, init_items(records, value));
  else if (init_exact_int(records, value, &number))
    buffer_int(writer->out, number);
  else if (init_dag(records, value, &dag))
    write_dag(writer, value, &dag);
  else
    write_unresolved(writer, value);
}

static bool is_wanted(const Writer *writer, Symbol field) {
  return !writer->selection->fields || int_map_get(writer->selection->fields, field);
}

static void write_open_field_names(Writer *writer, const Record *def) {
  bool is_first = true;
  for (uint32_t slot = 0; slot < field_count(def); slot++) {
    const Field field = field_at(def, slot);
    if (field.may_stay_open && is_wanted(writer, field.name)) {
      write_comma_unless(writer, is_first);
      write_symbol(writer, field.name);
      is_first = false;
    }
  }
}

static void write_locations(Writer *writer, const Record *def) {
  writer->origins.count = 0;
  record_origins(writer->records, def, &writer->origins);
  VEC_EACH (origin, &writer->origins) {
    if (!origin->is_plain)
      continue;
    writer->printable.length = 0;
    write_short_location(writer->records, origin->location, &writer->printable);
    write_comma_unless(writer, origin == writer->origins.items);
    buffer_json_string(writer->out, writer->printable.data, writer->printable.length);
  }
}

// A field's name never sorts before '!', so these keys come first.
static void write_facts(Writer *writer, const Record *def) {
  Buffer *const out = writer->out;
  buffer_text(out, record_is_anonymous(def) ? "\"!anonymous\":true" : "\"!anonymous\":false");
  buffer_text(out, ",\"!fields\":[");
  write_open_field_names(writer, def);
  buffer_text(out, "],\"!locs\":[");
  write_locations(writer, def);
  buffer_text(out, "],\"!name\":");
  write_symbol(writer, record_symbol(def));
  buffer_text(out, ",\"!superclasses\":[");
  for (uint32_t i = 0; i < record_ancestor_count(def); i++) {
    write_comma_unless(writer, i == 0);
    write_symbol(writer, record_symbol(record_ancestor(writer->records, def, i)));
  }
  buffer_char(out, ']');
}

static int by_name(const Records *records, Field left, Field right) {
  return symbol_compare(records->symbols, left.name, right.name);
}

static void write_member(void *context, const Record *def, uint32_t slot, Buffer *out) {
  Writer *const writer = context;
  Buffer *const outer = writer->out;
  writer->out = out;
  buffer_char(out, ',');
  write_symbol(writer, field_at(def, slot).name);
  buffer_char(out, ':');
  writer->budget = MAX_PRINTED_ITEMS;
  write_value(writer, def->values[slot]);
  if (writer->budget < 0)
    refuse_to_print(writer->records, def->location);
  writer->out = outer;
}

static void write_def(Writer *writer, const Record *def) {
  write_symbol(writer, record_symbol(def));
  buffer_text(writer->out, ":{");
  write_facts(writer, def);
  write_fields(writer->fields, def, writer->out);
  buffer_char(writer->out, '}');
}

static void write_instances_by_class(Writer *writer) {
  const Records *const records = writer->records;
  typedef VEC(Symbol) Names;
  Names *const by_class = memory_zeroed(records->classes.count, sizeof *by_class);
  VEC_EACH (def, &writer->selection->defs) {
    for (uint32_t i = 0; i < record_ancestor_count(*def); i++)
      VEC_PUSH(&by_class[record_ancestor(records, *def, i)->id], record_symbol(*def));
  }
  buffer_text(writer->out, "\"!instanceof\":{");
  const RecordList classes =
      records_sorted(records, records_classes(records), symbol_compare, &records->session->arena);
  const bool is_narrowed = writer->selection->classes.count < classes.count;
  uint32_t written = 0;
  VEC_EACH (class, &classes) {
    const Names *const names = &by_class[(*class)->id];
    if (is_narrowed && names->count == 0)
      continue;
    write_comma_unless(writer, written++ == 0);
    write_symbol(writer, record_symbol(*class));
    buffer_text(writer->out, ":[");
    VEC_EACH (name, names) {
      write_comma_unless(writer, name == names->items);
      write_symbol(writer, *name);
    }
    buffer_char(writer->out, ']');
  }
  buffer_char(writer->out, '}');
  for (uint32_t id = 0; id < records->classes.count; id++)
    VEC_FREE(&by_class[id]);
  free(by_class);
}

// Writes the defs from `next` on whose names come before the key, and gives the first one left.
static uint32_t write_defs_before(Writer *writer, uint32_t next, const char *key) {
  const RecordList defs = writer->selection->defs;
  for (; next < defs.count && strcmp(record_name(writer->records, defs.items[next]), key) < 0;
       next++) {
    write_def(writer, defs.items[next]);
    buffer_char(writer->out, ',');
  }
  return next;
}

void write_records_json(const Records *records, const Selection *selection, Buffer *out) {
  Writer writer = {.records = records, .selection = selection, .out = out};
  writer.fields =
      field_writer_create(records, selection->fields, (FieldStyle){by_name, write_member}, &writer);
  buffer_char(out, '{');
  uint32_t next = write_defs_before(&writer, 0, "!instanceof");
  write_instances_by_class(&writer);
  buffer_char(out, ',');
  next = write_defs_before(&writer, next, "!tablegen_json_version");
  buffer_text(out, "\"!tablegen_json_version\":1");
  for (; next < selection->defs.count; next++) {
    buffer_char(out, ',');
    write_def(&writer, selection->defs.items[next]);
  }
  buffer_text(out, "}\n");
  buffer_free(&writer.printable);
  VEC_FREE(&writer.origins);
  field_writer_destroy(writer.fields);
}
