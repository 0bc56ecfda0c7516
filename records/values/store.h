// The inside of Records: every table that loading fills, and the state of evaluation.
#ifndef DAGFOLD_RECORDS_VALUES_STORE_H
#define DAGFOLD_RECORDS_VALUES_STORE_H

#include "records/values/limits.h"
#include "records/values/provenance/journal.h"
#include "records/values/provenance/literals.h"
#include "records/values/provenance/origins.h"
#include "records/values/provenance/trace.h"
#include "records/values/record.h"
#include "support/containers/int_map.h"

// A record being worked on. The chain of these is the context that an error shows.
typedef struct EvalFrame {
  const struct EvalFrame *outer;
  const Record *record;
  Symbol field; // being computed, or NO_SYMBOL
} EvalFrame;

typedef struct HeldDump {
  Location location;
  Init message;
} HeldDump;

// The speculative evaluation of an arm that may not be taken; see speculation.h.
typedef struct Speculation {
  bool is_active, has_failed;
  uint32_t runaways; // speculations of this statement that ran into the depth limit
  VEC(HeldDump) dumps;
  VEC(Init) instances; // those instantiated during it
} Speculation;

// A source that has been loaded, or evaluated as one value.
typedef struct Input {
  Source *source;
  bool is_value;
  Init value;
} Input;

struct Records {
  Session *session;
  Symbols *symbols;
  Arena arena;
  Arena prototypes; // the multiclasses, which end with the load
  Arena scratch;    // emptied between statements

  InitTypes types;
  FoldingSet inits;
  IndexedListPool layouts, superclass_lists;
  Instantiations instantiations;
  Extents extents;
  Literals literals;
  Journal *journal;       // null unless history is kept
  const Record *replayed; // the def whose history is being worked out, if any

  VEC(Input) inputs;
  Trace *trace;     // null unless this store is traced
  Records *traced;  // the store that has read the same inputs with a trace, once one is needed
  bool needs_trace; // an error has taken its location from a node that several places may share

  VEC(Record *) defs;
  VEC(InitType) def_types; // all that most uses of a def need, and nearer at hand
  bool has_broken_defs;
  VEC(Record *) classes;
  VEC(struct Multiclass *) multiclasses;
  VEC(Init) def_by_name;                    // indexed by Symbol
  IntMap class_by_name, multiclass_by_name; // ids plus one
  IntMap globals;                           // from defvar and defset
  IntMap type_aliases;
  VEC(bool) is_referenced_field; // by Symbol: whether any value refers to a field of that name
  IntMap expanded_bits;          // bits values, by width and by the value that they expand
  uint32_t anonymous_count;
  bool warns_of_unused_arguments, tracks_fields, follows_llvm19;

  VEC(Init) stack; // operands being gathered
  Buffer text;     // a string being built
  EvalFrame *frame;
  Symbol multiclass;  // being read or expanded
  Location statement; // the one being carried out
  Location location;  // of what is being read; none while entries are expanded and finished
  uint32_t depth, stamp, record_count;
  uint32_t recursion; // instances that are being made, one for another
  uint32_t absences;  // look-ups that found nothing, but might later
  size_t text_made, work;
  size_t work_granted; // past this, the limit and cancellation are looked at
  Speculation speculation;
  struct FoldCache *fold_cache;

  IntMap reported;       // locations that already have an error
  IntMap poisoned_names; // see missing.h
  bool is_abandoned;
};

static inline const char *store_text(const Records *records, Symbol symbol) {
  return symbol_text(records->symbols, symbol);
}

// The def of that name, or NO_INIT.
static inline Init def_named(const Records *records, Symbol name) {
  return VEC_GET(&records->def_by_name, name);
}

static inline bool is_broken_def(const Records *records, Init value) {
  return records->has_broken_defs && tag_of(value) == TAG_DEF &&
         records->defs.items[payload_of(value)]->is_broken;
}

void set_def_named(Records *records, Symbol name, Init def);
// Commits a def that has its id, and enters its name if that is free.
void publish_def(Records *records, const Record *record);
// After a failure, makes broken defs of those that were left unfinished, from this id on.
void abandon_unfinished(Records *records, uint32_t first_id);

static inline RecordClass *class_named(const Records *records, Symbol name) {
  const uint32_t found = int_map_get(&records->class_by_name, name);
  return found ? (RecordClass *)records->classes.items[found - 1] : NULL;
}

// To gather operands, note the stack's height, push them, and pop back to it. A pointer into the
// stack is good until the next push.
static inline uint32_t stack_height(const Records *records) { return records->stack.count; }

static inline void stack_push(Records *records, Init value) { VEC_PUSH(&records->stack, value); }

// Pushes words for the caller to fill, and returns where they start.
static inline uint32_t stack_extend(Records *records, uint32_t count) {
  VEC_RESERVE(&records->stack, count);
  return (records->stack.count += count) - count;
}

static inline Init *stack_pop_to(Records *records, uint32_t height) {
  records->stack.count = height;
  return records->stack.items + height;
}

void stack_push_all(Records *records, const Init *values, uint32_t count);
void stack_reverse(Records *records, uint32_t from);

#endif
