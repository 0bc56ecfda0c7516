// Values as JSON.
#ifndef DAGFOLD_EMIT_RECORDS_JSON_VALUES_H
#define DAGFOLD_EMIT_RECORDS_JSON_VALUES_H

#include "records/print.h"

typedef struct JsonPrinter {
  Printer printer; // first, so that it leads to the rest; it writes each "printable"
  Phrasebook printables, values;
} JsonPrinter;

// For a zeroed printer.
void json_printer_start(JsonPrinter *json, const Records *records, Window *window);
// The printer must be a JsonPrinter's.
void json_print_value(Printer *printer, Init value);
// A string, or null for NO_SYMBOL.
void json_write_symbol(const Records *records, Symbol symbol, Buffer *out);

#endif
