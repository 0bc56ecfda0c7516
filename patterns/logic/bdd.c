// Every operation is an if-then-else, which splits on the first variable of its operands.
#include "patterns/logic/bdd.h"

#include "support/containers/hash.h"

enum { MEMO_COUNT = 1 << 14, DEEPEST_PATH = 2000 };

// A later result may take an earlier one's place.
typedef struct BddMemo {
  Bdd operands[3], result;
} BddMemo;

static Bdd make_node(Bdds *bdds, uint32_t variable, Bdd low, Bdd high) {
  if (low == high)
    return low;
  const uint32_t words[] = {variable, low, high};
  HashProbe probe = hash_index_probe(&bdds->index, hash_words(words, COUNT_OF(words)));
  for (Bdd known; (known = hash_index_next(&bdds->index, &probe));) {
    const BddNode *const node = &bdds->nodes.items[known];
    if (node->variable == variable && node->low == low && node->high == high)
      return known;
  }
  hash_index_insert(&bdds->index, &probe, bdds->nodes.count);
  VEC_PUSH(&bdds->nodes, (BddNode){variable, low, high});
  return bdds->nodes.count - 1;
}

Bdd bdd_variable(Bdds *bdds, uint32_t variable) {
  assert(variable < UINT32_MAX);
  if (!bdds->memos) {
    bdds->memos = memory_zeroed(MEMO_COUNT, sizeof *bdds->memos);
    VEC_PUSH(&bdds->nodes, (BddNode){UINT32_MAX, BDD_FALSE, BDD_FALSE});
    VEC_PUSH(&bdds->nodes, (BddNode){UINT32_MAX, BDD_TRUE, BDD_TRUE});
  }
  return make_node(bdds, variable, BDD_FALSE, BDD_TRUE);
}

static Bdd choose(Bdds *bdds, const Bdd operands[3], unsigned depth);

static Bdd split(Bdds *bdds, const Bdd operands[3], unsigned depth) {
  uint32_t first = UINT32_MAX;
  for (unsigned i = 0; i < 3; i++)
    if (first > bdds->nodes.items[operands[i]].variable)
      first = bdds->nodes.items[operands[i]].variable;
  Bdd lows[3], highs[3];
  for (unsigned i = 0; i < 3; i++) {
    const BddNode *const node = &bdds->nodes.items[operands[i]];
    lows[i] = node->variable == first ? node->low : operands[i];
    highs[i] = node->variable == first ? node->high : operands[i];
  }
  const Bdd low = choose(bdds, lows, depth + 1);
  return make_node(bdds, first, low, choose(bdds, highs, depth + 1));
}

static Bdd choose(Bdds *bdds, const Bdd operands[3], unsigned depth) {
  const Bdd test = operands[0], then = operands[1], otherwise = operands[2];
  if (test <= BDD_TRUE || then == otherwise)
    return test ? then : otherwise;
  if ((then == BDD_TRUE || then == test) && (otherwise == BDD_FALSE || otherwise == test))
    return test;
  BddMemo *const memo = &bdds->memos[hash_words(operands, 3) % MEMO_COUNT];
  if (!memcmp(memo->operands, operands, sizeof memo->operands))
    return memo->result;
  bdds->budget = bdds->budget && depth < DEEPEST_PATH ? bdds->budget - 1 : 0;
  const Bdd result = bdds->budget ? split(bdds, operands, depth) : BDD_FALSE;
  if (bdds->budget)
    *memo = (BddMemo){{test, then, otherwise}, result};
  return result;
}

Bdd bdd_choice(Bdds *bdds, Bdd test, Bdd then, Bdd otherwise) {
  return choose(bdds, (const Bdd[]){test, then, otherwise}, 0);
}

void bdds_free(Bdds *bdds) {
  VEC_FREE(&bdds->nodes);
  hash_index_free(&bdds->index);
  free(bdds->memos);
  *bdds = (Bdds){0};
}
