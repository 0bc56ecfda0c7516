// Records from the inside: a shared layout, a shared list of ancestors, and an array of handles.
#ifndef DAGFOLD_RECORDS_VALUES_RECORD_H
#define DAGFOLD_RECORDS_VALUES_RECORD_H

#include "records/values/folding_set.h"
#include "records/values/indexed_list.h"

// An index into the store's instantiations: the loops and defms that a record has come through.
typedef uint32_t InstantiationStack;

typedef enum RecordKind {
  RECORD_DEF,
  RECORD_UNNAMED_DEF,
  RECORD_INSTANCE, // of Class<arguments> as a value
  RECORD_CLASS,
} RecordKind;

// Assertions and dumps are held as lists, so that substitution treats them like any value.
enum { ASSERTION_WORDS = 3 }; // the location, the condition, the message
enum { DUMP_WORDS = 2 };      // the location, the message

// A def lives in the scratch arena until it is finished and committed.
struct Record {
  const IndexedList *fields; // names, with a type and a flag for each
  const IndexedList
      *ancestors; // class ids; a direct parent's detail counts it with its own ancestors
  Init *values;   // followed by as many locations, if those are tracked

  Init name;
  Init assertions, dumps; // or NO_INIT
  FreeVars free_vars;     // those of all the values, and perhaps more
  uint32_t id;
  Location location;
  InstantiationStack stack;
  uint32_t capacity : 24; // of `values`
  uint32_t kind : 2;      // a RecordKind
  bool is_committed : 1;
  bool is_broken : 1; // it had an error, so whatever uses it fails without another message
};

// What classes and multiclasses have in common.
typedef struct TemplateSignature {
  Symbol name;
  Symbol name_parameter; // Class:NAME
  Init name_variable;
  Location location;
  uint32_t role; // the bit of FreeVars that its parameters set
  uint32_t count;
  TemplateParameter *parameters;
} TemplateSignature;

typedef struct RecordClass {
  Record record; // first, so that a class's record leads to the rest
  TemplateSignature signature;
  InitType type;
  const IndexedList *superclasses; // a cache for record_add_parent
} RecordClass;

static inline const RecordClass *as_class(const Record *record) {
  assert(record->kind == RECORD_CLASS);
  return (const RecordClass *)record;
}

static inline InitType record_type(const Record *record) { return record->ancestors->summary; }

// Whether the class is the other one or derives from it.
bool class_is_a(const Records *records, uint32_t class_id, uint32_t ancestor_id);
// Appends the ids of the direct parents to the store's stack, the first parent first.
void record_push_parents(Records *records, const Record *record);

Record *record_create(Records *records, RecordKind kind, Init name, Location location);
Record *record_copy(Records *records, const Record *record);
// Returns the new field's slot, which is still to be filled.
uint32_t record_add_field(Records *records, Record *record, RecordField field, Location at);
void record_locate_field(const Records *records, Record *record, uint32_t slot, Location at);
// Gives an empty record all the fields of a class.
void record_adopt_fields(Records *records, Record *record, const Record *class);
void record_add_parent(Records *records, Record *record, const RecordClass *class);
// The type that its parents so far give it. From then on, record_type returns that too.
InitType record_compute_type(Records *records, const Record *record);
// Moves the record's values to lasting memory.
void record_commit_values(const Records *records, Record *record, Arena *arena);
// A lasting copy of the record.
Record *record_commit(const Records *records, const Record *record, Arena *arena);

#endif
