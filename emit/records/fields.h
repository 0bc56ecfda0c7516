// Writes the fields of one record after another. A record mostly has the values of the last one
// with its layout, so only the values that differ are spelt, and all between them is copied.
#ifndef DAGFOLD_EMIT_RECORDS_FIELDS_H
#define DAGFOLD_EMIT_RECORDS_FIELDS_H

#include "records/print.h"
#include "records/values/record.h"
#include "support/containers/int_map.h"

// A field is written as its label, its value, and an ending.
typedef struct FieldStyle {
  // Lists the record's slots in the order of writing.
  void (*order)(const Records *records, const Record *record, uint32_t *slots);
  // Of the value, it may matter only whether it is code.
  void (*write_label)(const Records *records, RecordField field, Init value, Buffer *out);
  void (*write_value)(Printer *printer, Init value);
  const char *ending;
} FieldStyle;

typedef struct FieldWriter FieldWriter;

// The printer must have a phrasebook. With `wanted`, only the fields named there are written.
FieldWriter *field_writer_create(Printer *printer, const IntMap *wanted, FieldStyle style);
void field_writer_destroy(FieldWriter *writer);
void write_fields(FieldWriter *writer, const Record *record);

// In order of name, records lie all over memory. This fetches those that follow the one at hand.
void prefetch_after(const Records *records, RecordList list, const Record *const *at_hand);

#endif
