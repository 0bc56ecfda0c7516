// Explains why a field of a complete def still has no value.
#ifndef DAGFOLD_RECORDS_RESOLVE_UNRESOLVED_H
#define DAGFOLD_RECORDS_RESOLVE_UNRESOLVED_H

#include "records/values/values.h"

void refuse_unresolved_fields(Records *records, const Record *def);

#endif
