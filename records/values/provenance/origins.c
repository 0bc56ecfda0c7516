#include "records/values/provenance/origins.h"

#include "records/values/store.h"
#include "support/source/diagnostics.h"

SiteId trails_add_site(Trails *trails, Origin origin, SiteId outer) {
  VEC_PUSH(&trails->sites, (Site){origin, outer});
  return trails->sites.count;
}

Trail trails_extend(Trails *trails, Trail earlier, SiteId site) {
  if (!site)
    return earlier;
  VEC_PUSH(&trails->steps, (TrailStep){earlier, site});
  return trails->steps.count;
}

void trails_free(Trails *trails) {
  VEC_FREE(&trails->sites);
  VEC_FREE(&trails->steps);
}

// Appends the sites of one step, from the outside in.
static void add_sites(const Trails *trails, SiteId innermost, Origins *origins) {
  const uint32_t first = origins->count;
  for (SiteId id = innermost; id; id = trails->sites.items[id - 1].outer) {
    Origin origin = trails->sites.items[id - 1].origin;
    origin.is_plain &= id == innermost;
    if (origin.name)
      VEC_PUSH(origins, origin);
  }
  VEC_REVERSE(origins, first);
}

void record_origins(const Records *records, const Record *record, Origins *origins) {
  const Trails *const trails = &records->trails;
  VEC_PUSH(origins, (Origin){.kind = ORIGIN_DEF, .location = record->location, .is_plain = true});
  const uint32_t first = origins->count;
  for (Trail trail = record->trail; trail; trail = trails->steps.items[trail - 1].earlier)
    add_sites(trails, trails->steps.items[trail - 1].site, origins);
  VEC_REVERSE(origins, first);
}

void record_note_origins(const Records *records, const Record *record) {
  Origins origins = {0};
  record_origins(records, record, &origins);
  VEC_EACH (origin, &origins) {
    if (origin->kind == ORIGIN_FOREACH)
      report_note(records->session, origin->location, "where %s = %s",
                  text_of(records, origin->name), init_text(records, origin->value));
    else if (origin->kind == ORIGIN_DEFM)
      report_note(records->session, origin->location, "in this use of the multiclass '%s'",
                  text_of(records, origin->name));
  }
  VEC_FREE(&origins);
}
