// Times two ways through one file of machine code, in turns.
#ifndef DAGFOLD_TEST_BENCH_DECODING_RACE_H
#define DAGFOLD_TEST_BENCH_DECODING_RACE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_CODE = 1 << 26 };

typedef struct Tally {
  size_t all, valid; // instructions
} Tally;

typedef Tally Runner(void *context, uint8_t *code, size_t size);

// The runners make no system call, so their time is the user's.
static double nanoseconds(Runner *run, void *context, uint8_t *code, size_t size, Tally *tally) {
  const clock_t start = clock();
  *tally = run(context, code, size);
  return (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (double)tally->all;
}

// Reads the code from the standard input. For each runner, prints its least time for an
// instruction, how many it saw, and how many of those it knew.
static int race(Runner *ours, Runner *theirs, void *context, long rounds) {
  uint8_t *const code = malloc(MOST_CODE);
  const size_t size = code ? fread(code, 1, MOST_CODE, stdin) : 0;
  double best[2] = {0};
  Tally tallies[2] = {{0}};
  for (long turn = 0; size && turn < 2 * rounds; turn++) {
    const long side = turn % 2;
    const double time = nanoseconds(side ? theirs : ours, context, code, size, &tallies[side]);
    best[side] = turn < 2 || time < best[side] ? time : best[side];
  }
  for (unsigned side = 0; side < 2; side++)
    printf("%f %zu %zu\n", best[side], tallies[side].all, tallies[side].valid);
  free(code);
  return !size || size == MOST_CODE;
}

#endif
