// Places in the dags of a definition. Equal dags are one value, so a place holds the path to its
// dag from the field, which records_locate turns into a range when a message needs one.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_PLACE_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_PLACE_H

#include "patterns/target/description/schema.h"
#include "support/containers/int_map.h"

// A Field, and then the steps of a ValuePath. 0 is the empty path. A dag from the command line has
// the steps alone.
typedef uint32_t PathId;

typedef struct PathLink {
  PathId parent;
  uint32_t step;
} PathLink;

// Definitions have few shapes, so they share their paths. A zeroed table is empty.
typedef struct Paths {
  VEC(PathLink) links; // by PathId less one
  IntMap ids;
} Paths;

// An argument of a dag, or its operator. Without a dag it is the value at the path, for which a
// message points at the definition as a whole.
typedef struct Place {
  Init dag;
  int32_t position;
  PathId path;
} Place;

enum { AT_OPERATOR = -1 };

Place field_place(Paths *paths, Field name);
Place item_place(Paths *paths, Field list, uint32_t index);
// The operator of the dag that stands at a place.
Place operator_place(Paths *paths, Place outer, Init dag);

// An argument of the same dag.
static inline Place argument_place(Place place, uint32_t position) {
  return (Place){place.dag, (int32_t)position, place.path};
}

// Where the place is written in a def or, without one, in the source that starts at `start`.
// Failing that, the start of either.
Range place_range(const Paths *paths, const Schema *schema, const Record *def, Location start,
                  Place place);
void paths_free(Paths *paths);

#endif
