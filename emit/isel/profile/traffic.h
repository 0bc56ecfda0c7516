// How often each part of the tables runs.
#ifndef DAGFOLD_EMIT_ISEL_PROFILE_TRAFFIC_H
#define DAGFOLD_EMIT_ISEL_PROFILE_TRAFFIC_H

#include "emit/isel/compile/matcher.h"

// A decision node goes by the route of the goal or slot that leads to it, and a program by its
// offset.
typedef enum PartKind { PART_DECISION, PART_MATCH, PART_EMIT, PART_KINDS } PartKind;

typedef struct Part {
  PartKind kind;
  uint32_t id;
  const uint32_t *words; // its first clause, or its program
  uint32_t parent;       // the index of the decision node that leads to this one, or else its own
  const Pattern *user;   // of a program: the first that was seen to run it
  double share;          // of all nodes, those that run it
} Part;

// A decision node comes before those that it leads to.
typedef VEC(Part) Parts;

// `profile` is null, or has the share of each pattern. By guesses alone, a decision node is left
// out if less than `least_share` comes to it.
Parts estimate_traffic(Matcher *matcher, const double *profile, double least_share);

#endif
