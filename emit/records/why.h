// --why: how a def, or one of its fields, came to be. The store must keep history.
#ifndef DAGFOLD_EMIT_RECORDS_WHY_H
#define DAGFOLD_EMIT_RECORDS_WHY_H

#include "records/history.h"

typedef struct WhySubject {
  const Record *def;
  Symbol field; // NO_SYMBOL for the whole def
} WhySubject;

// Reads RECORD, RECORD.FIELD, or a path of fields. Has no def after reporting an error.
WhySubject find_why_subject(const Records *records, const char *text);

// Unless it is to be full, long values are cut, and reads are followed only so far.
void write_why(const Records *records, const Record *def, Symbol field, bool is_full, Buffer *out);

#endif
