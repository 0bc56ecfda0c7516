// TableGen's types, interned: equal types have equal ids.
#ifndef DAGFOLD_RECORDS_VALUES_TYPES_H
#define DAGFOLD_RECORDS_VALUES_TYPES_H

#include "records/records.h"
#include "support/containers/hash_index.h"

typedef uint32_t Type;

// A type without parameters has its kind for its id. `?` has NO_TYPE.
typedef enum TypeKind {
  NO_TYPE,
  TYPE_BIT,
  TYPE_INT,
  TYPE_STRING,
  TYPE_DAG,
  TYPE_BITS,
  TYPE_LIST,
  TYPE_RECORD,
} TypeKind;

typedef struct TypeInfo {
  TypeKind kind;
  union {
    uint32_t width;
    Type element;
    uint32_t class_count;
  };
  uint32_t height;
  Type list;               // the list of this type, once asked for
  Type supertype;          // the last that type_is_a found
  const uint32_t *classes; // ids, in order of name
} TypeInfo;

typedef struct Types {
  VEC(TypeInfo) infos;
  VEC(Type) bits; // by width
  HashIndex records;
} Types;

void types_start(Records *records);
void types_free(Types *types);

Type type_bits(Records *records, uint32_t width);
Type type_list(Records *records, Type element);
// The type of records that derive from all these classes. Sorts the ids in place.
Type type_record(Records *records, uint32_t *classes, uint32_t count);

// Whether every value of one type is, as it stands, a value of the other.
bool type_is_a(Records *records, Type from, Type to);
// Whether some values of one type convert to the other.
bool type_converts(Records *records, Type from, Type to);
// The type that values of both take together, or NO_TYPE.
Type type_common(Records *records, Type first, Type second);
// The type of a record type's field, or NO_TYPE.
Type type_of_field(const Records *records, Type type, Symbol field);

void type_print(const Records *records, Type type, Buffer *out);
// For a message. The text lives as long as the session.
const char *type_text(const Records *records, Type type);

#endif
