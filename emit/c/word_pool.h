// Runs of words laid end to end, each run stored once.
#ifndef DAGFOLD_EMIT_C_WORD_POOL_H
#define DAGFOLD_EMIT_C_WORD_POOL_H

#include "support/containers/hash_index.h"
#include "support/containers/vec.h"

typedef VEC(uint32_t) WordVec;

typedef struct WordPool {
  WordVec words;
  WordVec starts; // the offsets of the runs
  HashIndex index;
} WordPool;

// Starts a zeroed pool with so many zeros, so that no run has the offset 0.
void word_pool_start(WordPool *pool, uint32_t zeros);
// The offset of the run.
uint32_t word_pool_add(WordPool *pool, const uint32_t *run, uint32_t count);
// Adds the words of a stack from `start` on, and pops them.
uint32_t word_pool_take(WordPool *pool, WordVec *stack, uint32_t start);
// For a pool of structs of one type, whose members are all uint32_t. Returns the first one's index.
#define WORD_POOL_ADD_ROWS(pool, rows, count)                                                      \
  (word_pool_add(pool, (const uint32_t *)(rows), (count)*ROW_WORDS(*(rows))) / ROW_WORDS(*(rows)))
#define ROW_WORDS(row) ((uint32_t)sizeof(row) / (uint32_t)sizeof(uint32_t))
void word_pool_free(WordPool *pool);

void words_append(WordVec *words, const uint32_t *run, uint32_t count);
void words_append_zeros(WordVec *words, uint32_t count);

#endif
