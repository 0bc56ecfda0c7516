// Finds where a part of a pattern was written: the dag that looks most like it in the text of the
// definition, of the defms that expanded it, and of its classes.
#include "patterns/target/description/reporter.h"

enum { UNLIKE = -1000000, DEEPEST_COMPARED = 4 };

typedef struct Search {
  Reporter *reporter;
  Dag dag;
  Place place;
  int best_score;
  Location best, by_name;
} Search;

static int dag_likeness(const Records *records, const Written *written, const Dag *dag, int depth);

// A word that names no def is taken for a variable, which could be anything.
static int value_likeness(const Records *records, const Written *written, Init value, int depth) {
  Dag inner;
  if (written->is_unset)
    return init_kind(records, value) == INIT_UNSET ? 2 : UNLIKE;
  if (written->part_count && !init_dag(records, value, &inner))
    return UNLIKE;
  if (written->part_count)
    return depth < DEEPEST_COMPARED ? dag_likeness(records, written, &inner, depth + 1) : 0;
  const Symbols *const symbols = &records_session(records)->symbols;
  const Record *const def =
      written->word ? records_def(records, symbol_text(symbols, written->word)) : NULL;
  return !def ? 0 : def == init_record(records, value) ? 2 : -1;
}

static int dag_likeness(const Records *records, const Written *written, const Dag *dag, int depth) {
  if (written->part_count != dag->count + 1)
    return UNLIKE;
  int score = 2 + value_likeness(records, written->parts, dag->head, depth);
  for (uint32_t i = 0; i < dag->count && score > UNLIKE / 2; i++) {
    const Written *const argument = &written->parts[i + 1];
    if (argument->name != dag->names[i])
      return UNLIKE;
    score += (argument->name ? 2 : 0) + value_likeness(records, argument, dag->arguments[i], depth);
  }
  return score > UNLIKE / 2 ? score : UNLIKE;
}

static void search_text(Search *search, Location start, TextKind kind) {
  const Text text = text_at(&search->reporter->texts, start, kind);
  const Symbol name =
      search->place.position < 0 ? NO_SYMBOL : search->dag.names[search->place.position];
  for (uint32_t i = 0; i < text.dag_count; i++) {
    const Written *const written = text.dags[search->place.is_late ? text.dag_count - 1 - i : i];
    const int score = dag_likeness(search->reporter->schema->records, written, &search->dag, 0);
    if (score > search->best_score) {
      search->best_score = score;
      search->best = written->parts[search->place.position + 1].location;
    }
    for (uint32_t part = 0; name && !search->by_name && part < written->part_count; part++)
      if (written->parts[part].name == name)
        search->by_name = written->parts[part].location;
  }
}

static void search_record(Search *search, const Record *record) {
  const Records *const records = search->reporter->schema->records;
  Origins origins = {0};
  record_origins(records, record, &origins);
  VEC_EACH (origin, &origins)
    if (origin->location)
      search_text(search, origin->location, text_kind_of(origin));
  VEC_FREE(&origins);
  for (uint32_t i = record_ancestor_count(record); i--;)
    search_text(search, record_location(record_ancestor(records, record, i)), TEXT_OF_CLASS);
}

Location locate(Reporter *reporter, Place place) {
  const Record *const record = reporter->current.record;
  const Location start = record ? record_location(record) : reporter->current.location;
  Search search = {.reporter = reporter, .place = place};
  if (!start || !init_dag(reporter->schema->records, place.dag, &search.dag))
    return start;
  if (record)
    search_record(&search, record);
  else
    search_text(&search, start, TEXT_OF_VALUE);
  return search.best ? search.best : search.by_name ? search.by_name : start;
}

bool is_within_definition(Reporter *reporter, const Record *def, Location at) {
  const Location start = record_location(def);
  return at >= start && at <= text_at(&reporter->texts, start, TEXT_OF_DEF).end;
}
