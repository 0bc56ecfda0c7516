// Reduced ordered binary decision diagrams. Equal functions are one number, so a function can hold
// exactly if it is not BDD_FALSE.
#ifndef DAGFOLD_PATTERNS_LOGIC_BDD_H
#define DAGFOLD_PATTERNS_LOGIC_BDD_H

#include "support/containers/symbols.h"

#include <stdbool.h>

typedef uint32_t Bdd;
enum { BDD_FALSE, BDD_TRUE };

// Variables with lower numbers are nearer to the root.
typedef struct BddNode {
  uint32_t variable;
  Bdd low, high;
} BddNode;

// Start it zeroed, and set the budget.
typedef struct Bdds {
  VEC(BddNode) nodes;
  HashIndex index;
  struct BddMemo *memos;
  // The steps that are left. Once it is 0, results mean nothing until it is set again.
  uint32_t budget;
} Bdds;

Bdd bdd_variable(Bdds *bdds, uint32_t variable);
Bdd bdd_choice(Bdds *bdds, Bdd test, Bdd then, Bdd otherwise);
// Leaves it as if zeroed.
void bdds_free(Bdds *bdds);

static inline Bdd bdd_not(Bdds *bdds, Bdd a) { return bdd_choice(bdds, a, BDD_FALSE, BDD_TRUE); }
static inline Bdd bdd_and(Bdds *bdds, Bdd a, Bdd b) { return bdd_choice(bdds, a, b, BDD_FALSE); }
static inline Bdd bdd_or(Bdds *bdds, Bdd a, Bdd b) { return bdd_choice(bdds, a, BDD_TRUE, b); }

static inline Bdd bdd_xor(Bdds *bdds, Bdd a, Bdd b) {
  return b == BDD_FALSE ? a : bdd_choice(bdds, a, bdd_not(bdds, b), b);
}

#endif
