// What the prelude offers, from a description to a selected graph.
#include "offers.h"
#include <dagfold/graph.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { I32 = OFFERS_TYPE_i32, VECTOR = OFFERS_TYPE_v4i32 };

typedef DfgValue Computation(DfgBlock *block, DfgValue argument, int64_t number);

static unsigned instruction_for(Computation *compute, int64_t number) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &offers_target});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  const DfgValue argument = dfg_argument(block, I32, 0);
  dfg_store(block, compute(block, argument, number), argument, NULL);
  assert_true(dfg_select(session));
  const unsigned instruction = block->last->operands[0].node->instruction;
  dfg_close(session);
  return instruction;
}

static DfgValue splat(DfgBlock *block, DfgValue argument, int64_t number) {
  (void)argument;
  return dfg_unary(block, OFFERS_OP_splat_vector, VECTOR, dfg_constant(block, I32, number));
}

static DfgValue flipped(DfgBlock *block, DfgValue argument, int64_t number) {
  const DfgValue vector = dfg_unary(block, OFFERS_OP_splat_vector, VECTOR, argument);
  return dfg_binary(block, OFFERS_OP_xor, splat(block, argument, number), vector);
}

static DfgValue difference(DfgBlock *block, DfgValue argument, int64_t number) {
  return dfg_binary(block, OFFERS_OP_sub, argument, dfg_constant(block, I32, number));
}

static void vectors_of_zeros_and_of_ones_are_known(void **state) {
  (void)state;
  assert_int_equal(instruction_for(splat, 0), OFFERS_INSN_ZERO);
  assert_int_equal(instruction_for(splat, 1), OFFERS_INSN_SPLAT);
  assert_int_equal(instruction_for(flipped, -1), OFFERS_INSN_NOT);
  assert_int_equal(instruction_for(flipped, 1), OFFERS_INSN_XOR);
}

static void implicit_adds_to_the_registers_written(void **state) {
  (void)state;
  assert_int_equal(instruction_for(difference, 1), OFFERS_INSN_SUB);
  const uint16_t written[] = {OFFERS_REG_Status, OFFERS_REG_Flags, 0};
  const DagfoldInstruction sub = dagfold_instruction(&offers_target, OFFERS_INSN_SUB);
  assert_memory_equal(sub.implicit_defs, written, sizeof written);
}

static void an_encoding_keeps_the_bits_that_are_set(void **state) {
  (void)state;
  assert_int_equal(offers_target.registers[OFFERS_REG_R0].encoding, 9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(vectors_of_zeros_and_of_ones_are_known),
      cmocka_unit_test(implicit_adds_to_the_registers_written),
      cmocka_unit_test(an_encoding_keeps_the_bits_that_are_set),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
