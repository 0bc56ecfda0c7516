// Looks up the classes and fields that patterns/ reads.
#include "patterns/target/description/schema.h"

void schema_init(Schema *schema, const Records *records) {
  schema->records = records;
  schema->symbols = &records_session(records)->symbols;
#define X(name) #name,
  static const char *const classes[] = {SCHEMA_CLASSES(X)};
  static const char *const fields[] = {SCHEMA_FIELDS(X)};
#undef X
  for (size_t i = 0; i < CLASS_COUNT; i++)
    schema->classes[i] = i <= CLASS_DagfoldRules || schema->classes[CLASS_DagfoldRules]
                             ? records_class(records, classes[i])
                             : NULL;
  for (size_t i = 0; i < FIELD_COUNT; i++)
    schema->fields[i] = symbol_of(schema->symbols, fields[i]);
}

int32_t field_integer(const Schema *schema, const Record *record, Field name, int32_t neutral) {
  int64_t integer;
  if (!init_integer(schema->records, field(schema, record, name), &integer))
    return neutral;
  return integer < INT32_MIN ? INT32_MIN : integer > INT32_MAX ? INT32_MAX : (int32_t)integer;
}

uint32_t field_count(const Schema *schema, const Record *record, Field name) {
  const int32_t integer = field_integer(schema, record, name, 0);
  return integer < 0 ? 0 : (uint32_t)integer;
}

bool field_bit(const Schema *schema, const Record *record, Field name) {
  return field_integer(schema, record, name, 0);
}

Symbol field_string(const Schema *schema, const Record *record, Field name) {
  const Symbol string = init_string(field(schema, record, name));
  return string && symbol_length(schema->symbols, string) ? string : NO_SYMBOL;
}

const char *field_text(const Schema *schema, const Record *record, Field name,
                       const char *neutral) {
  const Symbol string = field_string(schema, record, name);
  return string ? symbol_text(schema->symbols, string) : neutral;
}

Dag field_dag(const Schema *schema, const Record *record, Field name) {
  Dag dag;
  return init_dag(schema->records, field(schema, record, name), &dag) ? dag : (Dag){0};
}

bool named_integer(const Schema *schema, const Record *record, const char *name, int64_t *integer) {
  const Init value = record_field(record, symbol_of(schema->symbols, name));
  return init_integer(schema->records, value, integer);
}

const char *def_name(const Schema *schema, Init value) {
  const Record *const def = init_record(schema->records, value);
  return def ? record_name(schema->records, def) : "";
}
