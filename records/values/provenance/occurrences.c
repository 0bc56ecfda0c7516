#include "records/values/provenance/occurrences.h"

#include "records/values/store.h"

// Shortens the path as it goes.
static uint32_t leader_of(Occurrence *all, uint32_t index) {
  while (all[index].leader != index)
    index = all[index].leader = all[all[index].leader].leader;
  return index;
}

static void add_occurrence(Records *records, Location at) {
  Occurrences *const occurrences = &records->occurrences;
  const EvalFrame *const frame = records->frame;
  if (int_map_get(&occurrences->by_location, at))
    return;
  VEC_PUSH(&occurrences->all, (Occurrence){at, frame ? frame->record->location : 0,
                                           frame ? frame->field_being_read : NO_SYMBOL,
                                           records->multiclass, occurrences->all.count});
  int_map_put(&occurrences->by_location, at, occurrences->all.count);
}

void note_occurrence(Records *records, Location known, Location at) {
  Occurrences *const occurrences = &records->occurrences;
  if (at && at == records->location)
    add_occurrence(records, at);
  if (!known || known == at)
    return;
  Occurrence *const all = occurrences->all.items;
  const uint32_t first = int_map_get(&occurrences->by_location, known);
  const uint32_t second = int_map_get(&occurrences->by_location, at);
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

static Fit fit_of(const Records *records, const Occurrence *occurrence, const EvalFrame *frame) {
  if (!occurrence->owner)
    return occurrence->multiclass == records->multiclass ? SAME_MULTICLASS : NO_RECORD;
  if (!frame || !is_written_at(records, frame->record, occurrence->owner))
    return OTHER_RECORD;
  return occurrence->field == frame->field ? SAME_FIELD : SAME_RECORD;
}

// Among equally good occurrences, the last one written overrides the others.
Location own_occurrence(const Records *records, Location at, const EvalFrame *frame) {
  Occurrence *const all = records->occurrences.all.items;
  const uint32_t found = int_map_get(&records->occurrences.by_location, at);
  if (!found)
    return at;
  const uint32_t leader = leader_of(all, found - 1);
  Fit best = fit_of(records, &all[found - 1], frame);
  for (uint32_t i = records->occurrences.all.count; i-- > 0;) {
    const Fit fit = leader_of(all, i) == leader ? fit_of(records, &all[i], frame) : OTHER_RECORD;
    if (fit > best) {
      best = fit;
      at = all[i].location;
    }
  }
  return at;
}

void occurrences_free(Occurrences *occurrences) {
  VEC_FREE(&occurrences->all);
  int_map_free(&occurrences->by_location);
}
