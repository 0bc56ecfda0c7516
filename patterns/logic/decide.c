// Turns a formula into a decision diagram for each of its bits. The variables go by bit, from the
// highest, and then by input: sums and comparisons of words stay small in that order.
#include "patterns/logic/decide.h"

#include "runtime/engine/code/arithmetic.h"

enum {
  // Each failure but the first few halves the budget, so that many hard questions cannot take long.
  MOST_STEPS = 1 << 20,
  FREE_FAILURES = 4,
  MOST_HALVINGS = 7,
  MOST_NODES_KEPT = 1 << 20,
  DEEPEST_QUESTION = 2000,
  INPUT_BITS = 24,
};

// Truths come before all words.
static BitVector new_input(Decider *decider, const Formula *input) {
  BitVector word = bit_vector_of(0);
  const uint32_t number = decider->input_count++;
  assert(number >> INPUT_BITS == 0); // each has a node, and those are limited
  for (uint32_t i = 0; i < input->width; i++) {
    const uint32_t level = input->sort == SORT_TRUTH ? 0 : WORD_BITS - i;
    word.bits[i] = bdd_variable(&decider->bdds, level << INPUT_BITS | number);
  }
  return word;
}

static const BitVector *known_word(const Decider *decider, const Formula *formula) {
  const uint32_t number = int_map_get(&decider->word_numbers, formula->index);
  return number ? decider->words.items[number - 1] : NULL;
}

// Returns null past the budget.
static const BitVector *make_word(Decider *decider, const Formula *formula,
                                  const BitVector *const operands[3]) {
  const BitVector word =
      formula_is_known(formula) ? bit_vector_of((uint64_t)formula->value)
      : formula->op >= FIRST_FORMULA_INPUT
          ? new_input(decider, formula)
          : apply_circuit(&decider->bdds, formula->op, operands[0], operands[1], operands[2]);
  if (!decider->bdds.budget)
    return NULL;
  VEC_PUSH(&decider->words, ARENA_COPY(&decider->arena, &word, 1));
  int_map_put(&decider->word_numbers, formula->index, decider->words.count);
  return VEC_LAST(&decider->words);
}

// A part that takes most of a budget alone is not tried again.
static const BitVector *word_of(Decider *decider, const Formula *formula) {
  const BitVector *word = known_word(decider, formula);
  if (word || int_map_get(&decider->too_hard, formula->index))
    return word;
  const BitVector *operands[3] = {NULL};
  if (formula->op < FIRST_FORMULA_INPUT)
    for (unsigned i = 0; i < formula_ops[formula->op].operand_count; i++)
      if (!(operands[i] = word_of(decider, formula->operands[i])))
        return NULL;
  const uint32_t budget = decider->bdds.budget;
  word = make_word(decider, formula, operands);
  if (!word && budget > decider->full_budget / 2)
    int_map_put(&decider->too_hard, formula->index, true);
  return word;
}

static void forget_diagrams(Decider *decider) {
  bdds_free(&decider->bdds);
  VEC_FREE(&decider->words);
  int_map_free(&decider->word_numbers);
  arena_free(&decider->arena);
  decider->input_count = 0;
}

static uint32_t budget_after(uint32_t failures) {
  const uint32_t halvings = failures > FREE_FAILURES ? failures - FREE_FAILURES : 0;
  return (uint32_t)MOST_STEPS >> (halvings < MOST_HALVINGS ? halvings : MOST_HALVINGS);
}

Verdict decide(Decider *decider, const Formula *truth) {
  assert(truth->sort == SORT_TRUTH);
  if (decider->bdds.nodes.count > MOST_NODES_KEPT)
    forget_diagrams(decider);
  decider->bdds.budget = decider->full_budget = budget_after(decider->failure_count);
  const BitVector *const word = truth->depth < DEEPEST_QUESTION ? word_of(decider, truth) : NULL;
  if (word)
    return word->bits[0] == BDD_FALSE ? NEVER_HOLDS : CAN_HOLD;
  decider->failure_count += !decider->bdds.budget;
  int_map_put(&decider->too_hard, truth->index, true);
  return TOO_HARD;
}

Verdict find_example(Decider *decider, const Formula *truth) {
  const Verdict verdict = decide(decider, truth);
  int_map_free(&decider->example);
  for (Bdd at = verdict == CAN_HOLD ? known_word(decider, truth)->bits[0] : BDD_FALSE;
       at > BDD_TRUE;) {
    const BddNode *const node = &decider->bdds.nodes.items[at];
    if (node->low == BDD_FALSE)
      int_map_put(&decider->example, node->variable, true);
    at = node->low == BDD_FALSE ? node->high : node->low;
  }
  return verdict;
}

const Formula *answer_from_example(void *decider, FormulaPool *pool, const Formula *input) {
  const Decider *const self = decider;
  const BitVector *const word = known_word(self, input);
  uint64_t value = 0;
  for (unsigned i = 0; word && i < input->width; i++)
    if (int_map_get(&self->example, self->bdds.nodes.items[word->bits[i]].variable))
      value |= UINT64_C(1) << i;
  return input->sort == SORT_NODE
             ? NULL
             : formula_leaf(pool, FORMULA_CONSTANT, input->sort, df_signed(value));
}

void decider_free(Decider *decider) {
  forget_diagrams(decider);
  int_map_free(&decider->too_hard);
  int_map_free(&decider->example);
}
