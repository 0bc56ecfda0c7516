// How long each phase of a run took, for --time-phases. A zeroed Timing is empty.
#ifndef DAGFOLD_SUPPORT_TIMING_H
#define DAGFOLD_SUPPORT_TIMING_H

#include "support/containers/vec.h"

#include <stdio.h>

typedef struct Phase {
  const char *name;
  double started;
} Phase;

typedef VEC(Phase) Timing;

// Ends the current phase and starts the named one.
void timing_begin(Timing *timing, const char *name);
void timing_report(const Timing *timing, FILE *stream);

#endif
