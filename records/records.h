// The loaded description: classes, defs, their fields and types, and every form of value. With
// sets.h, it is all that later stages see of records/.
// Functions that take a const Records only read, so threads may call them together.
#ifndef DAGFOLD_RECORDS_RECORDS_H
#define DAGFOLD_RECORDS_RECORDS_H

#include "support/session.h"
#include "support/text/buffer.h"

typedef struct Records Records;
typedef struct Record Record;

// A handle to an immutable value. Equal values have equal handles.
typedef uint32_t Init;
enum { NO_INIT = 0 };

typedef struct InitList {
  const Init *items;
  uint32_t count;
} InitList;

typedef struct RecordList {
  const Record *const *items;
  uint32_t count;
} RecordList;

// Types

// Equal types have equal ids.
typedef uint32_t InitType;

// A type without parameters has its kind for its id. `?` has NO_INIT_TYPE.
typedef enum InitTypeKind {
  NO_INIT_TYPE,
  TYPE_BIT,
  TYPE_INT,
  TYPE_STRING,
  TYPE_DAG,
  TYPE_BITS,
  TYPE_LIST,
  TYPE_RECORD,
} InitTypeKind;

typedef struct InitTypeParts {
  InitTypeKind kind;
  uint32_t width;            // of bits
  InitType element;          // of a list
  const uint32_t *class_ids; // that a record derives from, in order of name
  uint32_t class_count;
} InitTypeParts;

// The members that do not apply to the kind are zero.
InitTypeParts type_parts(const Records *records, InitType type);
// As TableGen spells it.
void type_print(const Records *records, InitType type, Buffer *out);
// The same, for a message. The text lives as long as the session.
const char *type_text(const Records *records, InitType type);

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
// "; did you mean 'x'?", or "", for a message that there is no class, or no def, of this name.
const char *records_class_hint(const Records *records, const char *name);
const char *records_def_hint(const Records *records, const char *name);
// In the order in which they were made; a record's id is its index here.
RecordList records_classes(const Records *records);
RecordList records_defs(const Records *records);
// The defs that derive from a class, by id. A null class has none.
RecordList records_derived(const Records *records, const Record *class, Arena *arena);

// A copy sorted by name, with symbol_compare or symbol_compare_numeric.
RecordList records_sorted(const Records *records, RecordList list, SymbolOrder *order,
                          Arena *arena);

// For a walk that reads all of each record, on coming to one: has the processor fetch the next few.
void records_prefetch(const Records *records, RecordList list, uint32_t position);

// From a defvar or a defset outside any other statement.
typedef struct GlobalVariable {
  Symbol name;
  Init value;
} GlobalVariable;

typedef struct GlobalList {
  const GlobalVariable *items;
  uint32_t count;
} GlobalList;

// In order of name.
GlobalList records_globals(const Records *records, Arena *arena);

// One record

uint32_t record_id(const Record *record);
Symbol record_symbol(const Record *record);
const char *record_name(const Records *records, const Record *record);
bool record_is_class(const Record *record);
bool record_is_anonymous(const Record *record);
// Whether it was made as a value, by Class<arguments>, and not by a def.
bool record_is_instance(const Record *record);
// Whether the class is among the record's ancestors. False for a null class.
bool record_is_a(const Record *record, const Record *class);
// The ancestors, each after its own.
uint32_t record_ancestor_count(const Record *record);
const Record *record_ancestor(const Records *records, const Record *record, uint32_t index);
// Fills in the ids of the direct parents and returns their number, at most that of the ancestors.
uint32_t record_parents(const Record *record, uint32_t *class_ids);
// Records have the same ancestors exactly if they have the same id here. It is never 0.
uint32_t record_ancestry_id(const Record *record);

// Its fields
//
// They are numbered in the order of declaration, inherited ones first. A class's values may hold
// its parameters as variables.

typedef struct RecordField {
  Symbol name;
  InitType type;
  bool may_stay_unresolved; // declared with `field`
} RecordField;

typedef struct TemplateParameter {
  RecordField field; // under its qualified name, Class:name, which its variable has too
  Symbol name;
  Init default_value;
  bool is_optional;
  Location location;
} TemplateParameter;

typedef struct ParameterList {
  const TemplateParameter *items;
  uint32_t count;
} ParameterList;

enum { NOT_FOUND = -1 };

uint32_t record_field_count(const Record *record);
RecordField record_field_at(const Record *record, uint32_t slot);
// The field's slot, or NOT_FOUND.
int32_t record_find_field(const Record *record, Symbol name);
// By slot.
InitList record_values(const Record *record);
// The field's value, or NO_INIT when the record has no such field.
Init record_field(const Record *record, Symbol name);
// Where the field was last set by a let, or else declared. NO_LOCATION without
// records_track_fields.
Location record_field_location(const Records *records, const Record *record, uint32_t slot);
// Records have the same fields in the same slots exactly if they have the same id here. It is never
// 0.
uint32_t record_layout_id(const Record *record);
// A def has none.
ParameterList record_parameters(const Record *record);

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
// The whole text of the class, def, instance or defm that has the location of a record or of an
// origin. For any other location, such as a loop's, the empty range there. Not for concurrent use.
Range records_extent(const Records *records, Location at);

// A part of a value: of a def's field or, without a def, of what records_evaluate made of a source.
// Each step picks an item of a list, or a part of a dag, where the operator is 0.
typedef struct ValuePath {
  const Record *def;
  Symbol field;
  Location source_start;
  const uint32_t *steps;
  uint32_t step_count;
} ValuePath;

// Where the last operator or argument on the path was written, with its name; for one that a call
// such as !dag put there, that call. Zero if there is none. The first query loads the description
// again with a trace, so it is for messages, and not for concurrent use.
Range records_locate(const Records *records, const ValuePath *path);
// The first character of the string or code literal that a def has this text from; NO_LOCATION if
// the text was computed. Among equal literals, it is the one in the def, its defms, its classes or
// the lets around those, or else the first. Not for concurrent use.
Location records_locate_text(const Records *records, const Record *def, Symbol text);
// Likewise, but always the first. That needs less memory.
Location records_first_text(const Records *records, Symbol text);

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

typedef struct Dag {
  Init head;        // the operator
  Symbol head_name; // NO_SYMBOL where there is no name, here and in `names`
  uint32_t count;
  const Init *arguments;
  const Symbol *names;
} Dag;

// whole{position}. In `let Inst{3-0} = rd`, each of the four bits is one of these, and its whole is
// the variable `rd`. A field of type `bit` stands there as the variable itself.
typedef struct BitReference {
  Init whole;
  uint32_t position;
} BitReference;

// owner.name
typedef struct FieldAccess {
  Init owner;
  Symbol name;
} FieldAccess;

// Class<arguments>, which becomes a def once the arguments are known.
typedef struct ClassInstance {
  const Record *class;
  uint32_t argument_count; // of those that are written
} ClassInstance;

typedef struct InstanceArgument {
  uint32_t parameter; // an index into record_parameters
  bool is_named;
  Init value;
} InstanceArgument;

// !name<type>(operands). The name of a variable that the operator binds is a string among them, and
// those of a !cond are its conditions and results in turn.
typedef struct OperatorCall {
  const char *name;       // or "[]", "[,]" and "..." for list[i], list[i, j] and i...j
  InitType type_argument; // if it is printed with one
  InitList operands;
} OperatorCall;

// NO_INIT counts as unset.
InitKind init_kind(const Records *records, Init value);
// NO_INIT_TYPE for `?`.
InitType init_type(const Records *records, Init value);
// Whether no part of it is unresolved.
bool init_is_resolved(Init value);

// Each of these takes any value, NO_INIT too, and returns false, 0, null or an empty list for one
// of another kind. An integer is an int, a bit, or a bits value with every bit known.
bool init_integer(const Records *records, Init value, int64_t *integer);
Symbol init_string(Init value);
bool init_is_code(Init value); // a string that is written [{ }]
const Record *init_record(const Records *records, Init value);
InitList init_items(const Records *records, Init value); // a list's, or bits from the lowest
bool init_dag(const Records *records, Init value, Dag *dag);
Symbol init_variable(const Records *records, Init value); // a field's name, or a parameter's
Symbol init_anonymous_name(const Records *records, Init value);
bool init_bit_of(const Records *records, Init value, BitReference *bit);
bool init_field_of(const Records *records, Init value, FieldAccess *access);
bool init_instance(const Records *records, Init value, ClassInstance *instance);
bool init_operation(const Records *records, Init value, OperatorCall *call);

// The value must be an instance with that many arguments.
InstanceArgument init_argument(const Records *records, Init instance, uint32_t index);

// Printing

// Values share their parts, so a small one can have a vast text. A budget bounds it.
typedef struct InitPrinter {
  const Records *records;
  Buffer *out;
  int64_t budget; // in items; below zero, the text is cut short
} InitPrinter;

enum { BYTES_TO_AN_ITEM = 16 }; // of a string

// With the budget for one whole value.
InitPrinter init_printer_start(const Records *records, Buffer *out);
// As llvm-tblgen spells it.
void init_printer_write(InitPrinter *printer, Init value);
// Reports an error at the location if the budget ran out.
void init_printer_finish(const InitPrinter *printer, Location at);

// Those three steps in one.
void init_print(const Records *records, Init value, Buffer *out);
// The same, cut short if it is long, for a message. The text lives as long as the session.
const char *init_text(const Records *records, Init value);

// From the name to the closing brace, as llvm-tblgen spells it.
void record_print(const Records *records, const Record *record, Buffer *out);
// Its parts, for a listing: the name, the parameters and the opening brace;
void record_print_heading(const Records *records, const Record *record, Buffer *out);
// the rest of that line;
void record_print_ancestors(const Records *records, const Record *record, Buffer *out);
// the slots in the order of printing;
void record_print_order(const Record *record, uint32_t *slots);
// a label, as in `field bits<2> name = `, for which it matters only whether the value is code;
void record_print_label(const Records *records, RecordField field, Init value, Buffer *out);
// and a value, as init_print does, but with any error at the record.
void record_print_value(const Records *records, const Record *record, Init value, Buffer *out);

#endif
