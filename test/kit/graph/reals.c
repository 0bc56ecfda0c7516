// The bits that a selector sees of an `fpimm`.
#include "test.h"
#include <dagfold/graph_host.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Probe {
  DfgSession *session;
  DfgNode *leaf;
} Probe;

static Probe open_probe(unsigned type) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &test_target});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  return (Probe){session, dfg_leaf(block, TEST_OP_fpimm, type, dfg_literal(DFG_REAL, 0)).node};
}

static int64_t from_bits(Probe probe, int64_t bits) {
  assert_true(dfg_set_leaf(probe.session, probe.leaf, dfg_literal(DFG_REAL, bits)));
  return host_constant(probe.session, probe.leaf);
}

// `nudge` moves to a neighbouring double.
static int64_t from_real(Probe probe, double real, int nudge) {
  return from_bits(probe, (DfgLiteral){DFG_REAL, {.real = real}}.as.number + nudge);
}

// Counts up through every finite value of a 16-bit format, and tries the midpoint after each.
static void walk_format(unsigned type, int64_t per_binade, double least, int64_t infinity) {
  const Probe probe = open_probe(type);
  double value = 0, step = least;
  for (int64_t bits = 0; bits < infinity; bits++) {
    step *= bits > per_binade && bits % per_binade == 0 ? 2 : 1;
    assert_int_equal(from_real(probe, value, 0), bits);
    assert_int_equal(from_real(probe, -value, 0), bits - 0x8000);
    assert_int_equal(from_real(probe, value + step / 2, -1), bits);
    assert_int_equal(from_real(probe, value + step / 2, 0), bits + bits % 2);
    assert_int_equal(from_real(probe, value + step / 2, 1), bits + 1);
    value += step;
  }
  assert_int_equal(from_real(probe, 1e300, 0), infinity);
  assert_int_equal(from_real(probe, 1e-300, 0), 0);
  dfg_close(probe.session);
}

static void halves_round_to_nearest_even(void **state) {
  (void)state;
  walk_format(TEST_TYPE_f16, 1024, 0x1p-24, 0x7c00);
  walk_format(TEST_TYPE_bf16, 128, 0x1p-133, 0x7f80);
}

static void floats_round_as_the_processor_does(void **state) {
  (void)state;
  const Probe probe = open_probe(TEST_TYPE_f32);
  double real = 1e-48;
  while ((real *= 1.003) < 3e38) {
    const union {
      float real;
      int32_t bits;
    } single = {(float)-real};
    assert_int_equal(from_real(probe, -real, 0), (int64_t)single.bits);
  }
  dfg_close(probe.session);
}

static void a_nan_keeps_its_sign_and_the_top_of_its_payload(void **state) {
  (void)state;
  const Probe probe = open_probe(TEST_TYPE_f16);
  assert_int_equal(from_bits(probe, 0x7ff0000000000000), 0x7c00);
  assert_int_equal(from_bits(probe, 0x7ff4000000000000), 0x7d00);
  assert_int_equal(from_bits(probe, 0x7ff0000000000001), 0x7e00);
  assert_int_equal(from_bits(probe, -1), -1);
  dfg_close(probe.session);
}

static void a_wider_real_is_a_double(void **state) {
  (void)state;
  const Probe probe = open_probe(TEST_TYPE_f128);
  assert_int_equal(from_real(probe, 1.5, 0), 0x3ff8000000000000);
  assert_int_equal(from_real(probe, -0.0, 0), INT64_MIN);
  dfg_close(probe.session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(halves_round_to_nearest_even),
      cmocka_unit_test(floats_round_as_the_processor_does),
      cmocka_unit_test(a_nan_keeps_its_sign_and_the_top_of_its_payload),
      cmocka_unit_test(a_wider_real_is_a_double)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
