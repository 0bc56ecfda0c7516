#include "emit/records/json_values.h"

void json_write_symbol(const RecordsJson *json, Symbol symbol, Buffer *out) {
  if (symbol)
    buffer_json_string(out, symbol_text(json->symbols, symbol),
                       symbol_length(json->symbols, symbol));
  else
    buffer_text(out, "null");
}

void json_write_scratch(RecordsJson *json) {
  buffer_json_string(json->out, json->scratch.data, json->scratch.length);
  json->scratch.length = 0;
}

// As json_write_symbol, within a value.
static void write_text(RecordsJson *json, Symbol text) {
  json_write_symbol(json, text, json->out);
  json->printer.budget -= text ? symbol_length(json->symbols, text) / BYTES_TO_AN_ITEM : 0;
}

static void write_printable(RecordsJson *json, Init value) {
  buffer_text(json->out, "\"printable\":");
  init_printer_write(&json->printer, value);
  json_write_scratch(json);
}

static void write_compound(RecordsJson *json, Init value);

__attribute__((always_inline)) static inline void write_value(RecordsJson *json, Init value) {
  const InitKind kind = init_kind(json->records, value);
  int64_t number;
  if (--json->printer.budget < 0 || kind == INIT_UNSET)
    buffer_text(json->out, "null");
  else if (kind > INIT_INT || !init_integer(json->records, value, &number))
    json_write_memoised(json, MEMO_VALUE, value, write_compound);
  else if (kind == INIT_BIT)
    buffer_char(json->out, number ? '1' : '0');
  else
    buffer_int(json->out, number);
}

static void write_items(RecordsJson *json, InitList items) {
  buffer_char(json->out, '[');
  for (uint32_t i = 0; i < items.count && json->printer.budget >= 0; i++) {
    if (i)
      buffer_char(json->out, ',');
    write_value(json, items.items[i]);
  }
  buffer_char(json->out, ']');
}

static void write_dag(RecordsJson *json, Init value, const Dag *dag) {
  Buffer *const out = json->out;
  buffer_text(out, "{\"args\":[");
  for (uint32_t i = 0; i < dag->count && json->printer.budget >= 0; i++) {
    if (i)
      buffer_char(out, ',');
    buffer_char(out, '[');
    write_value(json, dag->arguments[i]);
    buffer_char(out, ',');
    write_text(json, dag->names[i]);
    buffer_char(out, ']');
  }
  buffer_text(out, "],\"kind\":\"dag\",");
  if (dag->head_name) {
    buffer_text(out, "\"name\":");
    write_text(json, dag->head_name);
    buffer_char(out, ',');
  }
  buffer_text(out, "\"operator\":");
  write_value(json, dag->head);
  buffer_char(out, ',');
  write_printable(json, value);
  buffer_char(out, '}');
}

static void write_reference(RecordsJson *json, const Record *def) {
  buffer_text(json->out, "{\"def\":");
  write_text(json, record_symbol(def));
  buffer_text(json->out, ",\"kind\":\"def\",\"printable\":");
  write_text(json, record_symbol(def));
  buffer_char(json->out, '}');
}

static void write_unresolved(RecordsJson *json, Init value) {
  BitReference bit = {value};
  const bool is_bit = init_bit_of(json->records, value, &bit);
  const Symbol variable = init_variable(json->records, bit.whole);
  if (is_bit && variable) {
    buffer_text(json->out, "{\"index\":");
    buffer_int(json->out, bit.position);
    buffer_text(json->out, ",\"kind\":\"varbit\",");
  } else {
    buffer_text(json->out, variable ? "{\"kind\":\"var\"," : "{\"kind\":\"complex\",");
  }
  write_printable(json, value);
  if (variable) {
    buffer_text(json->out, ",\"var\":");
    write_text(json, variable);
  }
  buffer_char(json->out, '}');
}

static void write_compound(RecordsJson *json, Init value) {
  const Records *const records = json->records;
  const InitKind kind = init_kind(records, value);
  Dag dag;
  if (kind == INIT_STRING)
    write_text(json, init_string(value));
  else if (kind == INIT_DEF)
    write_reference(json, init_record(records, value));
  else if (kind == INIT_BITS || kind == INIT_LIST)
    write_items(json, init_items(records, value));
  else if (init_dag(records, value, &dag))
    write_dag(json, value, &dag);
  else
    write_unresolved(json, value);
}

void json_write_init(RecordsJson *json, const Record *record, Init value) {
  json->printer = init_printer_start(json->records, &json->scratch);
  write_value(json, value);
  init_printer_finish(&json->printer, record_location(record));
}
