#include "emit/records/json_values.h"

#include "records/values/init.h"

void json_printer_start(JsonPrinter *json, const Records *records, Window *window) {
  json->printables.window = json->values.window = window;
  json->printer = (Printer){records, &window->text, 0, &json->printables, .is_in_json = true};
}

void json_write_symbol(const Records *records, Symbol symbol, Buffer *out) {
  if (symbol)
    buffer_json_string(out, text_of(records, symbol), symbol_length(records->symbols, symbol));
  else
    buffer_text(out, "null");
}

static void write_printable(Printer *printer, Init value) {
  buffer_text(printer->out, "\"printable\":\"");
  print_value(printer, value);
  buffer_char(printer->out, '"');
}

static void spell_value(Printer *printer, Init value);

// Inline for the sake of bits, which are most of all items.
__attribute__((always_inline)) static inline void write_item(Printer *printer, Init value) {
  if (--printer->budget < 0 || value == UNSET)
    buffer_text(printer->out, "null");
  else if (tag_of(value) == TAG_CONSTANT)
    buffer_char(printer->out, (char)('0' + (value == BIT_ONE)));
  else
    print_phrase(printer, &((JsonPrinter *)printer)->values, value, spell_value);
}

static void write_items(Printer *printer, InitList items) {
  buffer_char(printer->out, '[');
  for (uint32_t i = 0; i < items.count && printer->budget >= 0; i++) {
    if (i)
      buffer_char(printer->out, ',');
    write_item(printer, items.items[i]);
  }
  buffer_char(printer->out, ']');
}

static void write_dag(Printer *printer, Init value, const Dag *dag) {
  Buffer *const out = printer->out;
  buffer_text(out, "{\"args\":[");
  for (uint32_t i = 0; i < dag->count && printer->budget >= 0; i++) {
    if (i)
      buffer_char(out, ',');
    buffer_char(out, '[');
    json_print_value(printer, dag->arguments[i]);
    buffer_char(out, ',');
    json_print_value(printer, dag->names[i] ? make_string(dag->names[i]) : UNSET);
    buffer_char(out, ']');
  }
  buffer_text(out, "],\"kind\":\"dag\",");
  if (dag->head_name) {
    buffer_text(out, "\"name\":");
    json_write_symbol(printer->records, dag->head_name, out);
    buffer_char(out, ',');
  }
  buffer_text(out, "\"operator\":");
  json_print_value(printer, dag->head);
  buffer_char(out, ',');
  write_printable(printer, value);
  buffer_char(out, '}');
}

static void write_reference(Printer *printer, Init def) {
  buffer_text(printer->out, "{\"def\":\"");
  print_value(printer, def);
  buffer_text(printer->out, "\",\"kind\":\"def\",");
  write_printable(printer, def);
  buffer_char(printer->out, '}');
}

static void write_unresolved(Printer *printer, Init value) {
  const Records *const records = printer->records;
  Buffer *const out = printer->out;
  const InitNode *const bit = node_as(records, value, INIT_BIT_OF);
  const InitNode *const variable = node_as(records, bit ? bit->words[0] : value, INIT_VARIABLE);
  if (bit && variable) {
    buffer_text(out, "{\"index\":");
    buffer_int(out, payload_of(bit->words[1]));
    buffer_text(out, ",\"kind\":\"varbit\",");
  } else {
    buffer_text(out, variable ? "{\"kind\":\"var\"," : "{\"kind\":\"complex\",");
  }
  write_printable(printer, value);
  if (variable) {
    buffer_text(out, ",\"var\":");
    json_write_symbol(records, init_string(variable->words[0]), out);
  }
  buffer_char(out, '}');
}

static void spell_value(Printer *printer, Init value) {
  const Records *const records = printer->records;
  const InitKind kind = init_kind(records, value);
  Dag dag;
  if (kind == INIT_STRING) {
    json_write_symbol(records, init_string(value), printer->out);
    printer->budget -= symbol_length(records->symbols, init_string(value)) / BYTES_TO_AN_ITEM;
  } else if (kind == INIT_INT) {
    print_value(printer, value);
  } else if (kind == INIT_DEF) {
    write_reference(printer, value);
  } else if (kind == INIT_BITS || kind == INIT_LIST) {
    write_items(printer, init_items(records, value));
  } else if (init_dag(records, value, &dag)) {
    write_dag(printer, value, &dag);
  } else {
    write_unresolved(printer, value);
  }
}

void json_print_value(Printer *printer, Init value) { write_item(printer, value); }
