// What the lowest layer offers: the store, with its types, hash-consed values and records, and the
// reporting of errors. These need one another, since a def is a value and a class is a type.
#ifndef DAGFOLD_RECORDS_VALUES_VALUES_H
#define DAGFOLD_RECORDS_VALUES_VALUES_H

#include "records/values/convert.h"
#include "records/values/errors/failure.h"
#include "records/values/errors/missing.h"
#include "records/values/init.h"
#include "records/values/operation.h"

#endif
