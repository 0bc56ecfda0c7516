// Class<arguments> and record.field as values.
#ifndef DAGFOLD_RECORDS_RESOLVE_INSTANTIATE_H
#define DAGFOLD_RECORDS_RESOLVE_INSTANTIATE_H

#include "records/values/values.h"

// Takes a class's id and its arguments from the stack. As soon as the arguments hold no variable,
// the instance becomes a def: once, however often it is written.
Init pop_instance(Records *records, uint32_t base, Location at, Delay delay);

// The value of the field if it is known, or else the access itself. `reader` may be null.
Init field_of(Records *records, Init owner, Symbol name, InitType type, const Record *reader);

#endif
