// Values as their author would write them, for --why and for hovers.
#ifndef DAGFOLD_EMIT_RECORDS_READABLE_H
#define DAGFOLD_EMIT_RECORDS_READABLE_H

#include "records/records.h"

// Bits that are all known are written as a binary number, and an instance of a class with its
// arguments. What comes after the first `room` bytes may have gaps, so the caller cuts it off.
void write_readable_value(const Records *records, Init value, size_t room, Buffer *out);

#endif
