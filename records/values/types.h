// TableGen's types, interned: equal types have equal ids.
#ifndef DAGFOLD_RECORDS_VALUES_TYPES_H
#define DAGFOLD_RECORDS_VALUES_TYPES_H

#include "records/records.h"
#include "support/containers/hash_index.h"

#include <assert.h>

typedef struct InitTypeInfo {
  InitTypeKind kind;
  union {
    uint32_t width;
    InitType element;
    uint32_t class_count;
  };
  uint32_t height;
  InitType list;           // the list of this type, once asked for
  InitType supertype;      // the last that type_is_a found
  const uint32_t *classes; // ids, in order of name
} InitTypeInfo;

typedef struct InitTypes {
  VEC(InitTypeInfo) infos;
  VEC(InitType) bits; // by width
  HashIndex records;
} InitTypes;

void types_start(Records *records);
void types_free(InitTypes *types);

InitType type_bits(Records *records, uint32_t width);
InitType type_list(Records *records, InitType element);
// The type of records that derive from all these classes. Sorts the ids in place.
InitType type_record(Records *records, uint32_t *classes, uint32_t count);

// Whether every value of one type is, as it stands, a value of the other.
bool type_is_a(Records *records, InitType from, InitType to);
// Whether some values of one type convert to the other.
bool type_converts(Records *records, InitType from, InitType to);
// The type that values of both take together, or NO_INIT_TYPE.
InitType type_common(Records *records, InitType first, InitType second);
// The type of a record type's field, or NO_INIT_TYPE.
InitType type_of_field(const Records *records, InitType type, Symbol field);

#endif
