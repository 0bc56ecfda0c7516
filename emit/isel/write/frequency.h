// Guesses at how often programs have a node of some form.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_FREQUENCY_H
#define DAGFOLD_EMIT_ISEL_WRITE_FREQUENCY_H

#include "emit/isel/compile/constraints.h"

typedef struct Odds {
  Matcher *matcher;
  float *opcodes; // the share that each has of all nodes
  uint32_t load;
  TypeId word;
  IntMap basic; // the conditions of the features that plain programs cannot do without
  Demands demands;
} Odds;

void odds_start(Odds *odds, Matcher *matcher);
void odds_free(Odds *odds);

// The chance of this answer. An opcode at the empty path is that of the root.
double answer_odds(const Odds *odds, Question question, uint32_t key);
// That a pattern's features hold.
double feature_odds(const Odds *odds, const Pattern *pattern);
// That a node meets a pattern's demands, given that it has met those among the `asked` questions.
double demand_odds(Odds *odds, const Pattern *pattern, const WordVec *asked);

#endif
