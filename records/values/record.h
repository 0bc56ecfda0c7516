// Records from the inside: a shared layout, a shared list of ancestors, and an array of handles.
#ifndef DAGFOLD_RECORDS_VALUES_RECORD_H
#define DAGFOLD_RECORDS_VALUES_RECORD_H

#include "records/values/folding_set.h"
#include "records/values/indexed_list.h"

// An index into the store's trails: the loops and defms that a record has come through.
typedef uint32_t Trail;

typedef enum RecordKind {
  RECORD_DEF,
  RECORD_UNNAMED_DEF,
  RECORD_INSTANCE, // of Class<arguments> as a value
  RECORD_CLASS,
} RecordKind;

// Assertions and dumps are held as lists, so that substitution treats them like any value.
enum { ASSERTION_WORDS = 3 }; // the location, the condition, the message
enum { DUMP_WORDS = 2 };      // the location, the message

// A def is a draft, in the store's arena of drafts, until it is finished and settled.
struct Record {
  const Roster *fields;    // names, with a type and a flag for each
  const Roster *ancestors; // class ids; a direct parent's detail counts it with its own ancestors
  Init *values;            // followed by as many locations, if those are tracked

  Init name;
  Init assertions, dumps; // or NO_INIT
  Mentions mentions;      // all that the values mention, and perhaps more
  uint32_t id;
  Location location;
  Trail trail;
  uint32_t capacity : 24; // of `values`
  uint32_t kind : 2;      // a RecordKind
  bool is_settled : 1;
  bool is_broken : 1; // it had an error, so whatever uses it fails without another message
};

typedef struct Field {
  Symbol name;
  Type type;
  bool may_stay_open; // declared with `field`
} Field;

typedef struct Parameter {
  Field field; // under its qualified name, Class:name
  Symbol name;
  Init fallback; // the default
  bool is_optional;
  Location location;
} Parameter;

// What classes and multiclasses have in common.
typedef struct Signature {
  Symbol name;
  Symbol name_parameter; // Class:NAME
  Init name_variable;
  Location location;
  uint32_t role; // the bit that its parameters mention
  uint32_t count;
  Parameter *parameters;
} Signature;

typedef struct Class {
  Record record; // first, so that a class's record leads to the rest
  Signature signature;
  Type type;
  const Roster *lineage; // a cache for draft_add_parent
} Class;

static inline const Class *as_class(const Record *record) { return (const Class *)record; }

static inline uint32_t field_count(const Record *record) { return record->fields->count; }

static inline Field layout_field(const Roster *layout, uint32_t slot) {
  const RosterEntry entry = roster_entry(layout, slot);
  return (Field){entry.key, entry.detail >> 1, entry.detail & 1};
}

static inline Field field_at(const Record *record, uint32_t slot) {
  return layout_field(record->fields, slot);
}

static inline Type record_type(const Record *record) { return record->ancestors->summary; }

// Where the field was last set by a let, or else declared. NO_LOCATION unless that is tracked.
Location field_location(const Records *records, const Record *record, uint32_t slot);

// Whether the class is the other one or derives from it.
bool class_is_a(const Records *records, uint32_t class_id, uint32_t ancestor_id);
// Appends the ids of the direct parents to the store's stack, the first parent first.
void record_push_parents(Records *records, const Record *record);

Record *draft_create(Records *records, RecordKind kind, Init name, Location location);
Record *draft_copy(Records *records, const Record *record);
// Gives the new field's slot, which is still to be filled.
uint32_t draft_add_field(Records *records, Record *draft, Field field, Location at);
void draft_locate_field(const Records *records, Record *draft, uint32_t slot, Location at);
// Gives an empty draft all the fields of a class.
void draft_adopt_fields(Records *records, Record *draft, const Record *class);
void draft_add_parent(Records *records, Record *draft, const Class *class);
// The type that its parents so far give it. From then on, record_type returns that too.
Type draft_type(Records *records, const Record *draft);
// Moves the draft's values to lasting memory.
void draft_settle_values(const Records *records, Record *draft, Arena *arena);
// A lasting copy of the draft.
Record *draft_settle(const Records *records, const Record *draft, Arena *arena);

#endif
