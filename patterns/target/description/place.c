#include "patterns/target/description/place.h"

static PathId extend(Paths *paths, PathId parent, uint32_t step) {
  PathId path = int_map_get(&paths->ids, key_pair(parent, step));
  if (!path) {
    VEC_PUSH(&paths->links, (PathLink){parent, step});
    int_map_put(&paths->ids, key_pair(parent, step), path = paths->links.count);
  }
  return path;
}

Place field_place(Paths *paths, Field name) { return (Place){.path = extend(paths, 0, name)}; }

Place item_place(Paths *paths, Field list, uint32_t index) {
  return (Place){.path = extend(paths, extend(paths, 0, list), index)};
}

static uint32_t step_of(Place place) { return (uint32_t)(place.position - AT_OPERATOR); }

Place operator_place(Paths *paths, Place outer, Init dag) {
  return (Place){dag, AT_OPERATOR,
                 outer.dag ? extend(paths, outer.path, step_of(outer)) : outer.path};
}

// The value at a path from a field of the def.
__attribute__((unused)) static Init value_at(const Paths *paths, const Schema *schema,
                                             const Record *def, PathId path) {
  const PathLink link = paths->links.items[path - 1];
  if (!link.parent)
    return field(schema, def, link.step);
  const Init outer = value_at(paths, schema, def, link.parent);
  Dag dag;
  if (init_dag(schema->records, outer, &dag))
    return link.step == 0           ? dag.head
           : link.step <= dag.count ? dag.arguments[link.step - 1]
                                    : NO_INIT;
  const InitList items = init_items(schema->records, outer);
  return link.step < items.count ? items.items[link.step] : NO_INIT;
}

Range place_range(const Paths *paths, const Schema *schema, const Record *def, Location start,
                  Place place) {
  const Range whole = range_at(def ? record_location(def) : start);
  if (!whole.begin || init_kind(schema->records, place.dag) != INIT_DAG)
    return whole;
  assert(!def || (place.path && value_at(paths, schema, def, place.path) == place.dag));
  VEC(uint32_t) steps = {0};
  VEC_PUSH(&steps, step_of(place));
  for (PathId at = place.path; at; at = paths->links.items[at - 1].parent)
    VEC_PUSH(&steps, paths->links.items[at - 1].step);
  const Symbol name = def ? schema->fields[VEC_POP(&steps)] : NO_SYMBOL;
  VEC_REVERSE(&steps, 0);
  const Range range =
      records_locate(schema->records, &(ValuePath){def, name, start, steps.items, steps.count});
  VEC_FREE(&steps);
  return range.begin ? range : whole;
}

void paths_free(Paths *paths) {
  VEC_FREE(&paths->links);
  int_map_free(&paths->ids);
}
