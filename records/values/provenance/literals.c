#include "records/values/provenance/literals.h"

#include "records/values/store.h"

void literals_add(Literals *literals, Symbol text, Location at) {
  VEC_PUSH(&literals->all, (Literal){text, at});
}

void literals_end_let(Literals *literals, uint32_t first, Location end) {
  for (uint32_t i = first; i < literals->all.count; i++)
    literals->all.items[i].let_end = end;
}

void literals_free(Literals *literals) {
  VEC_FREE(&literals->all);
  VEC_FREE(&literals->last_by_text);
}

static const Literal *literal_at(const Records *records, uint32_t id) {
  return id ? &records->literals.all.items[id - 1] : NULL;
}

static const Literal *last_literal(const Records *records, Symbol text) {
  Literals *const literals = (Literals *)&records->literals;
  while (literals->indexed < literals->all.count) {
    Literal *const literal = &literals->all.items[literals->indexed++];
    literal->previous = VEC_GET(&literals->last_by_text, literal->text);
    VEC_SET(&literals->last_by_text, literal->text, literals->indexed);
  }
  return literal_at(records, VEC_GET(&literals->last_by_text, text));
}

// Of this literal and the equal ones before it, the last in a statement or in a let around that.
static Location literal_for(const Records *records, const Literal *literal, Location statement) {
  const Range extent = records_extent(records, statement);
  for (; literal; literal = literal_at(records, literal->previous))
    if (range_holds(extent, literal->at) ||
        range_holds((Range){literal->at, literal->let_end}, statement))
      return literal->at;
  return NO_LOCATION;
}

Location records_first_text(const Records *records, Symbol text) {
  const Literal *literal = last_literal(records, text);
  while (literal && literal->previous)
    literal = literal_at(records, literal->previous);
  return literal ? literal->at : NO_LOCATION;
}

Location records_locate_text(const Records *records, const Record *def, Symbol text) {
  const Literal *literal = last_literal(records, text);
  if (!literal)
    return NO_LOCATION;
  Location found = NO_LOCATION;
  Origins origins = {0};
  record_origins(records, def, &origins);
  for (uint32_t i = 0; !found && i < origins.count; i++)
    found = literal_for(records, literal, origins.items[i].location);
  VEC_FREE(&origins);
  for (uint32_t i = record_ancestor_count(def); !found && i-- > 0;)
    found = literal_for(records, literal, record_ancestor(records, def, i)->location);
  return found ? found : records_first_text(records, text);
}
