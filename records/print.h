// Records as text, spelt as llvm-tblgen spells them.
#ifndef DAGFOLD_RECORDS_PRINT_H
#define DAGFOLD_RECORDS_PRINT_H

#include "records/record.h"

// Reports a value whose text is past the limit.
void refuse_to_print(const Records *records, Location at);
// The file's name without its folder, and the line.
void write_short_location(const Records *records, Location at, Buffer *out);
// As in `field bits<2> name = value`.
void field_print(const Records *records, const Record *record, Field field, Init value,
                 Buffer *out);
void field_print_line(const Records *records, const Record *record, uint32_t slot, Buffer *out);
// From the name to the end of the first line.
void record_print_heading(const Records *records, const Record *record, Buffer *out);
// From the name to the closing brace.
void record_print(const Records *records, const Record *record, Buffer *out);

#endif
