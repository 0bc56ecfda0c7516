// Pairs the items of two lists in rounds, each with a key of its own for the items that are left.
#ifndef DAGFOLD_EMIT_DIFF_PAIRING_H
#define DAGFOLD_EMIT_DIFF_PAIRING_H

#include "support/containers/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum TreeSide { OLDER, NEWER, SIDE_COUNT } TreeSide;

static inline TreeSide other_side(TreeSide side) { return side == OLDER ? NEWER : OLDER; }

typedef struct Pairing {
  uint32_t counts[SIDE_COUNT];
  uint32_t *partners[SIDE_COUNT]; // by index: one in the other list plus one, or 0
  uint32_t pair_count;
} Pairing;

// 0 keeps the item out of the round. Items are asked in order, the older list first.
typedef uint64_t PairingKey(void *context, TreeSide side, uint32_t index);

typedef enum Balance {
  ANY_COUNTS,
  EQUAL_COUNTS, // a key pairs nothing unless both lists have it equally often
} Balance;

Pairing pairing_start(uint32_t older_count, uint32_t newer_count, Arena *arena);
// Pairs items of equal key, in order.
void pair_by_key(Pairing *pairing, Balance balance, PairingKey *key, void *context);

#endif
