// Whether a formula can be true, and on which inputs. Inputs that are different formulas are taken
// to be independent, so "never" is certain, while an example may be one that no graph gives.
#ifndef DAGFOLD_PATTERNS_LOGIC_DECIDE_H
#define DAGFOLD_PATTERNS_LOGIC_DECIDE_H

#include "patterns/logic/circuits.h"
#include "support/containers/int_map.h"

typedef enum Verdict {
  NEVER_HOLDS,
  CAN_HOLD,
  TOO_HARD, // the work went past its budget
} Verdict;

// Start it zeroed. It remembers its work, so all its formulas must be of one pool.
typedef struct Decider {
  Bdds bdds;
  VEC(const BitVector *) words;
  IntMap word_numbers; // by a formula's index: an index into `words`, from 1
  IntMap too_hard;     // by a formula's index
  uint32_t input_count;
  uint32_t failure_count; // of questions that used up a budget
  uint32_t full_budget;   // of the question in hand
  IntMap example;         // the variables that are 1 in it
  Arena arena;
} Decider;

Verdict decide(Decider *decider, const Formula *truth);
// Like decide, and if the truth can hold, chooses inputs on which it does. No input of the
// example could be lowered alone, as a number without a sign.
Verdict find_example(Decider *decider, const Formula *truth);
// An Oracle whose context is a Decider. It answers from the example just found, with 0 for an input
// that has no part in it, and leaves nodes open. Substitute into the formulas' own pool.
const Formula *answer_from_example(void *decider, FormulaPool *pool, const Formula *input);
void decider_free(Decider *decider);

#endif
