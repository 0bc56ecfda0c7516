#include "records/values/provenance/origins.h"

#include "records/values/store.h"
#include "support/source/diagnostics.h"

void extents_add(Extents *extents, Location at, Range range) {
  VEC_PUSH(&extents->all, (Extent){at, range});
}

void extents_free(Extents *extents) {
  VEC_FREE(&extents->all);
  int_map_free(&extents->by_location);
}

Range records_extent(const Records *records, Location at) {
  Extents *const extents = (Extents *)&records->extents;
  for (; extents->indexed < extents->all.count; extents->indexed++)
    int_map_put(&extents->by_location, extents->all.items[extents->indexed].at,
                extents->indexed + 1);
  const uint32_t found = int_map_get(&extents->by_location, at);
  return found ? extents->all.items[found - 1].range : range_at(at);
}

SiteId instantiations_add_site(Instantiations *instantiations, Origin origin, SiteId outer) {
  VEC_PUSH(&instantiations->sites, (ExpansionSite){origin, outer});
  return instantiations->sites.count;
}

InstantiationStack instantiations_push(Instantiations *instantiations, InstantiationStack earlier,
                                       SiteId site) {
  if (!site)
    return earlier;
  VEC_PUSH(&instantiations->steps, (InstantiationFrame){earlier, site});
  return instantiations->steps.count;
}

void instantiations_free(Instantiations *instantiations) {
  VEC_FREE(&instantiations->sites);
  VEC_FREE(&instantiations->steps);
}

// Appends the sites of one step, from the outside in.
static void add_sites(const Instantiations *instantiations, SiteId innermost, Origins *origins) {
  const uint32_t first = origins->count;
  for (SiteId id = innermost; id; id = instantiations->sites.items[id - 1].outer) {
    Origin origin = instantiations->sites.items[id - 1].origin;
    origin.is_plain &= id == innermost;
    if (origin.name)
      VEC_PUSH(origins, origin);
  }
  VEC_REVERSE(origins, first);
}

void record_origins(const Records *records, const Record *record, Origins *origins) {
  const Instantiations *const instantiations = &records->instantiations;
  VEC_PUSH(origins, (Origin){.kind = ORIGIN_DEF, .location = record->location, .is_plain = true});
  const uint32_t first = origins->count;
  for (InstantiationStack stack = record->stack; stack;
       stack = instantiations->steps.items[stack - 1].earlier)
    add_sites(instantiations, instantiations->steps.items[stack - 1].site, origins);
  VEC_REVERSE(origins, first);
}

void record_note_origins(const Records *records, const Record *record) {
  Origins origins = {0};
  record_origins(records, record, &origins);
  VEC_EACH (origin, &origins) {
    if (origin->kind == ORIGIN_FOREACH)
      report_note(records->session, origin->location, "where %s = %s",
                  store_text(records, origin->name), init_text(records, origin->value));
    else if (origin->kind == ORIGIN_DEFM)
      report_note(records->session, origin->location, "in this use of the multiclass '%s'",
                  store_text(records, origin->name));
  }
  VEC_FREE(&origins);
}
