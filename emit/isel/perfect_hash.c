// Searches for a multiplier, in tables of growing size.
#include "emit/isel/perfect_hash.h"

#include "runtime/engine/format.h"

#include <stdbool.h>

enum { KEY_SPACE = DF_KEY_MASK + 1, TRIES_PER_SIZE = 200 };

static bool is_perfect(HashFinder *finder, const uint32_t *keys, uint32_t count, PerfectHash hash) {
  const uint32_t stamp = ++finder->stamp;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t *const slot = &finder->stamps.items[df_slot_of(keys[i], hash.multiplier, hash.slots)];
    if (*slot == stamp)
      return false;
    *slot = stamp;
  }
  return true;
}

// The first multiplier for a size sends neighbouring keys to neighbouring slots. So it suits any
// keys whose range the table spans, and the search ends by KEY_SPACE slots.
static PerfectHash search(HashFinder *finder, const uint32_t *keys, uint32_t count) {
  for (uint32_t wanted = count;; wanted += 1 + wanted / 8) {
    const uint32_t slots = wanted < KEY_SPACE ? wanted : KEY_SPACE;
    if (finder->stamps.count < slots)
      words_append_zeros(&finder->stamps, slots - finder->stamps.count);
    PerfectHash hash = {(KEY_SPACE + slots - 1) / slots & DF_KEY_MASK, slots};
    for (unsigned tries = 0; tries < TRIES_PER_SIZE; tries++) {
      if (is_perfect(finder, keys, count, hash))
        return hash;
      hash.multiplier = (hash.multiplier + 40503) & DF_KEY_MASK; // the golden part of KEY_SPACE
    }
  }
}

PerfectHash find_perfect_hash(HashFinder *finder, const uint32_t *keys, uint32_t count) {
  if (!finder->key_lists.words.count)
    word_pool_start(&finder->key_lists, 1);
  const uint64_t list = key_pair(word_pool_add(&finder->key_lists, keys, count), count);
  const uint32_t known = int_map_get(&finder->answers, list);
  if (known)
    return (PerfectHash){known >> 16, (known & DF_KEY_MASK) + 1};
  const PerfectHash hash = search(finder, keys, count);
  if (hash.slots > 1)
    int_map_put(&finder->answers, list, hash.multiplier << 16 | (hash.slots - 1));
  return hash;
}

void hash_finder_free(HashFinder *finder) {
  word_pool_free(&finder->key_lists);
  int_map_free(&finder->answers);
  VEC_FREE(&finder->stamps);
}
