// The outputs that need only records. Those that llvm-tblgen has too equal its own byte for byte.
#ifndef DAGFOLD_EMIT_RECORDS_WRITERS_H
#define DAGFOLD_EMIT_RECORDS_WRITERS_H

#include "records/records.h"
#include "support/containers/int_map.h"

// What to write. Both lists are in order of name.
typedef struct Selection {
  RecordList classes, defs;
  const IntMap *fields; // by Symbol, or null for all
} Selection;

typedef void RecordWriter(const Records *records, const Selection *selection, Buffer *out);

// The back ends that list fields. A row declares the function and makes it an option, and the first
// is the default. The columns: function, option, whether it lists classes too, help.
// --class and --name have narrowed the selection; the function must heed its `fields`.
#define FIELD_WRITERS(X)                                                                           \
  X(write_records, "print-records", true, "list every class and def (the default)")                \
  X(write_details, "print-detailed-records", true,                                                 \
    "list records, with where each part was written")                                              \
  X(write_records_json, "dump-json", false, "write every def as JSON")

#define DECLARE_WRITER(write, ...) RecordWriter write;
FIELD_WRITERS(DECLARE_WRITER)
#undef DECLARE_WRITER

// The names of the defs, as the body of a C enum.
RecordWriter write_enumerators;

#endif
