// Interns runs of words.
#include "emit/c/word_pool.h"

#include "support/containers/hash.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

void words_append(WordVec *words, const uint32_t *run, uint32_t count) {
  VEC_RESERVE(words, count);
  if (count)
    memcpy(words->items + words->count, run, count * sizeof *run);
  words->count += count;
}

void words_append_zeros(WordVec *words, uint32_t count) {
  VEC_RESERVE(words, count);
  memset(words->items + words->count, 0, count * sizeof *words->items);
  words->count += count;
}

void word_pool_start(WordPool *pool, uint32_t zeros) { words_append_zeros(&pool->words, zeros); }

// Runs are too short for memcmp to pay.
static bool holds_run(const WordVec *words, uint32_t at, const uint32_t *run, uint32_t count) {
  if (count > words->count - at)
    return false;
  const uint32_t *const stored = words->items + at;
  while (count && stored[count - 1] == run[count - 1])
    count--;
  return !count;
}

static uint32_t append_run(WordPool *pool, const HashProbe *probe, const uint32_t *run,
                           uint32_t count) {
  const uint32_t offset = pool->words.count;
  VEC_PUSH(&pool->starts, offset);
  words_append(&pool->words, run, count);
  hash_index_insert(&pool->index, probe, offset);
  return offset;
}

uint32_t word_pool_add(WordPool *pool, const uint32_t *run, uint32_t count) {
  assert(pool->words.count); // it has been started
  if (!count)
    return 0;
  HashProbe probe = hash_index_probe(&pool->index, hash_words(run, count));
  for (uint32_t at; (at = hash_index_next(&pool->index, &probe));)
    if (holds_run(&pool->words, at, run, count))
      return at;
  return append_run(pool, &probe, run, count);
}

uint32_t word_pool_take(WordPool *pool, WordVec *stack, uint32_t start) {
  assert(start <= stack->count);
  const uint32_t count = stack->count - start;
  stack->count = start;
  return count ? word_pool_add(pool, stack->items + start, count) : 0;
}

void word_pool_free(WordPool *pool) {
  VEC_FREE(&pool->words);
  VEC_FREE(&pool->starts);
  hash_index_free(&pool->index);
}
