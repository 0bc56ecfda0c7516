// The features with which a node is sure to be selected, by the patterns and by the expansions that
// have their rank so far.
#ifndef DAGFOLD_PATTERNS_EXPAND_WAYS_H
#define DAGFOLD_PATTERNS_EXPAND_WAYS_H

#include "patterns/expand/coverage.h"
#include "patterns/target/type_sets.h"

// Requirements that are enough, and what selection then costs.
typedef struct Way {
  FeatureList features;
  uint32_t mode;
  ModeMask excluded;
  const Formula *when; // that they hold
  uint32_t cost;
  bool is_presumed; // it takes the host's code to accept an operand, or a constant to be selected
} Way;

// None needs all that another does.
typedef SLICE(Way) Ways;

typedef struct KnownWays {
  Ways ways;
  uint32_t stamp; // one more than the number of patterns when they were worked out
} KnownWays;

typedef struct WayFinder {
  CoverageIndex coverage;
  uint32_t first_expansion; // its rank
  VEC(Way) of_expansions;   // by rank, from there on
  IntMap expanded;          // the opcodes at the roots of all instances
  VEC(KnownWays) known;     // by a sketch's index
} WayFinder;

// ways.c

void way_finder_free(WayFinder *finder);
// The requirements must be older than the finder.
Way way_of_requirements(WayFinder *finder, const Requirements *requirements);
Way way_of_fit(WayFinder *finder, const Fit *fit);
// Whether `way` serves wherever `other` does, going by what the two list.
bool serves_for(const Way *way, const Way *other);
// The ways that have the first and one of the others.
Ways ways_with(WayFinder *finder, Way first, Ways others);
// Whether the pattern matches on all constants for which `given` holds.
bool is_sure_fit(WayFinder *finder, const Fit *fit, Trust trust, const Formula *given);
// A sketch must always be asked about with the same `given`.
Ways ways_to_select(WayFinder *finder, Sketch *sketch, const Formula *given);

// loops.c

// Reports an error if the expansions of last resort may go on for ever. They are those of the
// set's last patterns that have these sketches.
void refuse_loops(WayFinder *finder, const SketchedExpansion *sketches, uint32_t count);

#endif
