// The graph library on a selector that is pruned of MUL.
#include "test.h"
#include <dagfold/graph.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void wrong_flags_are_named_and_can_be_mended(void **state) {
  (void)state;
  bool features[TEST_FEATURES] = {[TEST_FEATURE_HasMul] = true};
  DfgSession *const session =
      dfg_open(&(DfgOptions){.target = &test_target, .selector.features = features});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  const DfgValue address = dfg_argument(block, TEST_TYPE_i32, 0);
  dfg_store(block, address, address, NULL);

  assert_false(dfg_select(session));
  assert_non_null(strstr(dfg_error(session), "the flag of 'HasMul' contradicts the machine"));
  assert_int_equal(block->last->kind, DFG_OPERATION);

  features[TEST_FEATURE_HasMul] = false;
  dfg_clear_error(session);
  assert_true(dfg_select(session));
  assert_int_equal(block->last->instruction, TEST_INSN_ST);
  dfg_close(session);
}

static void an_instruction_that_is_left_out_is_refused(void **state) {
  (void)state;
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &test_target});
  assert_non_null(dfg_create(session, &(DfgShape){.kind = DFG_INSTRUCTION, .code = TEST_INSN_ADD}));
  assert_null(dfg_create(session, &(DfgShape){.kind = DFG_INSTRUCTION, .code = TEST_INSN_MUL}));
  assert_non_null(strstr(dfg_error(session), "an instruction that the target lacks"));
  dfg_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(wrong_flags_are_named_and_can_be_mended),
                                     cmocka_unit_test(an_instruction_that_is_left_out_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
