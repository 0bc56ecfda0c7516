// Estimates of how often programs have a node of some form.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_FREQUENCY_H
#define DAGFOLD_EMIT_ISEL_WRITE_FREQUENCY_H

#include "emit/isel/compile/constraints.h"

typedef struct Frequencies {
  Matcher *matcher;
  float *opcodes; // the share that each has of all nodes
  uint32_t load;
  TypeId word;
  IntMap basic; // the conditions of the features that plain programs cannot do without
  MatchConstraints constraints;
} Frequencies;

void frequencies_start(Frequencies *frequencies, Matcher *matcher);
void frequencies_free(Frequencies *frequencies);

// The chance that the test finds this key. An opcode at the empty path is that of the root.
double key_frequency(const Frequencies *frequencies, Test test, uint32_t key);
// That a pattern's features hold.
double feature_frequency(const Frequencies *frequencies, const Pattern *pattern);
// That a node meets a pattern's constraints, given that it has met those among the `tested` tests.
double match_frequency(Frequencies *frequencies, const Pattern *pattern, const WordVec *tested);

#endif
