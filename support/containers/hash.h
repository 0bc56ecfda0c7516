// The hash functions.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_HASH_H
#define DAGFOLD_SUPPORT_CONTAINERS_HASH_H

#include "support/containers/hash_index.h"

#include <stddef.h>

// The analyser would otherwise spend its time inside xxHash.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

static inline uint32_t hash_bytes(const void *bytes, size_t size) {
  return (uint32_t)XXH3_64bits(bytes, size);
}

// For a few words, where hash_bytes does not pay.
static inline uint32_t hash_words(const uint32_t *words, uint32_t count) {
  uint64_t hash = count;
  for (uint32_t i = 0; i < count; i++)
    hash = (hash + words[i]) * HASH_MULTIPLIER;
  return (uint32_t)(hash >> 32);
}

// Multiplies by 2^32 over the golden ratio, so the high bits of the result are the good ones.
static inline uint32_t hash_word(uint32_t word) { return word * 0x9e3779b9U; }

#endif
