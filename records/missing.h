// Names that are not found: what the user may have meant, and whether an earlier error is to blame.
#ifndef DAGFOLD_RECORDS_MISSING_H
#define DAGFOLD_RECORDS_MISSING_H

#include "records/store.h"
#include "support/spelling.h"

// Says that a failed statement would have defined names with this in them, or any, for NO_SYMBOL.
void lose_names(Records *records, Symbol part);
// Fails quietly if the name may be one of those.
void excuse_lost_name(Records *records, Symbol name);

// These offer a speller the name of every def, and of every field of a record.
void consider_defs(const Records *records, Speller *speller);
void consider_fields(const Records *records, const Record *record, Speller *speller);
const char *hint_of(const Records *records, const Speller *speller);

#endif
