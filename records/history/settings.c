// The places that set one field of a def, and which of them count in the end.
//
// A parent's events come between those before it and those after it. They begin with the field's
// declaration, which is why a later parent overrides an earlier one.
#include "records/history/replay.h"

// Classes that inherit one class by many paths can make a history grow exponentially. Only its end
// can count, so the beginning is dropped.
enum { MAX_SETTINGS = 1 << 17 };

typedef struct Gathering {
  const Replay *replay;
  Symbol field;
  VEC(Setting) found; // the last first
} Gathering;

static bool concerns(const Journal *journal, JournalEvent event, Symbol field) {
  return event.setter   ? journal->setters.items[event.setter - 1].field == field
         : event.parent ? record_field(journal->parents.items[event.parent - 1].class, field)
                        : false;
}

// Where the journal lists those of a class's events that concern the field.
static uint32_t frames_for(const Replay *replay, InstantiationStack events, Symbol field) {
  Journal *const journal = replay->journal;
  const uint32_t known = int_map_get(&journal->field_frames, key_pair(events, field));
  if (known)
    return known - 1;
  const uint32_t first = journal->frames.count;
  for (InstantiationStack frame = events; frame; frame = earlier_frame(replay->records, frame))
    if (concerns(journal, journal_event(journal, frame), field))
      VEC_PUSH(&journal->frames, frame);
  VEC_PUSH(&journal->frames, 0);
  int_map_put(&journal->field_frames, key_pair(events, field), first + 1);
  return first;
}

static void gather(Gathering *gathering, JournalEvent event, const Context *context) {
  const Replay *const replay = gathering->replay;
  const Journal *const journal = replay->journal;
  if (gathering->found.count == MAX_SETTINGS)
    return;
  if (event.setter) {
    VEC_PUSH(&gathering->found, (Setting){&journal->setters.items[event.setter - 1], context});
    return;
  }
  Context *const inside = ARENA_NEW(replay->arena, Context);
  *inside = (Context){&journal->parents.items[event.parent - 1], 0, context};
  for (uint32_t i = frames_for(replay, inside->substitution->class_events, gathering->field);
       journal->frames.items[i]; i++)
    gather(gathering, journal_event(journal, journal->frames.items[i]), inside);
}

int32_t source_of_bit(const Records *records, const Setter *setter, uint32_t position) {
  const InitList positions = init_items(records, setter->bits);
  for (uint32_t i = 0; i < positions.count; i++)
    if (payload_of(positions.items[i]) == position)
      return (int32_t)i;
  return setter->bits ? NOT_FOUND : (int32_t)position;
}

// Goes from the last to the first. `takers` holds the nearest later setting of each bit; a field of
// another type counts as one bit.
static void decide_fate(const Records *records, Setting *setting, const Setting **takers,
                        uint32_t width) {
  const InitList positions = init_items(records, setting->setter->bits);
  const uint32_t count = setting->setter->bits ? positions.count : width;
  uint32_t taken = 0;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t position = setting->setter->bits ? payload_of(positions.items[i]) : i;
    const Setting *const taker = position < width ? takers[position] : NULL;
    taken += taker != NULL;
    if (taker && (!setting->overrider || taker < setting->overrider))
      setting->overrider = taker;
    if (position < width && setting->setter->mode == STEP_REPLACES)
      takers[position] = setting;
  }
  setting->fate = !taken ? STEP_STANDS : taken == count ? STEP_OVERRIDDEN : STEP_PARTLY_OVERRIDDEN;
}

static InitType field_type(const Record *def, Symbol field) {
  return record_field_at(def, (uint32_t)record_find_field(def, field)).type;
}

Settings settings_of(const Replay *replay, Symbol field) {
  const Records *const records = replay->records;
  if (replay->def->is_broken || !record_field(replay->def, field))
    return (Settings){0};
  Gathering gathering = {replay, field};
  const Context *context = NULL;
  for (InstantiationStack frame = replay->def->stack; frame;
       frame = earlier_frame(records, frame)) {
    const JournalEvent event = journal_event(replay->journal, frame);
    if (concerns(replay->journal, event, field))
      gather(&gathering, event, context);
    context = context_before(replay, frame, context);
  }
  VEC_REVERSE(&gathering.found, 0);
  const uint32_t count = gathering.found.count;
  Setting *const settings = ARENA_COPY(replay->arena, gathering.found.items, count);
  VEC_FREE(&gathering.found);
  const InitTypeParts type = type_parts(records, field_type(replay->def, field));
  const uint32_t width = type.width ? type.width : 1;
  const Setting **const takers = ARENA_ARRAY(replay->arena, const Setting *, width);
  for (uint32_t i = count; i-- > 0;)
    decide_fate(records, &settings[i], takers, width);
  return (Settings){settings, count};
}

Init setting_value(const Replay *replay, const Setting *setting) {
  const Setter *const setter = setting->setter;
  const InitType type =
      setter->bits ? type_bits(replay->records, init_items(replay->records, setter->bits).count)
                   : field_type(replay->def, setter->field);
  return replay_value(replay, setter->value, type, setting->context);
}
