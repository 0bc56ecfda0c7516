// Counts of what the test has met, so that it cannot pass by meeting nothing.
#ifndef DAGFOLD_TEST_KIT_MEANING_CENSUS_H
#define DAGFOLD_TEST_KIT_MEANING_CENSUS_H

#include "machine.h"

typedef enum Sight {
  GRAPH,
  REFUSAL,
  MERGE,
  REMOVAL,
  RECOMPUTATION,
  FLAGS_OVERLAP,
  FLAGS_CROSS_BLOCKS,
  FLAGS_KEPT_LIVE,
  VOLATILE_ACCESS,
  ATOMIC_ACCESS,
  CHANGED_ACCESS,
  BINARY_ATOMIC,
  SIDE_EXIT,
  PHI_IN_LOOP,
  SIGHT_COUNT
} Sight;

typedef struct Census {
  uint64_t sights[SIGHT_COUNT];
  uint64_t statements[OP_COUNT][2]; // that were run; the second are glued
  uint64_t *instructions;           // that were run after scheduling, by number
} Census;

void show_census(const Census *census, const Machine *machine);
// Whether everything was seen, and few graphs were refused. If not, says so.
bool check_census(const Census *census, const Machine *machine);

#endif
