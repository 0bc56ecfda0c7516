// The loaded description, as later stages see it: classes, defs and the values of their fields.
// Functions that take a const Records only read, so threads may call them together.
#ifndef DAGFOLD_RECORDS_RECORDS_H
#define DAGFOLD_RECORDS_RECORDS_H

#include "support/containers/symbol_sort.h"
#include "support/session.h"
#include "support/text/buffer.h"

typedef struct Records Records;
typedef struct Record Record;

// A handle to an immutable value. Equal values have equal handles.
typedef uint32_t Init;
enum { NO_INIT = 0 };

typedef struct RecordList {
  const Record *const *items;
  uint32_t count;
} RecordList;

// Loading

Records *records_create(Session *session);
void records_destroy(Records *records);
Session *records_session(const Records *records);
void records_warn_of_unused_arguments(Records *records, bool warn);
// Before loading: evaluate and print as llvm-tblgen 19 does, where that differs from 22.
void records_follow_llvm19(Records *records);
// Before loading: keep where each field was set, at twice the memory for fields.
void records_track_fields(Records *records);

// Adds the classes and defs of the source and its includes. Returns false after reporting errors.
bool records_load(Records *records, Source *source);
// Evaluates a source that holds one value. Returns NO_INIT after reporting an error.
Init records_evaluate(Records *records, Source *source);

// Finding records

// These two return null when there is no such record.
const Record *records_class(const Records *records, const char *name);
const Record *records_def(const Records *records, const char *name);
// "; did you mean 'x'?", or "", for a message that there is no class of this name.
const char *records_class_hint(const Records *records, const char *name);
// In the order in which they were made; a record's id is its index here.
RecordList records_classes(const Records *records);
RecordList records_defs(const Records *records);
// The defs that derive from a class, by id. A null class has none.
RecordList records_derived(const Records *records, const Record *class, Arena *arena);

// A copy sorted by name, with symbol_compare or symbol_compare_numeric.
RecordList records_sorted(const Records *records, RecordList list, SymbolOrder *order,
                          Arena *arena);

// One record

uint32_t record_id(const Record *record);
Symbol record_symbol(const Record *record);
const char *record_name(const Records *records, const Record *record);
bool record_is_anonymous(const Record *record);
// Whether the class is among the record's ancestors. False for a null class.
bool record_is_a(const Record *record, const Record *class);
// The ancestors, each after its own.
uint32_t record_ancestor_count(const Record *record);
const Record *record_ancestor(const Records *records, const Record *record, uint32_t index);
// NO_INIT when the record has no such field.
Init record_field(const Record *record, Symbol name);

// Where a record came from

typedef enum OriginKind { ORIGIN_DEF, ORIGIN_FOREACH, ORIGIN_DEFM } OriginKind;

typedef struct Origin {
  OriginKind kind;
  Location location;
  Symbol name;   // the loop's variable, or the multiclass
  Init value;    // what the loop's variable was
  bool is_plain; // a def, or a defm that reached it through no loop, `if` or parent multiclass
} Origin;

typedef VEC(Origin) Origins;

// Where the def was written.
Location record_location(const Record *record);
// Appends the def, then each loop and defm that expanded it, from the inside out.
void record_origins(const Records *records, const Record *record, Origins *origins);
// Adds a note for each of those loops and defms to the last message.
void record_note_origins(const Records *records, const Record *record);

// Values

typedef enum InitKind {
  INIT_UNSET,
  INIT_BIT,
  INIT_INT,
  INIT_STRING, // code blocks too
  INIT_DEF,
  INIT_BITS,
  INIT_LIST,
  INIT_DAG,
  // The rest are unresolved. In a def, only a `field` or a bit of a bits value can hold one.
  INIT_VARIABLE,
  INIT_ANONYMOUS_NAME,
  INIT_BIT_OF,
  INIT_FIELD_OF,
  INIT_INSTANCE,
  INIT_OPERATION,
} InitKind;

typedef struct InitList {
  const Init *items;
  uint32_t count;
} InitList;

typedef struct Dag {
  Init head;        // the operator
  Symbol head_name; // NO_SYMBOL where there is no name, here and in `names`
  uint32_t count;
  const Init *arguments;
  const Symbol *names;
} Dag;

// NO_INIT counts as unset.
InitKind init_kind(const Records *records, Init value);

// Each of these takes any value, NO_INIT too, and returns false, 0, null or an empty list for one
// of another kind. An integer is an int, a bit, or a bits value with every bit known.
bool init_integer(const Records *records, Init value, int64_t *integer);
Symbol init_string(Init value);
const Record *init_record(const Records *records, Init value);
InitList init_items(const Records *records, Init value); // a list's, or bits from the lowest
bool init_dag(const Records *records, Init value, Dag *dag);

// As TableGen spells it.
void init_print(const Records *records, Init value, Buffer *out);
// The same, cut short if it is long, for a message. The text lives as long as the session.
const char *init_text(const Records *records, Init value);

#endif
