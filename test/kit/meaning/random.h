// Seeded random numbers, the same on every machine.
#ifndef DAGFOLD_TEST_KIT_MEANING_RANDOM_H
#define DAGFOLD_TEST_KIT_MEANING_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) ((unsigned)(sizeof(array) / sizeof *(array)))
#define PICK(random, array) ((array)[below(random, COUNT_OF(array))])

typedef struct Random {
  uint64_t state;
} Random;

// A hash of two words.
static inline uint64_t mix(uint64_t first, uint64_t second) {
  uint64_t word = (first + 1) * UINT64_C(0x9e3779b97f4a7c15);
  word = (word ^ word >> 29 ^ second) * UINT64_C(0xbf58476d1ce4e5b9);
  word = (word ^ word >> 32) * UINT64_C(0x94d049bb133111eb);
  return word ^ word >> 31;
}

static inline uint64_t random_word(Random *random) { return random->state = mix(random->state, 0); }

static inline unsigned below(Random *random, unsigned limit) {
  return (unsigned)((random_word(random) >> 32) * limit >> 32);
}

static inline bool chance(Random *random, unsigned percent) { return below(random, 100) < percent; }

#endif
