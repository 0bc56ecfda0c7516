// Random terms on bit vectors: their simplification, their partial values, and what z3 makes of
// them.
#include "patterns/smt/solver.h"
#include "test/unit.h"

enum { STEPS = 60, VARIABLES = 6 };

// A term, and the value that it has if nothing is simplified.
typedef struct Sample {
  const Bv *term;
  uint64_t value;
} Sample;

typedef struct Samples {
  BvPool pool;
  uint64_t state;
  uint32_t width;
  Sample all[VARIABLES + STEPS];
  uint32_t count;
} Samples;

static uint64_t next(Samples *samples) {
  samples->state = (samples->state ^ samples->state >> 29) * HASH_MULTIPLIER + 1;
  return samples->state ^ samples->state >> 32;
}

static uint64_t edgy(Samples *samples, uint32_t width) {
  const uint64_t edges[] = {0, 1, UINT64_MAX, bv_sign_bit(width), width, next(samples) % 70};
  const uint64_t pick = next(samples) % (2 * COUNT_OF(edges));
  return (pick < COUNT_OF(edges) ? edges[pick] : next(samples)) & bv_mask(width);
}

static Sample unsimplified(const Bv *term, BvOp op, uint64_t low, const Sample operands[3]) {
  const Bv plain = {op, .width = term->width, .value = low,
                    .operands = {operands[0].term, operands[1].term, operands[2].term}};
  const BvBits bits[] = {{operands[0].value}, {operands[1].value}, {operands[2].value}};
  return (Sample){term, bv_compute(&plain, bits).value};
}

static Sample pick(Samples *samples, uint32_t width) {
  if (next(samples) % 4 == 0) {
    const uint64_t value = edgy(samples, width);
    return (Sample){bv_constant(&samples->pool, width, value), value};
  }
  const uint64_t reach = next(samples) % 2 ? 3 : samples->count;
  const Sample old = samples->all[samples->count - 1 - next(samples) % reach];
  const bool is_signed = next(samples) % 2 && width > old.term->width;
  const Bv *const term = bv_resize(&samples->pool, old.term, width, is_signed);
  return is_signed ? unsimplified(term, BV_SIGN_EXTEND, 0, (Sample[3]){old})
                   : (Sample){term, old.value & bv_mask(width)};
}

static Sample combine(Samples *samples, bool has_floats) {
  BvPool *const pool = &samples->pool;
  const uint32_t width = next(samples) % 4 ? samples->width : 1 + (uint32_t)(next(samples) % 64);
  const BvOp op = (BvOp)(BV_NOT + next(samples) % (BV_OP_COUNT - BV_NOT));
  const Sample a = pick(samples, width), b = pick(samples, width);
  const uint32_t low = (uint32_t)(next(samples) % width);
  const bool is_float = op >= BV_FADD && op <= BV_FDIV;
  if (op == BV_EXTRACT)
    return unsimplified(
        bv_extract(pool, a.term, low, 1 + (uint32_t)(next(samples) % (width - low))), op, low,
        (Sample[3]){a});
  if (op == BV_CONCAT && width <= BV_WORD / 2)
    return unsimplified(bv_concat(pool, a.term, b.term), op, 0, (Sample[3]){a, b});
  if (op == BV_ITE) {
    const Sample truth = pick(samples, 1);
    return unsimplified(bv_ite(pool, truth.term, a.term, b.term), op, 0, (Sample[3]){truth, a, b});
  }
  if (op < BV_AND || (is_float && !(has_floats && (width == 32 || width == 64))))
    return unsimplified(bv_not(pool, a.term), BV_NOT, 0, (Sample[3]){a});
  return unsimplified(bv_pair(pool, op, a.term, b.term), op, 0, (Sample[3]){a, b});
}

// Every other variable has this picker.
static void make_samples(Samples *samples, uint64_t seed, BvPicker picker) {
  static const uint32_t widths[] = {1, 3, 8, 16, 32, 64};
  *samples = (Samples){.state = seed, .width = widths[seed % COUNT_OF(widths)]};
  for (; samples->count < VARIABLES; samples->count++) {
    const Bv *const variable =
        bv_variable(&samples->pool, samples->width, samples->count % 2 ? picker : BV_INPUT, NULL);
    samples->all[samples->count] = (Sample){variable, edgy(samples, samples->width)};
  }
  for (; samples->count < COUNT_OF(samples->all); samples->count++)
    samples->all[samples->count] = combine(samples, picker == BV_INPUT);
}

// Returns how many terms have come out known in part.
static unsigned check_values(uint64_t seed, BvPicker picker) {
  Samples samples;
  make_samples(&samples, seed, picker);
  BvBits *const values = ARENA_ARRAY(&samples.pool.arena, BvBits, samples.pool.terms.count);
  for (uint32_t i = 0; i < VARIABLES; i++)
    values[samples.all[i].term->index].value = samples.all[i].value;
  bv_evaluate(&samples.pool, values);
  unsigned partial = 0;
  for (uint32_t i = 0; i < samples.count; i++) {
    const Sample sample = samples.all[i];
    const BvBits bits = values[sample.term->index];
    assert_int_equal(bits.value, sample.value & ~bits.unknown);
    assert_true(picker != BV_INPUT || !bits.unknown);
    partial += bits.unknown && bits.unknown != bv_mask(sample.term->width);
  }
  bv_pool_free(&samples.pool);
  return partial;
}

TEST(simplifying_keeps_values) {
  for (uint64_t seed = 0; seed < 20000; seed++)
    check_values(seed, BV_INPUT);
}

TEST(known_bits_hold_whatever_is_unknown) {
  unsigned partial = 0;
  for (uint64_t seed = 0; seed < 20000; seed++)
    partial += check_values(seed, BV_ANY);
  assert_true(partial > 20000);
}

// Each query has a model if the values are right, and its opposite then has none.
TEST(the_solver_agrees_with_the_evaluator) {
  Session *const session = session_create(NULL, NULL);
  SmtSolver solver = {session, {(const char *[]){"z3", "-in", NULL}, 50000000}};
  for (uint64_t seed = 0; seed < 120; seed++) {
    Samples samples;
    make_samples(&samples, seed, BV_INPUT);
    BvPool *const pool = &samples.pool;
    const Bv *sides[] = {bv_truth(pool, true), bv_truth(pool, true)};
    for (uint32_t i = 0; i < samples.count; i++)
      sides[i >= VARIABLES] =
          bv_and(pool, sides[i >= VARIABLES],
                 bv_with(pool, BV_EQUAL, samples.all[i].term, samples.all[i].value));
    BvList inputs = {0};
    const uint32_t query =
        smt_ask(&solver, pool, bv_and(pool, sides[0], seed % 5 ? bv_not(pool, sides[1]) : sides[1]),
                &inputs, 0);
    assert_true(smt_solve(&solver));
    assert_int_equal(solver.queries.items[query].answer, seed % 5 ? SMT_UNSAT : SMT_SAT);
    for (uint32_t i = 0; seed % 5 == 0 && i < VARIABLES; i++)
      assert_int_equal(solver.queries.items[query].model[i], samples.all[i].value);
    VEC_FREE(&inputs);
    bv_pool_free(pool);
  }
  smt_free(&solver);
  session_destroy(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(simplifying_keeps_values),
                                     cmocka_unit_test(known_bits_hold_whatever_is_unknown),
                                     cmocka_unit_test(the_solver_agrees_with_the_evaluator)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
