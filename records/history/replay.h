// Replaying the journal for one def: what the files of this folder share.
#ifndef DAGFOLD_RECORDS_HISTORY_REPLAY_H
#define DAGFOLD_RECORDS_HISTORY_REPLAY_H

#include "records/resolve/resolve.h"

// The substitutions that a piece of text went through on its way into a def, the first one first.
// Null is the context of what the def finally holds.
typedef struct Context {
  const Substitution *substitution;
  SiteId site; // 0 for a parent class
  const struct Context *next;
} Context;

typedef struct Replay {
  Records *records;
  Journal *journal;
  Arena *arena;
  const Record *def;
} Replay;

// replay.c

// Runs `work` with a deep stack, a budget of steps and no diagnostics. Only it may call the
// functions that evaluate.
void replay_run(Records *records, void (*work)(void *context), void *context);
// The context of the events before the frame, given that of the events after it.
const Context *context_before(const Replay *replay, InstantiationStack frame, const Context *after);
// What the value comes to, as a value of that type if one is given. If that fails, as far as it
// got.
Init replay_value(const Replay *replay, Init value, InitType type, const Context *context);

static inline InstantiationStack earlier_frame(const Records *records, InstantiationStack frame) {
  return records->instantiations.steps.items[frame - 1].earlier;
}

static inline const ExpansionSite *site_at(const Records *records, SiteId site) {
  return &records->instantiations.sites.items[site - 1];
}

// settings.c

// One application of a setter to the def.
typedef struct Setting {
  const Setter *setter;
  const Context *context;
  StepFate fate;
  const struct Setting *overrider; // the first that took away some of it
} Setting;

typedef SLICE(Setting) Settings;

// In order. There is none if the def lacks the field, or is broken.
Settings settings_of(const Replay *replay, Symbol field);
Init setting_value(const Replay *replay, const Setting *setting);
// Which bit of its value a setter gives to that bit of the field, or NOT_FOUND.
int32_t source_of_bit(const Records *records, const Setter *setter, uint32_t position);

// links.c

// The parent classes that the context begins with, from the outside in.
HistoryLinks class_links(const Replay *replay, const Context *context);
HistoryLinks def_links(const Replay *replay);

// reads.c

typedef struct ReadFinder {
  Replay replay;
  Symbols seen_keys; // one for each read that has been followed
  IntMap seen;
} ReadFinder;

HistoryReads reads_of(ReadFinder *finder, Range text, const Context *context, uint32_t depth);

#endif
