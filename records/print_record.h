// Records as text, spelt as llvm-tblgen spells them: whole, or in parts for the listings.
#ifndef DAGFOLD_RECORDS_PRINT_RECORD_H
#define DAGFOLD_RECORDS_PRINT_RECORD_H

#include "records/values/values.h"

// The file's name without its folder, and the line.
void write_short_location(const Records *records, Location at, Buffer *out);
// As in `field bits<2> name = `. Of the value, it matters only whether it is code.
void field_print_label(const Records *records, RecordField field, Init value, Buffer *out);
// The label and the value.
void field_print(const Records *records, const Record *record, RecordField field, Init value,
                 Buffer *out);
// Lists the slots in the order of printing: those declared with `field` come first.
void record_print_order(const Records *records, const Record *record, uint32_t *slots);

// The name and the parameters.
void record_print_name(const Records *records, const Record *record, Buffer *out);
// From the opening brace to the end of its line.
void ancestors_print(const Records *records, const IndexedList *ancestors, Buffer *out);
// From the name to the closing brace.
void record_print(const Records *records, const Record *record, Buffer *out);

#endif
