#include "records/values/provenance/occurrences.h"

#include "records/values/store.h"

// Shortens the path as it goes.
static uint32_t leader_of(Occurrence *all, uint32_t index) {
  while (all[index].leader != index)
    index = all[index].leader = all[all[index].leader].leader;
  return index;
}

static void add_occurrence(Records *records, Location at) {
  Twins *const twins = &records->twins;
  const Activity *const activity = records->activity;
  if (int_map_get(&twins->by_location, at))
    return;
  VEC_PUSH(&twins->occurrences, (Occurrence){at, activity ? activity->record->location : 0,
                                             activity ? activity->field_being_read : NO_SYMBOL,
                                             records->multiclass, twins->occurrences.count});
  int_map_put(&twins->by_location, at, twins->occurrences.count);
}

void note_occurrence(Records *records, Location known, Location at) {
  Twins *const twins = &records->twins;
  if (at && at == records->location)
    add_occurrence(records, at);
  if (!known || known == at)
    return;
  Occurrence *const all = twins->occurrences.items;
  const uint32_t first = int_map_get(&twins->by_location, known);
  const uint32_t second = int_map_get(&twins->by_location, at);
  if (first && second)
    all[leader_of(all, second - 1)].leader = leader_of(all, first - 1);
}

static bool is_written_at(const Records *records, const Record *record, Location location) {
  for (uint32_t i = 0; i < record_ancestor_count(record); i++)
    if (record_ancestor(records, record, i)->location == location)
      return true;
  return record->location == location;
}

typedef enum Fit { OTHER_RECORD, NO_RECORD, SAME_MULTICLASS, SAME_RECORD, SAME_FIELD } Fit;

static Fit fit_of(const Records *records, const Occurrence *occurrence, const Activity *activity) {
  if (!occurrence->owner)
    return occurrence->multiclass == records->multiclass ? SAME_MULTICLASS : NO_RECORD;
  if (!activity || !is_written_at(records, activity->record, occurrence->owner))
    return OTHER_RECORD;
  return occurrence->field == activity->field ? SAME_FIELD : SAME_RECORD;
}

// Among equally good twins, the last one written overrides the others.
Location own_occurrence(const Records *records, Location at, const Activity *activity) {
  Occurrence *const all = records->twins.occurrences.items;
  const uint32_t found = int_map_get(&records->twins.by_location, at);
  if (!found)
    return at;
  const uint32_t leader = leader_of(all, found - 1);
  Fit best = fit_of(records, &all[found - 1], activity);
  for (uint32_t i = records->twins.occurrences.count; i-- > 0;) {
    const Fit fit = leader_of(all, i) == leader ? fit_of(records, &all[i], activity) : OTHER_RECORD;
    if (fit > best) {
      best = fit;
      at = all[i].location;
    }
  }
  return at;
}

void twins_free(Twins *twins) {
  VEC_FREE(&twins->occurrences);
  int_map_free(&twins->by_location);
}
