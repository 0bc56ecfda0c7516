// Estimates of how often programs have a node of some form.
#ifndef DAGFOLD_EMIT_ISEL_PROFILE_FREQUENCY_H
#define DAGFOLD_EMIT_ISEL_PROFILE_FREQUENCY_H

#include "emit/isel/compile/constraints.h"

typedef struct Frequencies {
  Matcher *matcher;
  float *opcodes; // the share that each has of all nodes
  uint32_t load;
  TypeId word;
  // The conditions of the features that plain programs cannot do without, each with a type that
  // needs it; and of those that the patterns in a profile have.
  IntMap basic, seen;
  const Pattern *sample; // if not null, the estimates are for the nodes that it is chosen for
  MatchConstraints known, constraints; // of the sample, and of the pattern at hand
} Frequencies;

// `profile` is null, or has the share of each pattern.
void frequencies_start(Frequencies *frequencies, Matcher *matcher, const double *profile);
void frequencies_free(Frequencies *frequencies);
void frequencies_take_sample(Frequencies *frequencies, const Pattern *sample);

// The chance that the test finds this key. An opcode at the empty path is that of the root.
double key_frequency(const Frequencies *frequencies, Test test, uint32_t key);
// That a pattern's features hold.
double feature_frequency(const Frequencies *frequencies, const Pattern *pattern);
// That a node meets a pattern's constraints, given that it has met those among the `tested` tests.
double match_frequency(Frequencies *frequencies, const Pattern *pattern, const WordVec *tested);

#endif
