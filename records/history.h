// How a def came to be: the defms and loops that made it, the places that set each field, and where
// the values that those read came from.
//
// A store that keeps history logs what is done to each record, and a query replays that log for one
// field. It adds no record and reports nothing. Results live in the caller's arena. None of this is
// for concurrent use.
#ifndef DAGFOLD_RECORDS_HISTORY_H
#define DAGFOLD_RECORDS_HISTORY_H

#include "records/records.h"

// Before loading. Without it, every query here returns nothing.
void records_keep_history(Records *records);

// Each value below is what its text comes to for the def in question. One that the def did not need
// may stay unresolved in part.

typedef struct LinkArgument {
  Symbol name;
  Init value;
  bool is_given; // or else it is the default
} LinkArgument;

typedef enum LinkKind {
  LINK_DEFM,       // name is the multiclass, and value is NAME
  LINK_MULTICLASS, // the same, for a multiclass that another derives from
  LINK_FOREACH,    // name is the iterator
  LINK_IF,         // value is the condition, so 0 stands for the else branch
  LINK_DEF,
  LINK_CLASS,    // name is a parent class
  LINK_INSTANCE, // the same, for Class<arguments> as a value
} LinkKind;

// One statement, or one reference to a class, on the way to a def.
typedef struct HistoryLink {
  LinkKind kind;
  Location at;
  Range text; // of a loop's list or an if's condition
  Symbol name;
  Init value;
  SLICE(LinkArgument) arguments;
} HistoryLink;

typedef SLICE(HistoryLink) HistoryLinks;

// The defms, loops and ifs from the outside in, then the def, then its parents in order. An
// instance has one link.
HistoryLinks record_history(const Records *records, const Record *def, Arena *arena);

typedef enum ReadKind {
  READ_ARGUMENT, // of the class or multiclass `owner`
  READ_DEFAULT,  // likewise, where none was given
  READ_NAME,     // NAME
  READ_ITERATOR,
  READ_VARIABLE, // from a defvar or a defset
  READ_FIELD,    // of `record`, which may be the def itself
} ReadKind;

typedef struct HistoryRead HistoryRead;
typedef SLICE(HistoryRead) HistoryReads;

// A name that an expression reads. Those in an arm of !if or !cond that is not taken are left out.
struct HistoryRead {
  ReadKind kind;
  Symbol name, owner;
  const Record *record;
  Init value;
  Location at;          // where it got that value; for a field, the last place that counts
  uint32_t more_places; // that give a field a part of its value
  Range text;           // the expression there, if there is one
  HistoryReads reads;   // what that reads in turn
  bool is_passed_on;    // the expression is nothing but the one name in `reads`
  bool is_repeat;       // it came earlier in this history, and only there has its `reads`
  bool is_cut;          // it has `reads` beyond the depth that was asked for
};

typedef enum StepKind {
  STEP_DECLARATION,
  STEP_BODY_LET,
  STEP_OUTER_LET, // let ... in
} StepKind;

typedef enum StepMode { STEP_REPLACES, STEP_APPENDS, STEP_PREPENDS } StepMode;
typedef enum StepFate { STEP_STANDS, STEP_PARTLY_OVERRIDDEN, STEP_OVERRIDDEN } StepFate;

// One place that set a field.
typedef struct HistoryStep {
  StepKind kind;
  StepMode mode;
  StepFate fate;
  Location at;          // the field's name there
  Range text;           // the whole declaration or assignment
  Range value_text;     // zero for a declaration without a value
  InitList bits;        // the positions that it sets, as ints, for the value's lowest bit first
  Init value;           // of those bits, or of the whole field if there are none
  HistoryLinks classes; // from the def's parent to the class that holds it, without arguments
  HistoryReads reads;
} HistoryStep;

typedef SLICE(HistoryStep) HistorySteps;

typedef struct HistoryDetail {
  uint32_t depth;       // of reads, where one that is passed on does not count; 0 for none
  bool with_overridden; // whether overridden steps get their reads too
} HistoryDetail;

// In the order in which they took effect. None if the def has no such field, or had an error.
HistorySteps field_history(const Records *records, const Record *def, Symbol field,
                           HistoryDetail detail, Arena *arena);

// Lets that do not do what they say

// A declaration or a let, as it reached a def.
typedef struct SetterPlace {
  StepKind kind;
  Location at;
  Range text;
  Init value;
  const Record *class;  // that holds it, or null
  const Record *parent; // of the def, that brought that class
  Location parent_at;
  bool is_shared; // it is in the same class, or the same def, as the place that it is compared with
} SetterPlace;

typedef enum LetFault {
  LET_IS_OVERRIDDEN, // in every def, and in some by another value
  LET_RESTATES,      // its value is a constant that the field has anyway, wherever it counts
  LET_REACHES_NOTHING,
} LetFault;

typedef struct FutileLet {
  LetFault fault;
  Symbol field;
  uint32_t def_count;     // that it reaches
  const Record *def;      // the first that shows the fault, which the places are about; or null
  SetterPlace let, other; // the second overrides the first, or gave the value before it
  bool loses_something;   // it is overridden, and not only where it is unset, empty or added to
} FutileLet;

typedef SLICE(FutileLet) FutileLets;

// The lets without which every def would be the same, in the order of evaluation. One in a class
// that no def derives from is not among them, nor one that is only ever repeated by a later one.
FutileLets records_futile_lets(const Records *records, Arena *arena);

typedef struct Override {
  const Record *def;
  SetterPlace loser, winner;
} Override;

typedef SLICE(Override) Overrides;

// Each list with items that the field of one of these defs was given and lost, with the place that
// replaced it. They are in the order of the defs.
Overrides records_lost_lists(const Records *records, RecordList defs, Symbol field, Arena *arena);

#endif
