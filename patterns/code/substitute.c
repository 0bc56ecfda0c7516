// Puts an oracle's answers in the place of a formula's inputs.
#include "patterns/code/formula.h"
#include "support/containers/int_map.h"

typedef struct Substitution {
  FormulaPool *pool;
  Oracle *oracle;
  void *context;
  IntMap results; // by index: that of the result, from 1
} Substitution;

static const Formula *substitute(Substitution *substitution, const Formula *formula);

static const Formula *rebuild(Substitution *substitution, const Formula *formula) {
  const FormulaOp op = formula->op;
  if (!formula_ops[op].operand_count && op != FORMULA_SUBJECT)
    return formula_leaf(substitution->pool, op, formula->sort, formula->value);
  const Formula *operands[3] = {NULL};
  for (unsigned i = 0; i < formula_ops[op].operand_count; i++) {
    operands[i] = substitute(substitution, formula->operands[i]);
    if (op == FORMULA_CHOICE && formula_is_known(operands[0]))
      return substitute(substitution, formula->operands[operands[0]->value ? 1 : 2]);
    if ((op == FORMULA_BOTH || op == FORMULA_EITHER) &&
        formula_is(operands[0], op == FORMULA_EITHER))
      return operands[0];
  }
  return formula_make(substitution->pool, op, operands[0], operands[1], operands[2]);
}

static const Formula *substitute(Substitution *substitution, const Formula *formula) {
  const uint32_t known = int_map_get(&substitution->results, formula->index);
  if (known)
    return substitution->pool->formulas.items[known - 1];
  const Formula *result = rebuild(substitution, formula);
  if (formula->op >= FIRST_FORMULA_INPUT) {
    const Formula *const answer =
        substitution->oracle(substitution->context, substitution->pool, result);
    assert(!answer || answer->sort == result->sort ||
           (answer->sort == SORT_TRUTH && result->sort == SORT_WORD));
    result = answer ? answer : result;
  }
  int_map_put(&substitution->results, formula->index, result->index + 1);
  return result;
}

const Formula *formula_substitute(FormulaPool *pool, const Formula *formula, Oracle *oracle,
                                  void *context) {
  Substitution substitution = {pool, oracle, context};
  const Formula *const result = substitute(&substitution, formula);
  int_map_free(&substitution.results);
  return result;
}
