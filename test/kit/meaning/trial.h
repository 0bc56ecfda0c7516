// One case of the test: a program, a pipeline of passes and a machine's features, all from a seed.
#ifndef DAGFOLD_TEST_KIT_MEANING_TRIAL_H
#define DAGFOLD_TEST_KIT_MEANING_TRIAL_H

#include "program.h"

typedef enum Pass { MERGE_IDENTICAL, REMOVE_DEAD, SELECT, SCHEDULE, PASS_COUNT } Pass;

enum { MOST_PASSES = 12 };

typedef struct Case {
  uint64_t seed;
  unsigned pass_count;
  Pass passes[MOST_PASSES];
  Program program;
} Case;

enum { RUNS = 2 }; // of each graph in each order

// What trials share.
typedef struct Judge {
  Machine machine;
  Census census;
  Trace wanted[2][RUNS]; // by whether they mind traps
  Trace got;
  bool is_verbose; // whether to show the program, and the graph after each pass
} Judge;

// Also sets the machine's features.
void make_case(Case *made, Judge *judge, uint64_t seed);
// Whether the library keeps the program's meaning, or refuses as it may. If not, `got` says why.
bool try_case(const Case *tried, Judge *judge);
// shrink.c: makes a case that fails simpler, for as long as it still fails.
void shrink_case(Case *failing, Judge *judge);

#endif
