// The log from which records/history/ tells how a def came to be. Only a store that keeps history
// has one, and callers test for that.
//
// What is done to a record is a chain of events, which shares the frames of its instantiation
// stack. A body is evaluated only once, so what its text reads and computes is noted once, by
// location.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_JOURNAL_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_JOURNAL_H

#include "records/history.h"
#include "records/values/provenance/origins.h"

// A declaration or a let. Its id is its index plus one.
typedef struct Setter {
  StepKind kind;
  StepMode mode;
  Symbol field;
  Init bits, value;
  Location at;
  Range text, value_text;
} Setter;

// What a parent class, a defm or one iteration of a loop substitutes.
typedef struct Substitution {
  const struct VarBinding *bindings; // those of an iteration follow those of what encloses it
  uint32_t count;
  FreeVars free_vars;
  ParameterList parameters;
  // These are for a parent.
  const Record *class;
  InstantiationStack class_events;
  Location at;
} Substitution;

// With neither member, the frame's site says what happened.
typedef struct JournalEvent {
  uint32_t setter;
  uint32_t parent; // an index into `parents` plus one
} JournalEvent;

// An expression that gives a name its value, or steers a statement.
typedef struct Written {
  Location owner; // the reference, parameter, variable, foreach or if
  uint32_t part;  // for an argument, its parameter's position plus one
  Range text;
  Init value;
} Written;

typedef enum JournalMentionKind {
  MENTION_IF_TRUE, // the text counts only if the value is not 0
  MENTION_IF_FALSE,
  MENTION_BOUND,    // a parameter, NAME or an iterator, where the value is its variable
  MENTION_VARIABLE, // a defvar or a defset
  MENTION_OWN_FIELD,
  MENTION_FIELD, // of the value
} JournalMentionKind;

typedef struct JournalMention {
  JournalMentionKind kind;
  Range text; // for a field, from its dot on
  Symbol name;
  Init value;
  Location defined_at; // of a variable
} JournalMention;

typedef struct Journal {
  VEC(Setter) setters;
  VEC(JournalEvent) events; // by frame, and no longer than is needed
  VEC(Substitution) parents;
  VEC(Substitution) expansions; // by site
  VEC(Written) written;
  VEC(JournalMention) mentions;
  IntMap globals; // where each was defined
  Arena arena;

  // These are made on demand.
  IntMap written_index;
  uint32_t written_indexed, mentions_sorted;
  IntMap field_frames; // by a class's events and a field: an index into `frames` plus one
  VEC(InstantiationStack) frames; // lists that end with 0
} Journal;

uint32_t journal_add_setter(Journal *journal, Setter setter);
void journal_set(Records *records, Record *record, uint32_t setter);
// The class is inherited, or instantiated, by the reference at that place.
void journal_inherit(Records *records, Record *record, const RecordClass *class,
                     const struct VarBinding *bindings, Location at);
// For the site that was added last.
void journal_expand(Records *records, Substitution substitution);
void journal_write(Journal *journal, Written written);
void journal_mention(Journal *journal, JournalMention mention);
void journal_destroy(Journal *journal);

JournalEvent journal_event(const Journal *journal, InstantiationStack frame);
// Zero if nothing was written there.
Written journal_written(Journal *journal, Location owner, uint32_t part);
// The mentions that begin within the text, in order.
typedef SLICE(JournalMention) JournalMentions;
JournalMentions journal_mentions(Journal *journal, Range text);

#endif
