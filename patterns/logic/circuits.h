// The operations of formulas, on words that have a decision diagram for each bit.
#ifndef DAGFOLD_PATTERNS_LOGIC_CIRCUITS_H
#define DAGFOLD_PATTERNS_LOGIC_CIRCUITS_H

#include "patterns/code/formula.h"
#include "patterns/logic/bdd.h"

enum { WORD_BITS = 64 };

typedef struct BitVector {
  Bdd bits[WORD_BITS]; // the lowest first
} BitVector;

BitVector bit_vector_of(uint64_t value);
// For any operation but a constant and an input. The operands that it does not take are null.
BitVector apply_circuit(Bdds *bdds, FormulaOp op, const BitVector *a, const BitVector *b,
                        const BitVector *c);

#endif
