#include "emit/diff/pairing.h"

#include "support/containers/int_map.h"
#include "support/containers/vec.h"

// The older items of one key are a list. Links are indexes plus one.
typedef struct Bucket {
  uint32_t first, last;
  int32_t surplus; // of older items over newer ones
} Bucket;

typedef struct Round {
  IntMap by_key;
  VEC(Bucket) buckets;
  uint32_t *next;      // by older item
  uint32_t *bucket_of; // by newer item, plus one
} Round;

Pairing pairing_start(uint32_t older_count, uint32_t newer_count, Arena *arena) {
  return (Pairing){
      {older_count, newer_count},
      {ARENA_ARRAY(arena, uint32_t, older_count), ARENA_ARRAY(arena, uint32_t, newer_count)}};
}

static void file_older(Round *round, uint64_t key, uint32_t index) {
  const uint32_t found = int_map_get(&round->by_key, key);
  if (!found) {
    VEC_PUSH(&round->buckets, (Bucket){index + 1, index + 1, 1});
    int_map_put(&round->by_key, key, round->buckets.count);
    return;
  }
  Bucket *const bucket = &round->buckets.items[found - 1];
  bucket->last = round->next[bucket->last - 1] = index + 1;
  bucket->surplus++;
}

static void file_newer(Round *round, uint64_t key, uint32_t index) {
  round->bucket_of[index] = int_map_get(&round->by_key, key);
  if (round->bucket_of[index])
    round->buckets.items[round->bucket_of[index] - 1].surplus--;
}

static void pair_within_buckets(Pairing *pairing, Balance balance, Round *round) {
  for (uint32_t i = 0; i < pairing->counts[NEWER]; i++) {
    if (!round->bucket_of[i])
      continue;
    Bucket *const bucket = &round->buckets.items[round->bucket_of[i] - 1];
    if (!bucket->first || (balance == EQUAL_COUNTS && bucket->surplus))
      continue;
    pairing->partners[NEWER][i] = bucket->first;
    pairing->partners[OLDER][bucket->first - 1] = i + 1;
    pairing->pair_count++;
    bucket->first = round->next[bucket->first - 1];
  }
}

void pair_by_key(Pairing *pairing, Balance balance, PairingKey *key, void *context) {
  if (pairing->pair_count == pairing->counts[OLDER] ||
      pairing->pair_count == pairing->counts[NEWER])
    return;
  Round round = {.next = memory_zeroed(pairing->counts[OLDER], sizeof(uint32_t)),
                 .bucket_of = memory_zeroed(pairing->counts[NEWER], sizeof(uint32_t))};
  VEC_RESERVE(&round.buckets, 1);
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < pairing->counts[side]; i++) {
      const uint64_t own = pairing->partners[side][i] ? 0 : key(context, side, i);
      if (own)
        (side == OLDER ? file_older : file_newer)(&round, own, i);
    }
  pair_within_buckets(pairing, balance, &round);
  int_map_free(&round.by_key);
  VEC_FREE(&round.buckets);
  free(round.next);
  free(round.bucket_of);
}
