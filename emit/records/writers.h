// The outputs that need only records. Unless narrowed, each equals llvm-tblgen's byte for byte.
#ifndef DAGFOLD_EMIT_RECORDS_WRITERS_H
#define DAGFOLD_EMIT_RECORDS_WRITERS_H

#include "records/records.h"
#include "support/containers/int_map.h"

// What to write. Both lists are in order of name.
typedef struct Selection {
  RecordList classes, defs;
  const IntMap *fields; // by Symbol, or null for all
} Selection;

void write_records(const Records *records, const Selection *selection, Buffer *out);
// With where each thing was written, which needs records_track_fields.
void write_details(const Records *records, const Selection *selection, Buffer *out);
void write_records_json(const Records *records, const Selection *selection, Buffer *out);
// The names of the defs, as the body of a C enum.
void write_enumerators(const Records *records, const Selection *selection, Buffer *out);

#endif
