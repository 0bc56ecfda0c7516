// --dump-json, streamed. Every object has its keys in byte order.
#include "emit/records/fields.h"
#include "emit/records/json_values.h"
#include "emit/records/writers.h"
#include "records/print_record.h"
#include "records/values/init.h"

typedef struct Writer {
  JsonPrinter json; // first, so that its printer leads to the rest
  const Records *records;
  const Selection *selection;
  Window window;
  Buffer *out; // the window's text
  Phrasebook layouts, locations, superclass_lists;
  FieldWriter *fields;
  Buffer location;
  Origins origins;
} Writer;

static void write_name(const Writer *writer, const Record *record) {
  json_write_symbol(writer->records, record_symbol(record), writer->out);
}

static void write_comma_unless(const Writer *writer, bool is_first) {
  if (!is_first)
    buffer_char(writer->out, ',');
}

static void spell_open_fields(Printer *printer, uint32_t layout_id) {
  const Writer *const writer = (Writer *)printer;
  const IntMap *const wanted = writer->selection->fields;
  const IndexedList *const layout = indexed_list_with_id(&writer->records->layouts, layout_id);
  buffer_text(writer->out, ",\"!fields\":[");
  for (uint32_t slot = 0, written = 0; slot < layout->count; slot++) {
    const RecordField field = (RecordField){indexed_list_entry(layout, slot).key, 0,
                                            indexed_list_entry(layout, slot).detail & 1};
    if (field.may_stay_unresolved && (!wanted || int_map_get(wanted, field.name))) {
      write_comma_unless(writer, written++ == 0);
      json_write_symbol(writer->records, field.name, writer->out);
    }
  }
  buffer_char(writer->out, ']');
}

static void spell_location(Printer *printer, Location at) {
  Writer *const writer = (Writer *)printer;
  writer->location.length = 0;
  write_short_location(writer->records, at, &writer->location);
  buffer_json_string(writer->out, writer->location.data, writer->location.length);
}

static void spell_superclasses(Printer *printer, uint32_t id) {
  const Writer *const writer = (Writer *)printer;
  const IndexedList *const superclasses =
      indexed_list_with_id(&writer->records->superclass_lists, id);
  buffer_text(writer->out, ",\"!superclasses\":[");
  for (uint32_t i = 0; i < superclasses->count; i++) {
    write_comma_unless(writer, i == 0);
    write_name(writer, writer->records->classes.items[indexed_list_entry(superclasses, i).key]);
  }
  buffer_char(writer->out, ']');
}

static void write_locations(Writer *writer, const Record *def) {
  writer->origins.count = 0;
  record_origins(writer->records, def, &writer->origins);
  VEC_EACH (origin, &writer->origins) {
    if (!origin->is_plain)
      continue;
    write_comma_unless(writer, origin == writer->origins.items);
    print_phrase(&writer->json.printer, &writer->locations, origin->location, spell_location);
  }
}

// A field's name never sorts before '!', so the keys that start with it come first.
static void write_def(Writer *writer, const Record *const *place) {
  const Record *const def = *place;
  Buffer *const out = writer->out;
  prefetch_after(writer->records, writer->selection->defs, place);
  const size_t name = window_position(&writer->window);
  write_name(writer, def);
  const size_t name_length = window_position(&writer->window) - name;
  buffer_text(out, ":{\"!anonymous\":");
  buffer_text(out, record_is_anonymous(def) ? "true" : "false");
  print_phrase(&writer->json.printer, &writer->layouts, def->fields->id, spell_open_fields);
  buffer_text(out, ",\"!locs\":[");
  write_locations(writer, def);
  buffer_text(out, "],\"!name\":");
  window_repeat(&writer->window, name, name_length);
  print_phrase(&writer->json.printer, &writer->superclass_lists, def->ancestors->id,
               spell_superclasses);
  write_fields(writer->fields, def);
  buffer_char(out, '}');
  window_pause(&writer->window);
}

// The defs of each class. A name is listed under many, so all are spelt once, side by side.
typedef VEC(uint32_t) Numbers;

typedef struct Instances {
  Numbers *by_class; // their places in the selection
  Buffer names;      // each with a comma before it
  VEC(size_t) starts;
} Instances;

static Instances gather_instances(const Records *records, RecordList defs) {
  Instances instances = {.by_class = memory_zeroed(records->classes.count, sizeof(Numbers))};
  buffer_make_room(&instances.names, defs.count);
  for (uint32_t place = 0; place < defs.count; place++) {
    const Record *const def = defs.items[place];
    prefetch_after(records, defs, defs.items + place);
    VEC_PUSH(&instances.starts, instances.names.length);
    buffer_char(&instances.names, ',');
    json_write_symbol(records, record_symbol(def), &instances.names);
    for (uint32_t i = 0; i < def->ancestors->count; i++)
      VEC_PUSH(&instances.by_class[indexed_list_entry(def->ancestors, i).key], place);
  }
  VEC_PUSH(&instances.starts, instances.names.length);
  return instances;
}

static void write_instances(Writer *writer, const Instances *instances, const Record *class) {
  const Numbers *const places = &instances->by_class[class->id];
  write_name(writer, class);
  buffer_text(writer->out, ":[");
  VEC_EACH (place, places) {
    const size_t start = instances->starts.items[*place] + (place == places->items);
    buffer_write(writer->out, instances->names.data + start,
                 instances->starts.items[*place + 1] - start);
    window_pause(&writer->window);
  }
  buffer_char(writer->out, ']');
}

static void write_instances_by_class(Writer *writer) {
  const Records *const records = writer->records;
  Instances instances = gather_instances(records, writer->selection->defs);
  const RecordList classes =
      records_sorted(records, records_classes(records), symbol_compare, &records->session->arena);
  const bool is_narrowed = writer->selection->classes.count < classes.count;
  uint32_t written = 0;
  buffer_text(writer->out, "\"!instanceof\":{");
  VEC_EACH (class, &classes) {
    if (!is_narrowed || instances.by_class[(*class)->id].count) {
      write_comma_unless(writer, written++ == 0);
      write_instances(writer, &instances, *class);
    }
    VEC_FREE(&instances.by_class[(*class)->id]);
  }
  buffer_char(writer->out, '}');
  free(instances.by_class);
  buffer_free(&instances.names);
  VEC_FREE(&instances.starts);
}

// Writes the defs from `next` on whose names come before the key, and returns the first one left.
static uint32_t write_defs_before(Writer *writer, uint32_t next, const char *key) {
  const RecordList defs = writer->selection->defs;
  for (; next < defs.count && strcmp(record_name(writer->records, defs.items[next]), key) < 0;
       next++) {
    write_def(writer, defs.items + next);
    buffer_char(writer->out, ',');
  }
  return next;
}

static void write_document(Writer *writer) {
  const RecordList defs = writer->selection->defs;
  buffer_char(writer->out, '{');
  uint32_t next = write_defs_before(writer, 0, "!instanceof");
  write_instances_by_class(writer);
  buffer_char(writer->out, ',');
  next = write_defs_before(writer, next, "!tablegen_json_version");
  buffer_text(writer->out, "\"!tablegen_json_version\":1");
  for (; next < defs.count; next++) {
    buffer_char(writer->out, ',');
    write_def(writer, defs.items + next);
  }
  buffer_text(writer->out, "}\n");
}

static void order_by_name(const Records *records, const Record *def, uint32_t *slots) {
  SortedSymbol *const names = memory_resize(NULL, record_field_count(def), sizeof *names);
  for (uint32_t slot = 0; slot < record_field_count(def); slot++)
    names[slot] = (SortedSymbol){record_field_at(def, slot).name, slot, 0};
  symbols_sort(records->symbols, symbol_compare, names, record_field_count(def));
  for (uint32_t i = 0; i < record_field_count(def); i++)
    slots[i] = names[i].tag;
  free(names);
}

static void write_key(const Records *records, RecordField field, Init value, Buffer *out) {
  (void)value;
  buffer_char(out, ',');
  json_write_symbol(records, field.name, out);
  buffer_char(out, ':');
}

void write_records_json(const Records *records, const Selection *selection, Buffer *out) {
  Writer *const writer = memory_zeroed(1, sizeof *writer);
  Window *const window = &writer->window;
  window->out = out;
  writer->records = records;
  writer->selection = selection;
  writer->out = &window->text;
  writer->layouts.window = writer->locations.window = writer->superclass_lists.window = window;
  json_printer_start(&writer->json, records, window);
  writer->fields =
      field_writer_create(&writer->json.printer, selection->fields,
                          (FieldStyle){order_by_name, write_key, json_print_value, ""});
  write_document(writer);
  window_close(window);
  buffer_free(&writer->location);
  VEC_FREE(&writer->origins);
  field_writer_destroy(writer->fields);
  free(writer);
}
