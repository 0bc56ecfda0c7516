// Turning a record into a def: the final resolution, the checks, and entry among the defs.
#ifndef DAGFOLD_RECORDS_RESOLVE_FINISH_H
#define DAGFOLD_RECORDS_RESOLVE_FINISH_H

#include "records/values/values.h"

// A record with an error still takes its name, as a broken def, so that its users stay quiet.
void finish_def(Records *records, Record *record);
Init finish_instance(Records *records, Record *record);

// Either list may be NO_INIT.
void run_checks(Records *records, Init assertions, Init dumps);

#endif
