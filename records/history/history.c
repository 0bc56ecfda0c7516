// The queries about one def.
#include "records/history/replay.h"

typedef struct Query {
  Replay replay;
  Symbol field;
  HistoryDetail detail;
  HistoryLinks links;
  HistorySteps steps;
} Query;

static Query ask(const Records *records, const Record *def, Arena *arena, Query query,
                 void (*answer)(void *query)) {
  query.replay = (Replay){(Records *)records, records->journal, arena, def};
  if (records->journal && !record_is_class(def) && !def->is_broken)
    replay_run(query.replay.records, answer, &query);
  return query;
}

static void find_links(void *context) {
  Query *const query = context;
  query->links = def_links(&query->replay);
}

HistoryLinks record_history(const Records *records, const Record *def, Arena *arena) {
  return ask(records, def, arena, (Query){0}, find_links).links;
}

static HistoryStep step_of(const Replay *replay, const Setting *setting) {
  const Setter *const setter = setting->setter;
  return (HistoryStep){setter->kind,
                       setter->mode,
                       setting->fate,
                       setter->at,
                       setter->text,
                       setter->value_text,
                       init_items(replay->records, setter->bits),
                       setting_value(replay, setting),
                       class_links(replay, setting->context)};
}

static void find_steps(void *context) {
  Query *const query = context;
  const Settings settings = settings_of(&query->replay, query->field);
  HistoryStep *const steps = ARENA_ARRAY(query->replay.arena, HistoryStep, settings.count);
  ReadFinder finder = {query->replay};
  // The last counts most, should the budget run out.
  for (uint32_t i = settings.count; i-- > 0;)
    steps[i] = step_of(&query->replay, &settings.items[i]);
  for (uint32_t i = 0; i < settings.count; i++) {
    if (steps[i].fate != STEP_OVERRIDDEN || query->detail.with_overridden)
      steps[i].reads =
          reads_of(&finder, steps[i].value_text, settings.items[i].context, query->detail.depth);
  }
  symbols_free(&finder.seen_keys);
  int_map_free(&finder.seen);
  query->steps = (HistorySteps){steps, settings.count};
}

HistorySteps field_history(const Records *records, const Record *def, Symbol field,
                           HistoryDetail detail, Arena *arena) {
  return ask(records, def, arena, (Query){.field = field, .detail = detail}, find_steps).steps;
}
