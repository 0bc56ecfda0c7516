// The loops and defms that each record has come through.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_ORIGINS_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_ORIGINS_H

#include "records/values/record.h"

// One defm, or one iteration of a loop; all the records that it makes share it. 0 is none.
typedef uint32_t SiteId;

typedef struct Site {
  Origin origin; // without a name for an `if`, which is no origin, but hides the defm around it
  SiteId outer;  // what was being expanded at the same time
} Site;

typedef struct TrailStep {
  Trail earlier;
  SiteId site;
} TrailStep;

typedef struct Trails {
  VEC(Site) sites;
  VEC(TrailStep) steps;
} Trails;

SiteId trails_add_site(Trails *trails, Origin origin, SiteId outer);
Trail trails_extend(Trails *trails, Trail earlier, SiteId site);
void trails_free(Trails *trails);

#endif
