// What a selector tells a register allocator, and the tables of --fields.
#include "banks.h"
#include "test/unit.h"

static unsigned sub(unsigned reg, unsigned index) {
  return dagfold_sub_register(&banks_target, reg, index);
}

static bool overlap(unsigned one, unsigned other) {
  const bool found = dagfold_registers_overlap(&banks_target, one, other);
  assert_int_equal(found, dagfold_registers_overlap(&banks_target, other, one));
  return found;
}

static void check_sizes(unsigned class, unsigned mode, DagfoldClassSizes expected) {
  const DagfoldClassSizes sizes = dagfold_class_sizes(&banks_target, class, mode);
  assert_memory_equal(&sizes, &expected, sizeof sizes);
}

static void check_range(unsigned index, unsigned mode, DagfoldBitRange expected) {
  const DagfoldBitRange range = dagfold_sub_register_range(&banks_target, index, mode);
  assert_memory_equal(&range, &expected, sizeof range);
}

TEST(an_index_names_a_part_at_any_depth) {
  assert_int_equal(sub(BANKS_REG_R5, BANKS_SUBREG_hi), BANKS_REG_H5);
  assert_int_equal(sub(BANKS_REG_R7_R0, BANKS_SUBREG_word1), BANKS_REG_R0);
  assert_int_equal(sub(BANKS_REG_R3_R4, BANKS_SUBREG_hi), BANKS_REG_H3);
  assert_int_equal(sub(BANKS_REG_R3_R4, BANKS_SUBREG_word1_hi), BANKS_REG_H4);
  assert_int_equal(sub(BANKS_REG_R7_R0_R1_R2, BANKS_SUBREG_word1_hi), BANKS_REG_H0);
  assert_int_equal(sub(BANKS_REG_R3_R4, BANKS_SUBREG_word2), 0);
  assert_int_equal(sub(BANKS_REG_L0, BANKS_SUBREG_lo), 0);
  assert_int_equal(sub(BANKS_REG_R0, 0), 0);
  assert_int_equal(sub(0, BANKS_SUBREG_lo), 0);
}

TEST(a_tuple_has_the_smaller_tuples_that_exist) {
  const unsigned middles[] = {
      0, BANKS_REG_R2_R3, BANKS_REG_R3_R4, BANKS_REG_R4_R5, 0, 0, BANKS_REG_R7_R0, 0};
  const uint16_t *const quads = banks_target.classes[BANKS_CLASS_QuadClass].registers;
  for (unsigned i = 0; i < 8; i++) {
    assert_int_equal(sub(quads[i], BANKS_SUBREG_middle), middles[i]);
    assert_int_equal(dagfold_super_register(&banks_target, middles[i], BANKS_SUBREG_middle,
                                            BANKS_CLASS_QuadClass),
                     middles[i] ? quads[i] : 0);
  }
}

TEST(registers_overlap_through_parts_and_aliases) {
  assert_true(overlap(BANKS_REG_L1, BANKS_REG_R6_R7_R0_R1));
  assert_true(overlap(BANKS_REG_R2_R3, BANKS_REG_R3_R4));
  assert_true(overlap(BANKS_REG_Whole, BANKS_REG_B));
  assert_true(overlap(BANKS_REG_C, BANKS_REG_R7_R0));
  assert_false(overlap(BANKS_REG_C, BANKS_REG_L7));
  assert_false(overlap(BANKS_REG_C, BANKS_REG_A));
  assert_false(overlap(BANKS_REG_L0, BANKS_REG_H0));
  assert_false(overlap(BANKS_REG_R2_R3_R4_R5, BANKS_REG_R6_R7_R0_R1));
  for (unsigned reg = 1; reg < BANKS_REGS; reg++) {
    assert_true(overlap(reg, reg));
    assert_false(overlap(reg, 0));
    for (const uint16_t *range = dagfold_units(&banks_target, reg); *range; range += 2)
      assert_true(range[0] < range[1] && range[1] <= banks_target.unit_limit);
  }
}

TEST(sizes_go_by_the_mode) {
  bool features[BANKS_FEATURES] = {[BANKS_FEATURE_IsFast] = true};
  assert_int_equal(dagfold_size_mode(&banks_target, NULL), 0);
  assert_int_equal(dagfold_size_mode(&banks_target, features), 0);
  features[BANKS_FEATURE_IsWide] = true;
  const unsigned wide = dagfold_size_mode(&banks_target, features);
  assert_string_equal(banks_target.size_modes[wide].name, "Wide");
  check_sizes(BANKS_CLASS_GPR, wide, (DagfoldClassSizes){32, 32, 16});
  check_sizes(BANKS_CLASS_QuadClass, 0, (DagfoldClassSizes){128, 128, 32});
  check_sizes(BANKS_CLASS_Native, 0, (DagfoldClassSizes){32, 32, 32});
  check_sizes(BANKS_CLASS_Native, wide, (DagfoldClassSizes){64, 64, 32});
  check_sizes(BANKS_CLASS_Padded, 0, (DagfoldClassSizes){32, 32, 32});
  check_sizes(BANKS_CLASS_Padded, wide, (DagfoldClassSizes){40, 64, 128});
  check_range(BANKS_SUBREG_word1_hi, wide, (DagfoldBitRange){48, 16});
  check_range(BANKS_SUBREG_upper, 0, (DagfoldBitRange){-1, 32});
  check_range(BANKS_SUBREG_upper, wide, (DagfoldBitRange){64, 64});
  assert_int_equal(banks_target.classes[BANKS_CLASS_PairClass].copy_cost, 2);
  assert_int_equal(banks_target.classes[BANKS_CLASS_Padded].copy_cost, -1);
  assert_int_equal(dagfold_instruction(&banks_target, BANKS_INSN_ONE).size, 2);
  assert_int_equal(dagfold_instruction(&banks_target, BANKS_INSN_BARE).size, 0);
}

TEST(fields_have_typed_tables) {
  assert_int_equal(banks_Instruction_Flags[BANKS_INSN_ONE], 5);
  assert_int_equal(banks_Instruction_Flags[BANKS_INSN_TWO], UINT64_MAX);
  assert_int_equal(banks_Instruction_Flags[BANKS_INSN_BARE], 0);
  assert_int_equal(sizeof banks_Instruction_isCall, BANKS_INSNS * sizeof(bool));
  assert_true(banks_Instruction_isCall[BANKS_INSN_TWO]);
  assert_int_equal(banks_Instruction_Latency[BANKS_INSN_ONE], INT64_MIN);
  assert_string_equal(banks_Instruction_Pipe[BANKS_INSN_ONE], "alu");
  assert_null(banks_Instruction_Pipe[BANKS_INSN_TWO]);
  assert_int_equal(banks_Instruction_Twin[BANKS_INSN_ONE], 0);
  assert_int_equal(banks_Instruction_Twin[BANKS_INSN_TWO], BANKS_INSN_ONE);
  assert_int_equal(banks_Instruction_Lane[BANKS_INSN_TWO], BANKS_TYPE_i16);
  assert_string_equal(banks_RegisterClass_Bank[BANKS_CLASS_GPR], "a \"b\"?\?/");
}

TEST(fields_may_be_lists) {
  assert_string_equal(banks_Instruction_Notes[BANKS_INSN_ONE].items[1], "y");
  assert_int_equal(banks_Instruction_Defs[BANKS_INSN_ONE].count, 0);
  assert_int_equal(banks_Instruction_Defs[BANKS_INSN_TWO].count, 2);
  assert_int_equal(banks_Instruction_Defs[BANKS_INSN_TWO].items[1], BANKS_REG_A);
  assert_int_equal(banks_Register_Costs[BANKS_REG_R3_R4].items[0], 3);
  assert_int_equal(banks_Register_Costs[BANKS_REG_R3].items[1], -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_index_names_a_part_at_any_depth),
      cmocka_unit_test(a_tuple_has_the_smaller_tuples_that_exist),
      cmocka_unit_test(registers_overlap_through_parts_and_aliases),
      cmocka_unit_test(sizes_go_by_the_mode),
      cmocka_unit_test(fields_have_typed_tables),
      cmocka_unit_test(fields_may_be_lists),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
