// Writes the fields of one record after another. A record mostly has the values of the last one
// with its layout, so only the fields that differ are formatted, and the rest is copied.
#ifndef DAGFOLD_EMIT_RECORDS_FIELDS_H
#define DAGFOLD_EMIT_RECORDS_FIELDS_H

#include "records/record.h"
#include "support/int_map.h"

typedef struct FieldStyle {
  // Fields that compare equal stay in the order of their slots.
  int (*compare)(const Records *records, Field left, Field right);
  // The text must follow from the field and its value alone.
  void (*write)(void *context, const Record *record, uint32_t slot, Buffer *out);
} FieldStyle;

typedef struct FieldWriter FieldWriter;

// With `wanted`, only the fields whose names are keys there are written.
FieldWriter *field_writer_create(const Records *records, const IntMap *wanted, FieldStyle style,
                                 void *context);
void field_writer_destroy(FieldWriter *writer);
void write_fields(FieldWriter *writer, const Record *record, Buffer *out);

#endif
