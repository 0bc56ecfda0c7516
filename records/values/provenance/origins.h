// The text of each definition, and the loops and defms that each record has come through.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_ORIGINS_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_ORIGINS_H

#include "records/values/record.h"
#include "support/containers/int_map.h"

typedef struct Extent {
  Location at;
  Range range;
} Extent;

// What records_extent returns. Most runs never ask, so the index is made on demand.
typedef struct Extents {
  VEC(Extent) all;
  uint32_t indexed;
  IntMap by_location; // indexes plus one
} Extents;

void extents_add(Extents *extents, Location at, Range range);
void extents_free(Extents *extents);

// One defm, or one iteration of a loop; all the records that it makes share it. 0 is none.
typedef uint32_t SiteId;

typedef struct ExpansionSite {
  Origin origin; // without a name for an `if`, which is no origin, but hides the defm around it
  SiteId outer;  // what was being expanded at the same time
} ExpansionSite;

typedef struct InstantiationFrame {
  InstantiationStack earlier;
  SiteId site;
} InstantiationFrame;

typedef struct Instantiations {
  VEC(ExpansionSite) sites;
  VEC(InstantiationFrame) steps;
} Instantiations;

SiteId instantiations_add_site(Instantiations *instantiations, Origin origin, SiteId outer);
InstantiationStack instantiations_push(Instantiations *instantiations, InstantiationStack earlier,
                                       SiteId site);
void instantiations_free(Instantiations *instantiations);

#endif
