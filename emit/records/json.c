// --dump-json, streamed. Every object has its keys in byte order.
#include "emit/records/json_values.h"
#include "emit/records/writers.h"

typedef struct Writer {
  RecordsJson json; // first, so that it leads to the rest
  const Selection *selection;
  const Record *def; // at hand
  Origins origins;
} Writer;

static void write_name(const RecordsJson *json, const Record *record) {
  json_write_symbol(json, record_symbol(record), json->out);
}

static void write_comma_unless(const RecordsJson *json, bool is_first) {
  if (!is_first)
    buffer_char(json->out, ',');
}

static void write_field_keywords(RecordsJson *json, uint32_t layout_id) {
  (void)layout_id;
  const Record *const def = ((Writer *)json)->def;
  const IntMap *const wanted = ((Writer *)json)->selection->fields;
  buffer_text(json->out, ",\"!fields\":[");
  for (uint32_t slot = 0, written = 0; slot < record_field_count(def); slot++) {
    const RecordField field = record_field_at(def, slot);
    if (field.may_stay_unresolved && (!wanted || int_map_get(wanted, field.name))) {
      write_comma_unless(json, written++ == 0);
      json_write_symbol(json, field.name, json->out);
    }
  }
  buffer_char(json->out, ']');
}

static void write_ancestors(RecordsJson *json, uint32_t ancestry_id) {
  (void)ancestry_id;
  const Record *const def = ((Writer *)json)->def;
  buffer_text(json->out, ",\"!superclasses\":[");
  for (uint32_t i = 0; i < record_ancestor_count(def); i++) {
    write_comma_unless(json, i == 0);
    write_name(json, record_ancestor(json->records, def, i));
  }
  buffer_char(json->out, ']');
}

static void write_location(RecordsJson *json, Location at) {
  location_print(&records_session(json->records)->sources, at, FILE_NAME_ONLY, &json->scratch);
  json_write_scratch(json);
}

static void write_locations(Writer *writer) {
  writer->origins.count = 0;
  record_origins(writer->json.records, writer->def, &writer->origins);
  VEC_EACH (origin, &writer->origins) {
    if (!origin->is_plain)
      continue;
    write_comma_unless(&writer->json, origin == writer->origins.items);
    json_write_memoised(&writer->json, MEMO_LOCATION, origin->location, write_location);
  }
}

// A field's name never sorts before '!', so the keys that start with it come first.
static void write_def(Writer *writer, uint32_t place) {
  RecordsJson *const json = &writer->json;
  const Record *const def = writer->selection->defs.items[place];
  records_prefetch(json->records, writer->selection->defs, place);
  writer->def = def;
  write_name(json, def);
  buffer_text(json->out, ":{\"!anonymous\":");
  buffer_text(json->out, record_is_anonymous(def) ? "true" : "false");
  json_write_memoised(json, MEMO_LAYOUT, record_layout_id(def), write_field_keywords);
  buffer_text(json->out, ",\"!locs\":[");
  write_locations(writer);
  buffer_text(json->out, "],\"!name\":");
  write_name(json, def);
  json_write_memoised(json, MEMO_ANCESTRY, record_ancestry_id(def), write_ancestors);
  window_write_fields(json->window, def);
  buffer_char(json->out, '}');
  window_pause(json->window);
}

// The defs of each class. A name is listed under many, so all are escaped once, side by side.
typedef VEC(uint32_t) Numbers;

typedef struct Instances {
  Numbers *by_class; // their places in the selection
  Buffer names;      // each with a comma before it
  VEC(size_t) starts;
} Instances;

static Instances gather_instances(const RecordsJson *json, RecordList defs) {
  Instances instances = {.by_class =
                             memory_zeroed(records_classes(json->records).count, sizeof(Numbers))};
  buffer_make_room(&instances.names, defs.count);
  for (uint32_t place = 0; place < defs.count; place++) {
    const Record *const def = defs.items[place];
    records_prefetch(json->records, defs, place);
    VEC_PUSH(&instances.starts, instances.names.length);
    buffer_char(&instances.names, ',');
    json_write_symbol(json, record_symbol(def), &instances.names);
    for (uint32_t i = 0; i < record_ancestor_count(def); i++) {
      Numbers *const places =
          &instances.by_class[record_id(record_ancestor(json->records, def, i))];
      VEC_PUSH(places, place);
    }
  }
  VEC_PUSH(&instances.starts, instances.names.length);
  return instances;
}

static void write_instances(RecordsJson *json, const Instances *instances, const Record *class) {
  const Numbers *const places = &instances->by_class[record_id(class)];
  write_name(json, class);
  buffer_text(json->out, ":[");
  VEC_EACH (place, places) {
    const size_t start = instances->starts.items[*place] + (place == places->items);
    buffer_write(json->out, instances->names.data + start,
                 instances->starts.items[*place + 1] - start);
    window_pause(json->window);
  }
  buffer_char(json->out, ']');
}

static void write_instances_by_class(Writer *writer) {
  RecordsJson *const json = &writer->json;
  const Records *const records = json->records;
  Instances instances = gather_instances(json, writer->selection->defs);
  const RecordList classes = records_sorted(records, records_classes(records), symbol_compare,
                                            &records_session(records)->arena);
  const bool is_narrowed = writer->selection->classes.count < classes.count;
  uint32_t written = 0;
  buffer_text(json->out, "\"!instanceof\":{");
  VEC_EACH (class, &classes) {
    if (!is_narrowed || instances.by_class[record_id(*class)].count) {
      write_comma_unless(json, written++ == 0);
      write_instances(json, &instances, *class);
    }
    VEC_FREE(&instances.by_class[record_id(*class)]);
  }
  buffer_char(json->out, '}');
  free(instances.by_class);
  buffer_free(&instances.names);
  VEC_FREE(&instances.starts);
}

// Writes the defs from `next` on whose names come before the key, and returns the first one left.
static uint32_t write_defs_before(Writer *writer, uint32_t next, const char *key) {
  const RecordList defs = writer->selection->defs;
  for (; next < defs.count && strcmp(record_name(writer->json.records, defs.items[next]), key) < 0;
       next++) {
    write_def(writer, next);
    buffer_char(writer->json.out, ',');
  }
  return next;
}

static void write_document(Writer *writer) {
  const RecordList defs = writer->selection->defs;
  buffer_char(writer->json.out, '{');
  uint32_t next = write_defs_before(writer, 0, "!instanceof");
  write_instances_by_class(writer);
  buffer_char(writer->json.out, ',');
  next = write_defs_before(writer, next, "!tablegen_json_version");
  buffer_text(writer->json.out, "\"!tablegen_json_version\":1");
  for (; next < defs.count; next++) {
    buffer_char(writer->json.out, ',');
    write_def(writer, next);
  }
  buffer_text(writer->json.out, "}\n");
}

static void order_by_name(void *context, const Record *def, uint32_t *slots) {
  const RecordsJson *const json = context;
  Symbol *const names = memory_resize(NULL, record_field_count(def), sizeof *names);
  for (uint32_t slot = 0; slot < record_field_count(def); slot++)
    names[slot] = record_field_at(def, slot).name;
  symbols_rank(json->symbols, symbol_compare, names, record_field_count(def), slots);
  free(names);
}

static void write_key(void *context, RecordField field, Init value) {
  (void)value;
  const RecordsJson *const json = context;
  buffer_char(json->out, ',');
  json_write_symbol(json, field.name, json->out);
  buffer_char(json->out, ':');
}

static void write_value(void *context, const Record *def, Init value) {
  json_write_init(context, def, value);
}

void write_records_json(const Records *records, const Selection *selection, Buffer *out) {
  Writer writer = {{records, &records_session(records)->symbols}, selection};
  RecordsJson *const json = &writer.json;
  json->window =
      window_open(records_session(records), out,
                  (FieldStyle){json, order_by_name, write_key, write_value, selection->fields});
  json->out = window_text(json->window);
  write_document(&writer);
  window_close(json->window);
  buffer_free(&json->scratch);
  VEC_FREE(&writer.origins);
}
