// Equal expressions that are written in several places.
//
// They are one node, and a node holds one location. So the places that ever shared a node are kept
// together, and a message picks the one that belongs to the record that it is about.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_OCCURRENCES_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_OCCURRENCES_H

#include "records/records.h"
#include "support/containers/int_map.h"
#include "support/containers/vec.h"

// A place where an unresolved operation or instance is written.
typedef struct Occurrence {
  Location location;
  Location owner;    // of the class or def that it is in, if any
  Symbol field;      // that it gives a value to, if any
  Symbol multiclass; // that it is in, if any
  uint32_t leader;   // the index of an equal one, or its own: a union-find forest
} Occurrence;

typedef struct Occurrences {
  VEC(Occurrence) all;
  IntMap by_location; // indexes plus one
} Occurrences;

struct EvalFrame;

// Notes that a node that has the location `known`, or none yet, also comes from `at`.
void note_occurrence(Records *records, Location known, Location at);
// Of the location and those of equal expressions, the one that best fits the frame, which may be
// null.
Location own_occurrence(const Records *records, Location at, const struct EvalFrame *frame);
void occurrences_free(Occurrences *occurrences);

#endif
