// The hash functions.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_HASH_H
#define DAGFOLD_SUPPORT_CONTAINERS_HASH_H

#include <stddef.h>
#include <stdint.h>

// The analyser would otherwise spend its time inside xxHash.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

static inline uint32_t hash_bytes(const void *bytes, size_t size) {
  return (uint32_t)XXH3_64bits(bytes, size);
}

// Multiplies by 2^32 over the golden ratio, so the high bits of the result are the good ones.
static inline uint32_t hash_word(uint32_t word) { return word * 0x9e3779b9U; }

#endif
