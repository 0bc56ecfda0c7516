// Holds the decider against evaluation: on every value of narrow inputs, and on edge values of wide
// ones.
#include "patterns/logic/decide.h"
#include "test/unit.h"

typedef struct Bench {
  FormulaPool pool;
  Decider decider;
  uint64_t seed;
  const Formula *x, *y, *flag;
  int64_t x_value, y_value, flag_value;
} Bench;

static const int64_t edges[] = {0,
                                1,
                                2,
                                3,
                                7,
                                31,
                                63,
                                64,
                                65,
                                -1,
                                -2,
                                -5,
                                INT64_MIN,
                                INT64_MAX,
                                INT32_MIN,
                                UINT32_MAX,
                                0x123456789abcdef};

static Bench new_bench(void) {
  Bench bench = {.seed = 1};
  const Formula *const node = formula_make(&bench.pool, FORMULA_SUBJECT, NULL, NULL, NULL);
  const Formula *const other =
      formula_pair(&bench.pool, FORMULA_OPERAND, node, formula_word(&bench.pool, 0));
  bench.x = formula_make(&bench.pool, FORMULA_NUMBER, node, NULL, NULL);
  bench.y = formula_make(&bench.pool, FORMULA_NUMBER, other, NULL, NULL);
  bench.flag = formula_leaf(&bench.pool, FORMULA_FEATURE, SORT_TRUTH, 0);
  return bench;
}

static void bench_free(Bench *bench) {
  decider_free(&bench->decider);
  formula_pool_free(&bench->pool);
}

static unsigned pick(Bench *bench, size_t count) {
  bench->seed = bench->seed * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)((bench->seed >> 33) % count);
}

static const Formula *with(Bench *bench, FormulaOp op, const Formula *first, int64_t second) {
  return formula_pair(&bench->pool, op, first, formula_word(&bench->pool, second));
}

static const Formula *random_truth(Bench *bench, unsigned depth);

// It reads three bits of x, with a sign, and two of y.
static const Formula *random_word(Bench *bench, unsigned depth) {
  if (!depth)
    switch (pick(bench, 3)) {
    case 0:
      return with(bench, FORMULA_EXTEND, bench->x, 3);
    case 1:
      return with(bench, FORMULA_AND, bench->y, 3);
    default:
      return formula_word(&bench->pool, edges[pick(bench, COUNT_OF(edges))]);
    }
  const FormulaOp op = FORMULA_BELOW + pick(bench, FIRST_FORMULA_INPUT - FORMULA_BELOW);
  const Formula *const first = random_word(bench, depth - 1);
  const Formula *const second = random_word(bench, pick(bench, depth));
  if (op == FORMULA_BELOW)
    return formula_make(&bench->pool, FORMULA_CHOICE, random_truth(bench, 0), first, second);
  return formula_pair(&bench->pool, op, first, formula_ops[op].operand_count == 2 ? second : NULL);
}

static const Formula *random_truth(Bench *bench, unsigned depth) {
  if (!depth)
    return bench->flag;
  const FormulaOp op = FORMULA_NOT + pick(bench, FORMULA_BELOW);
  if (op == FORMULA_NOT || op == FORMULA_CHOICE)
    return formula_not(&bench->pool, random_truth(bench, depth - 1));
  const Formula *(*const part)(Bench *, unsigned) =
      op < FORMULA_CHOICE ? random_truth : random_word;
  const Formula *const first = part(bench, depth - 1);
  return formula_pair(&bench->pool, op, first, part(bench, depth - 1));
}

static const Formula *answer(void *context, FormulaPool *pool, const Formula *input) {
  const Bench *const bench = context;
  return input == bench->x      ? formula_word(pool, bench->x_value)
         : input == bench->y    ? formula_word(pool, bench->y_value)
         : input == bench->flag ? formula_truth(pool, bench->flag_value)
                                : NULL;
}

static int64_t evaluate(Bench *bench, const Formula *formula, Oracle *oracle, void *context) {
  const Formula *const result = formula_substitute(&bench->pool, formula, oracle, context);
  assert_true(formula_is_known(result));
  return result->value;
}

static bool holds_somewhere(Bench *bench, const Formula *truth) {
  for (int64_t bits = 0; bits < 64; bits++) {
    bench->x_value = bits & 7;
    bench->y_value = bits >> 3 & 3;
    bench->flag_value = bits >> 5;
    if (evaluate(bench, truth, answer, bench))
      return true;
  }
  return false;
}

static int64_t example_of(Bench *bench, const Formula *formula) {
  return evaluate(bench, formula, answer_from_example, &bench->decider);
}

TEST(agrees_with_brute_force) {
  Bench bench = new_bench();
  unsigned counts[TOO_HARD + 1] = {0};
  for (unsigned round = 0; round < 1500; round++) {
    const Formula *const truth = random_truth(&bench, 3 + round % 2);
    const Verdict verdict = find_example(&bench.decider, truth);
    assert_int_equal(verdict, holds_somewhere(&bench, truth) ? CAN_HOLD : NEVER_HOLDS);
    assert_true(verdict == NEVER_HOLDS || example_of(&bench, truth));
    counts[verdict] += !formula_is_known(truth);
  }
  assert_true(counts[NEVER_HOLDS] > 50 && counts[CAN_HOLD] > 50);
  bench_free(&bench);
}

// The flag hides the constants from the simplifier.
static const Formula *hidden(Bench *bench, int64_t value) {
  return formula_make(&bench->pool, FORMULA_CHOICE, bench->flag, formula_word(&bench->pool, value),
                      formula_word(&bench->pool, ~value));
}

TEST(circuits_compute_each_operation) {
  Bench bench = new_bench();
  bench.flag_value = true;
  for (FormulaOp op = FORMULA_EQUAL; op < FIRST_FORMULA_INPUT; op++)
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++) {
      const Formula *const first = hidden(&bench, edges[i / COUNT_OF(edges)]);
      const Formula *const second = hidden(&bench, edges[i % COUNT_OF(edges)]);
      const Formula *const word =
          formula_pair(&bench.pool, op, first, formula_ops[op].operand_count == 2 ? second : NULL);
      const Formula *const differs = formula_not(
          &bench.pool, with(&bench, FORMULA_EQUAL, word, evaluate(&bench, word, answer, &bench)));
      assert_int_equal(
          decide(&bench.decider, formula_pair(&bench.pool, FORMULA_BOTH, bench.flag, differs)),
          NEVER_HOLDS);
    }
  bench_free(&bench);
}

TEST(finds_the_least_example_in_a_whole_word) {
  Bench bench = new_bench();
  const Formula *const is_large =
      formula_not(&bench.pool, with(&bench, FORMULA_LESS, bench.x, 100));
  const Formula *const leaves_3 =
      with(&bench, FORMULA_EQUAL, with(&bench, FORMULA_REMAINDER, bench.x, 8), 3);
  assert_int_equal(
      find_example(&bench.decider, formula_pair(&bench.pool, FORMULA_BOTH, is_large, leaves_3)),
      CAN_HOLD);
  assert_int_equal(example_of(&bench, bench.x), 107);
  assert_int_equal(example_of(&bench, bench.y), 0);
  bench_free(&bench);
}

TEST(gives_up_on_factoring_and_goes_on) {
  Bench bench = new_bench();
  const Formula *const product = formula_pair(&bench.pool, FORMULA_MULTIPLY, bench.x, bench.y);
  assert_int_equal(decide(&bench.decider, with(&bench, FORMULA_EQUAL, product, 91)), TOO_HARD);
  const Formula *const twice = formula_pair(&bench.pool, FORMULA_ADD, bench.x, bench.x);
  assert_int_equal(decide(&bench.decider, with(&bench, FORMULA_EQUAL, twice, 91)), NEVER_HOLDS);
  assert_int_equal(decide(&bench.decider, with(&bench, FORMULA_EQUAL, twice, 92)), CAN_HOLD);
  bench_free(&bench);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_brute_force),
      cmocka_unit_test(circuits_compute_each_operation),
      cmocka_unit_test(finds_the_least_example_in_a_whole_word),
      cmocka_unit_test(gives_up_on_factoring_and_goes_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
