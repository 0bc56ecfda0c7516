// Conversions between types. Each returns NO_INIT where the value cannot have the type.
#ifndef DAGFOLD_RECORDS_VALUES_CONVERT_H
#define DAGFOLD_RECORDS_VALUES_CONVERT_H

#include "records/values/init.h"

// Converts what can be converted now.
Init init_convert(Records *records, Init value, InitType type);
// As init_convert, but what might convert later is wrapped in a !cast.
Init init_cast(Records *records, Init value, InitType type);
// As init_cast, for storing in a field: a value of bits type is expanded bit by bit.
Init init_for_field(Records *records, Init value, InitType type);

#endif
