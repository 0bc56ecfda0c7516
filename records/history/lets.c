// Lets that have no effect on any def. Most are cleared by the first def that they reach, and a def
// is only asked about the fields of those that are not.
#include "records/history/replay.h"

typedef struct Tally {
  uint32_t def_count, last_def; // the second is an id plus one
  const Record *overridden_in, *restated_in;
  bool loses_something; // in `overridden_in`
  bool is_effective, is_applied;
} Tally;

// The lets of a class and its ancestors that are not yet known to be effective.
typedef struct Suspects {
  uint32_t *setters;
  uint32_t count;
} Suspects;

typedef struct Audit {
  Replay replay; // its arena is emptied for each def
  Arena lasting;
  Tally *tallies; // by setter
  VEC(Suspects) suspects;
  IntMap suspects_by_events; // indexes plus one
  VEC(uint32_t) asked;       // by field: the last def that was asked about it, as an id plus one
  VEC(FutileLet) found;
} Audit;

static Tally *tally_of(const Audit *audit, const Setter *setter) {
  return &audit->tallies[setter - audit->replay.journal->setters.items];
}

// The last setting before `end` that gives that bit, or the whole of another type, its value, and
// is not of the setter that is left out.
static const Setting *giver_of(const Replay *replay, Settings settings, const Setting *end,
                               uint32_t position, const Setter *left_out) {
  for (const Setting *setting = end; setting-- != settings.items;)
    if (setting->setter != left_out &&
        source_of_bit(replay->records, setting->setter, position) != NOT_FOUND)
      return setting;
  return NULL;
}

// Lists of equal items may differ in their types, and a string from a code block only in print.
static bool are_same(const Records *records, Init a, Init b) {
  const InitNode *const first = node_as(records, a, INIT_LIST);
  const InitNode *const second = node_as(records, b, INIT_LIST);
  if (first && second)
    return first->size == second->size &&
           !memcmp(first->words, second->words, first->size * sizeof(Init));
  return a == b || (is_string(a) && init_string(a) == init_string(b));
}

// What a setting gives to one bit of a bits field, or to the whole of another.
static Init part_of(const Replay *replay, const Setting *setting, Init value, uint32_t position) {
  const InitNode *const bits = node_as(replay->records, value, INIT_BITS);
  return bits ? bits_item(bits, (uint32_t)source_of_bit(replay->records, setting->setter, position))
              : value;
}

static uint32_t part_count(const Replay *replay, Symbol field) {
  const InitNode *const bits =
      node_as(replay->records, record_field(replay->def, field), INIT_BITS);
  return bits ? bits->size : 1;
}

// Returns the setting that gave the field what this one does, or null if this one changes it.
static const Setting *restated_by(const Replay *replay, Settings settings, const Setting *setting) {
  const Setter *const setter = setting->setter;
  if (is_unresolved(setter->value) || setter->mode != STEP_REPLACES)
    return NULL;
  const Init value = setting_value(replay, setting);
  const Setting *earlier = NULL;
  Init before = NO_INIT;
  for (uint32_t i = 0, count = part_count(replay, setter->field); i < count; i++) {
    if (source_of_bit(replay->records, setter, i) == NOT_FOUND)
      continue;
    const Setting *const giver = giver_of(replay, settings, setting, i, setter);
    if (!giver || giver->setter->mode != STEP_REPLACES)
      return NULL;
    before = giver == earlier ? before : setting_value(replay, giver);
    earlier = giver;
    if (!are_same(replay->records, part_of(replay, setting, value, i),
                  part_of(replay, giver, before, i)))
      return NULL;
  }
  return earlier;
}

// Whether the def ends up with something else than what an overridden setting said.
static bool is_contradicted(const Replay *replay, const Setting *setting) {
  const Init value = setting_value(replay, setting);
  const Init final = record_field(replay->def, setting->setter->field);
  const InitNode *const bits = node_as(replay->records, final, INIT_BITS);
  if (!bits)
    return !is_unresolved(value) && !are_same(replay->records, value, final);
  for (uint32_t i = 0; i < bits->size; i++)
    if (source_of_bit(replay->records, setting->setter, i) != NOT_FOUND &&
        part_of(replay, setting, value, i) != bits->words[i])
      return true;
  return false;
}

// Whether some of what it said is nowhere in the def's value.
static bool loses_something(const Replay *replay, const Setting *setting) {
  const Records *const records = replay->records;
  const Init value = setting_value(replay, setting);
  const InitList parts = init_items(records, value);
  const InitList kept = init_items(records, record_field(replay->def, setting->setter->field));
  const bool is_list = node_as(records, value, INIT_LIST);
  if (!is_list && !parts.count)
    return value != UNSET && !(is_string(value) && !*store_text(records, init_string(value)));
  VEC_EACH (part, &parts) {
    bool is_kept = *part == UNSET;
    for (uint32_t i = 0; is_list && i < kept.count && !is_kept; i++)
      is_kept = kept.items[i] == *part;
    if (!is_kept)
      return true;
  }
  return false;
}

static void judge_overridden(const Replay *replay, const Setting *setting, Tally *tally) {
  if (tally->loses_something || !is_contradicted(replay, setting))
    return;
  tally->loses_something = loses_something(replay, setting);
  if (tally->loses_something || !tally->overridden_in)
    tally->overridden_in = replay->def;
}

// The last time that a let is applied to a def decides.
static void judge_field(Audit *audit, Symbol field) {
  const Replay *const replay = &audit->replay;
  const uint32_t mark = replay->def->id + 1;
  if (VEC_GET(&audit->asked, field) == mark)
    return;
  VEC_SET(&audit->asked, field, mark);
  const Settings settings = settings_of(replay, field);
  for (uint32_t i = settings.count; i-- > 0;) {
    const Setting *const setting = &settings.items[i];
    Tally *const tally = tally_of(audit, setting->setter);
    if (tally->is_effective || (tally->last_def == mark && setting->setter->mode == STEP_REPLACES))
      continue;
    tally->def_count += tally->last_def != mark;
    tally->last_def = mark;
    if (setting->fate == STEP_OVERRIDDEN) {
      judge_overridden(replay, setting, tally);
    } else if (!restated_by(replay, settings, setting)) {
      tally->is_effective = true;
    } else if (!tally->restated_in) {
      tally->restated_in = replay->def;
    }
  }
}

// Returns an index into `suspects`.
static uint32_t suspects_of(Audit *audit, InstantiationStack events) {
  const Journal *const journal = audit->replay.journal;
  const uint32_t known = int_map_get(&audit->suspects_by_events, events);
  if (known)
    return known - 1;
  VEC(uint32_t) setters = {0};
  IntMap seen = {0};
  for (InstantiationStack frame = events; frame;
       frame = earlier_frame(audit->replay.records, frame)) {
    JournalEvent event = journal_event(journal, frame);
    Suspects more = {&event.setter, event.setter != 0};
    if (event.parent) {
      const uint32_t index =
          suspects_of(audit, journal->parents.items[event.parent - 1].class_events);
      more = audit->suspects.items[index];
    }
    for (uint32_t i = 0; i < more.count; i++)
      if (!audit->tallies[more.setters[i] - 1].is_effective &&
          !int_map_get(&seen, more.setters[i])) {
        int_map_put(&seen, more.setters[i], true);
        VEC_PUSH(&setters, more.setters[i]);
      }
  }
  VEC_PUSH(&audit->suspects,
           (Suspects){ARENA_COPY(&audit->lasting, setters.items, setters.count), setters.count});
  int_map_put(&audit->suspects_by_events, events, audit->suspects.count);
  VEC_FREE(&setters);
  int_map_free(&seen);
  return audit->suspects.count - 1;
}

static void judge_suspects(Audit *audit, Suspects *suspects) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < suspects->count; i++) {
    const uint32_t setter = suspects->setters[i];
    if (audit->tallies[setter - 1].is_effective)
      continue;
    suspects->setters[kept++] = setter;
    judge_field(audit, audit->replay.journal->setters.items[setter - 1].field);
  }
  suspects->count = kept;
}

static void judge_def(Audit *audit, const Record *def) {
  const Journal *const journal = audit->replay.journal;
  audit->replay.def = def;
  for (InstantiationStack frame = def->stack; frame;
       frame = earlier_frame(audit->replay.records, frame)) {
    JournalEvent event = journal_event(journal, frame);
    if (event.parent) {
      const uint32_t index =
          suspects_of(audit, journal->parents.items[event.parent - 1].class_events);
      judge_suspects(audit, &audit->suspects.items[index]);
    } else if (event.setter) {
      judge_suspects(audit, &(Suspects){&event.setter, 1});
    }
  }
  arena_reset(audit->replay.arena);
}

static const Context *own_class(const Setting *setting) {
  return setting->context && !setting->context->site ? setting->context : NULL;
}

static SetterPlace place_of(const Replay *replay, const Setting *setting, const Setting *other) {
  const Setter *const setter = setting->setter;
  SetterPlace place = {setter->kind, setter->at, setter->text, setting_value(replay, setting),
                       .is_shared = own_class(setting) == own_class(other)};
  for (const Context *context = own_class(setting); context && !context->site;
       context = context->next) {
    place.parent = context->substitution->class;
    place.parent_at = context->substitution->at;
    place.class = place.class ? place.class : place.parent;
  }
  return place;
}

static FutileLet describe(Audit *audit, const Setter *setter, const Tally *tally) {
  Replay *const replay = &audit->replay;
  replay->def = tally->restated_in ? tally->restated_in : tally->overridden_in;
  const Settings settings = settings_of(replay, setter->field);
  const Setting *setting = &VEC_LAST(&settings);
  while (setting->setter != setter)
    setting--;
  const Setting *const other =
      tally->restated_in ? restated_by(replay, settings, setting) : setting->overrider;
  return (FutileLet){tally->restated_in ? LET_RESTATES : LET_IS_OVERRIDDEN,
                     setter->field,
                     tally->def_count,
                     replay->def,
                     place_of(replay, setting, other),
                     place_of(replay, other, setting),
                     tally->loses_something};
}

static void run_audit(void *context) {
  Audit *const audit = context;
  const Journal *const journal = audit->replay.journal;
  VEC_EACH (setter, &journal->setters)
    tally_of(audit, setter)->is_effective = setter->kind == STEP_DECLARATION;
  VEC_EACH (event, &journal->events)
    if (event->setter)
      audit->tallies[event->setter - 1].is_applied = true;
  VEC_EACH (def, &audit->replay.records->defs)
    judge_def(audit, *def);
  VEC_EACH (setter, &journal->setters) {
    const Tally *const tally = tally_of(audit, setter);
    if (tally->is_effective)
      continue;
    if (!tally->is_applied)
      VEC_PUSH(&audit->found, (FutileLet){LET_REACHES_NOTHING, setter->field,
                                          .let = {setter->kind, setter->at, setter->text}});
    else if (tally->restated_in || tally->overridden_in)
      VEC_PUSH(&audit->found, describe(audit, setter, tally));
  }
}

FutileLets records_futile_lets(const Records *records, Arena *arena) {
  if (!records->journal)
    return (FutileLets){0};
  Arena passing = {0};
  Audit audit = {{(Records *)records, records->journal, &passing}};
  audit.tallies = ARENA_ARRAY(&audit.lasting, Tally, records->journal->setters.count);
  replay_run(audit.replay.records, run_audit, &audit);
  const FutileLets lets = {ARENA_COPY(arena, audit.found.items, audit.found.count),
                           audit.found.count};
  VEC_FREE(&audit.found);
  VEC_FREE(&audit.suspects);
  VEC_FREE(&audit.asked);
  int_map_free(&audit.suspects_by_events);
  arena_free(&audit.lasting);
  arena_free(&passing);
  return lets;
}

typedef struct Search {
  Replay replay;
  RecordList defs;
  Symbol field;
  VEC(Override) found;
} Search;

static void find_lost_lists(void *context) {
  Search *const search = context;
  Replay *const replay = &search->replay;
  VEC_EACH (def, &search->defs) {
    replay->def = *def;
    const Settings settings = settings_of(replay, search->field);
    VEC_EACH (setting, &settings) {
      const Init lost = setting->overrider ? setting_value(replay, setting) : NO_INIT;
      const InitNode *const list = node_as(replay->records, lost, INIT_LIST);
      if (list && list->size)
        VEC_PUSH(&search->found, (Override){*def, place_of(replay, setting, setting->overrider),
                                            place_of(replay, setting->overrider, setting)});
    }
    arena_reset(replay->arena);
  }
}

Overrides records_lost_lists(const Records *records, RecordList defs, Symbol field, Arena *arena) {
  if (!records->journal)
    return (Overrides){0};
  Arena passing = {0};
  Search search = {{(Records *)records, records->journal, &passing}, defs, field};
  replay_run(search.replay.records, find_lost_lists, &search);
  const Overrides overrides = {ARENA_COPY(arena, search.found.items, search.found.count),
                               search.found.count};
  VEC_FREE(&search.found);
  arena_free(&passing);
  return overrides;
}
