// The passes, one at a time.
#include "fixture.h"
#include <stdlib.h>

// The entry block's assembly, after the two arguments.
static const char *code(Fixture *f) {
  const char *const marker = "argument 1\n";
  return strstr(written_by(f, dfg_print), marker) + strlen(marker);
}

static const char *selected(Fixture *f) {
  run(f, dfg_select);
  return code(f);
}

static DfgValue load(Fixture *f, DfgValue address) {
  return dfg_load(f->entry, I32, address, NULL);
}

static void merging_stops_at_effects_and_differences(void **state) {
  Fixture *const f = *state;
  for (unsigned i = 0; i < 2; i++) {
    apply(f, TEST_OP_sub, load(f, f->a), dfg_constant(f->entry, I32, 1));
    dfg_constant(f->entry, i ? I32 : TEST_TYPE_i64, 2);
  }
  dfg_load(f->entry, I32, f->a, &(DfgAccess){TEST_TYPE_i8, DAGFOLD_SIGN_EXTENSION});
  dfg_store(f->entry, f->a, f->b, NULL);
  dfg_store(f->entry, f->a, f->b, NULL);
  finish(f->entry, load(f, f->a));
  const size_t before = dfg_usage(f->session).nodes;
  run(f, dfg_merge_identical);
  assert_int_equal(dfg_usage(f->session).nodes, before - 3);
}

static void dead_reads_and_cycles_go_but_effects_stay(void **state) {
  Fixture *const f = *state;
  load(f, load(f, f->a));
  dfg_store(f->entry, f->a, f->b, NULL);
  load(f, f->b);
  dfg_load(f->entry, I32, f->b, &(DfgAccess){.is_volatile = true});
  DfgBlock *const loop = dfg_add_block(f->function, "loop");
  dfg_jump(f->entry, loop);
  const DfgValue phi = dfg_phi(loop, I32);
  dfg_add_incoming(phi, f->a, f->entry);
  dfg_add_incoming(phi, dfg_binary(loop, TEST_OP_add, phi, phi), loop);
  dfg_jump(loop, loop);
  run(f, dfg_remove_dead);
  assert_string_equal(selected(f), "\tst %0, [%1]\n\tld %4, [%1]\n.Lf.1:\n\tjmp .Lf.1\n");
}

static void a_detached_user_keeps_its_operand(void **state) {
  Fixture *const f = *state;
  const DfgValue sum = apply(f, TEST_OP_add, f->a, f->b);
  DfgNode *const user = apply(f, TEST_OP_sub, sum, sum).node;
  finish(f->entry, f->a);
  dfg_remove(user);
  run(f, dfg_remove_dead);
  assert_ptr_equal(f->entry->last->previous, sum.node);
}

static void a_folded_load_takes_its_followers_along(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = dfg_load(f->entry, I32, f->a, &(DfgAccess){.is_volatile = true});
  dfg_store(f->entry, f->b, f->a, NULL);
  finish(f->entry, apply(f, TEST_OP_add, f->b, loaded));
  assert_string_equal(selected(f), "\tadd %2, %1, [%0]\n\tst %1, [%0]\n\tret %2\n");
}

static void a_load_is_not_folded_past_what_the_user_needs(void **state) {
  Fixture *const f = *state;
  const DfgValue first = load(f, f->a);
  dfg_store(f->entry, f->b, f->a, NULL);
  const DfgValue later = apply(f, TEST_OP_sub, load(f, f->b), f->a);
  finish(f->entry, apply(f, TEST_OP_add, later, first));
  assert_string_equal(selected(f), "\tld %2, [%0]\n\tst %1, [%0]\n\tld %4, [%1]\n\tsub %5, %4, %0\n"
                                   "\tadd %6, %5, %2\n\tret %6\n");
}

// Each fold alone is sound. The first makes the second a cycle, through a node that lies earlier.
static void two_folds_do_not_cross(void **state) {
  Fixture *const f = *state;
  const DfgAccess ordered = {.is_volatile = true};
  const DfgValue first = dfg_load(f->entry, I32, f->a, &ordered);
  const DfgValue second = dfg_load(f->entry, I32, f->b, &ordered);
  const DfgValue third = dfg_load(f->entry, I32, f->a, &ordered);
  const DfgValue x = apply(f, TEST_OP_add, f->a, third);
  const DfgValue y = apply(f, TEST_OP_add, x, first);
  finish(f->entry, apply(f, TEST_OP_sub, y, apply(f, TEST_OP_add, f->b, second)));
  assert_string_equal(selected(f), "\tld %2, [%0]\n\tadd %3, %1, [%1]\n\tadd %4, %0, [%0]\n"
                                   "\tadd %5, %4, %2\n\tsub %6, %5, %3\n\tret %6\n");
}

static void a_dropped_operand_keeps_its_effect(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = dfg_load(f->entry, I32, f->a, &(DfgAccess){.is_volatile = true});
  const DfgValue zero = apply(f, TEST_OP_and, loaded, dfg_constant(f->entry, I32, 0));
  finish(f->entry, apply(f, TEST_OP_or, zero, zero));
  run(f, dfg_select);
  run(f, dfg_remove_dead);
  expect_within(written_by(f, dfg_print), "\tld %1, [%0]\n\tli %2, 0\n\tret %2\n");
}

static void constants_but_not_operations_fold_across_blocks(void **state) {
  Fixture *const f = *state;
  DfgBlock *const last = dfg_add_block(f->function, "last"), *const middle = dfg_add_block(
                                                                 f->function, "middle");
  dfg_jump(f->entry, middle);
  const DfgValue five = dfg_constant(middle, I32, 5), loaded = dfg_load(middle, I32, f->a, NULL);
  const DfgValue differs = dfg_compare(middle, TEST_COND_SETNE, I32, f->a, f->b);
  dfg_branch(middle, differs, last, last);
  finish(last, dfg_binary(last, TEST_OP_add, dfg_binary(last, TEST_OP_add, f->a, five), loaded));
  assert_string_equal(selected(f),
                      "\tjmp .Lf.2\n.Lf.1:\n\taddi %3, %0, 5\n\tadd %4, %3, %6\n\tret %4\n"
                      ".Lf.2:\n\tld %6, [%0]\n\tsub %7, %0, %1\n\tbnz %7, .Lf.1\n\tjmp .Lf.1\n");
}

static void instructions_carry_every_kind_of_operand(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_udivrem, 0, 2, 2, (const unsigned[]){I32, I32}};
  const DfgValue remainder =
      dfg_value(dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b}), 1);
  const DfgValue arguments[] = {
      apply(f, TEST_OP_shl, f->a, remainder),
      dfg_leaf(f->entry, TEST_OP_fpimm, TEST_TYPE_f32, (DfgLiteral){DFG_REAL, {.real = 1}})};
  dfg_call(f->entry, TEST_OP_call, I32, dfg_function_address(f->entry, I32, f->function), arguments,
           2);
  dfg_add_case(dfg_switch(f->entry, TEST_OP_switch, f->a, f->entry), -3, f->entry);
  run(f, dfg_select);
  expect_within(written_by(f, dfg_dump), "  %2:i32:i32 = DIVREM %0, %1\n"
                                         "  %3:i32 = SHL %0, $R1=%2.1\n"
                                         "  %4:f32 = FONE 1\n"
                                         "  %5:i32 = CALL @f, %3, %4\n"
                                         "  %6 = SWITCH %0, entry.0, -3, entry.0 after %5\n");
}

static void an_uncovered_node_is_reported_and_can_be_tried_again(void **state) {
  static const bool features[TEST_FEATURES] = {[TEST_FEATURE_HasMul] = true};
  Fixture *const f = *state;
  f->entry->scope = dfg_add_scope(f->session, NULL, "a.c", 3);
  finish(f->entry, apply(f, TEST_OP_mul, f->a, f->b));
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_NO_PATTERN,
               "covers the node: %2:i32 = mul %0, %1, in block entry.0 of f at a.c:3");
  f->function->features = features;
  assert_string_equal(selected(f), "\tmul %2, %0, %1\n\tret %2\n");
}

static void nodes_that_a_description_makes_are_selected_or_discarded(void **state) {
  Fixture *const f = *state;
  const DfgValue number = dfg_constant(f->entry, I32, 7);
  finish(f->entry, apply(f, TEST_OP_xor, f->a, number));
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_NO_PATTERN, "%3:i32 = xor %0, %2");
  assert_int_equal(dfg_usage(f->session).nodes, 5);
  dfg_set_leaf(f->session, number.node, dfg_literal(DFG_INTEGER, -1));
  assert_string_equal(selected(f), "\tli %2, 0\n\tsub %3, %2, %0\n\tret %3\n");
}

static void an_effect_is_not_given_to_a_pattern_without_a_chain(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_sub, DFG_CHAINED, 2, 1, (const unsigned[]){I32}};
  finish(f->entry, dfg_value(dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b}), 0));
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_NO_PATTERN, "that its pattern does not give");
  run(f, dfg_verify);
}

static void an_instruction_takes_the_node_that_has_room_for_it(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = dfg_load(f->entry, I32, f->a, NULL);
  const DfgValue sum = apply(f, TEST_OP_add, dfg_constant(f->entry, I32, 5), loaded);
  finish(f->entry, apply(f, TEST_OP_sub, sum, loaded));
  assert_string_equal(selected(f), "\tld %2, [%0]\n\taddi %3, %2, 5\n\tsub %4, %3, %2\n\tret %4\n");
  assert_int_equal(loaded.node->instruction, TEST_INSN_LD);
  assert_false(dfg_has_effect(loaded.node));
  assert_int_equal(sum.node->instruction, TEST_INSN_ADDI);
}

static void a_result_is_not_given_to_an_output_that_only_shares_its_number(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_udiv, 0, 2, 2, (const unsigned[]){I32, I32}};
  DfgNode *const node = dfg_create(f->session, &shape);
  dfg_connect(f->session, &node->operands[0], f->a);
  dfg_connect(f->session, &node->operands[1], f->b);
  dfg_insert(f->entry, NULL, node);
  finish(f->entry, dfg_value(node, 1));
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_NO_PATTERN, "that its pattern does not give");
}

static DfgNode *with_carry(Fixture *f, unsigned opcode, DfgNode *carry, DfgValue operand) {
  const DfgShape shape = {
      DFG_OPERATION,          opcode, DFG_GIVES_GLUE | (carry ? DFG_TAKES_GLUE : 0), 2, 1,
      (const unsigned[]){I32}};
  DfgNode *const node = dfg_add(f->entry, &shape, (const DfgValue[]){f->a, operand});
  if (carry)
    dfg_connect(f->session, dfg_glue(node), dfg_value(carry, DAGFOLD_GLUE));
  return node;
}

static void scheduling_brings_glued_nodes_together(void **state) {
  Fixture *const f = *state;
  DfgNode *const low = with_carry(f, TEST_OP_addc, NULL, f->b);
  DfgNode *const high = with_carry(f, TEST_OP_adde, low, apply(f, TEST_OP_sub, f->a, f->b));
  finish(f->entry, dfg_value(high, 0));
  run(f, dfg_select);
  run(f, dfg_schedule);
  assert_string_equal(code(f),
                      "\tsub %2, %0, %1\n\taddc %3, %0, %1\n\tadde %4, %0, %2\n\tret %4\n");
}

static void glue_that_cannot_hold_is_an_error(void **state) {
  Fixture *const f = *state;
  DfgNode *const low = with_carry(f, TEST_OP_addc, NULL, f->b);
  const DfgValue between = apply(f, TEST_OP_sub, dfg_value(low, 0), f->b);
  finish(f->entry, dfg_value(with_carry(f, TEST_OP_adde, low, between), 0));
  assert_false(dfg_schedule(f->session));
  expect_error(f, DFG_INVALID, "cycle");
  run(f, dfg_verify);
}

static void scheduling_starts_with_the_needier_operand(void **state) {
  Fixture *const f = *state;
  const DfgValue easy = dfg_constant(f->entry, I32, 1);
  const DfgValue left = dfg_constant(f->entry, I32, 2), right = dfg_constant(f->entry, I32, 3);
  dfg_store(f->entry, f->a, f->b, NULL);
  finish(f->entry, apply(f, TEST_OP_sub, easy, apply(f, TEST_OP_sub, left, right)));
  run(f, dfg_select);
  run(f, dfg_schedule);
  assert_string_equal(code(f), "\tst %0, [%1]\n\tli %3, 2\n\tli %4, 3\n\tsub %5, %3, %4\n"
                               "\tli %6, 1\n\tsub %7, %6, %5\n\tret %7\n");
}

static void add_instruction(Fixture *f, unsigned instruction) {
  const DfgShape shape = {DFG_INSTRUCTION, instruction, 0, 2, 1, (const unsigned[]){I32}};
  DfgNode *const node = dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->a});
  dfg_set_literal(&node->operands[1], dfg_literal(DFG_INTEGER, 8));
  dfg_results(node)[0].reg = TEST_REG_R2;
  dfg_store(f->entry, dfg_value(node, 0), f->b, NULL);
  finish(f->entry, f->a);
  run(f, dfg_select);
}

static bool print_modified(const DfgPrinted *operand) {
  if (!*operand->modifier)
    return false;
  fprintf(operand->output, "%s:", operand->modifier);
  dfg_print_part(operand, 0);
  return true;
}

static void assembly_strings_have_variants_parts_and_escapes(void **state) {
  Fixture *const f = *state;
  add_instruction(f, TEST_INSN_FANCY);
  expect_within(code(f), "\topl %0, 8, r2 $ {x}\n\tnext\n");
  static const DfgSyntax other = {1, "%", print_modified};
  dfg_options(f->session)->syntax = &other;
  expect_within(code(f), "\top low:%r2, [%0+8] $ {x}\n");
}

static void printing_reports_what_it_cannot_write(void **state) {
  Fixture *const f = *state;
  char room[8];
  FILE *const small = dfg_options(f->session)->output = fmemopen(room, sizeof room, "w");
  const DfgValue sum = apply(f, TEST_OP_add, f->a, f->b);
  assert_false(dfg_print(f->session));
  expect_error(f, DFG_INVALID, "not been selected");
  dfg_erase(f->session, sum.node);
  add_instruction(f, TEST_INSN_BROKEN);
  assert_false(dfg_print(f->session));
  expect_error(f, DFG_INVALID, "names no operand");
  assert_false(dfg_dump(f->session));
  expect_error(f, DFG_WRITE_FAILED, "cannot write");
  fclose(small);
}

static void globals_are_printed_with_their_data(void **state) {
  Fixture *const f = *state;
  dfg_add_global(f->session, "zeros", 400, 8, NULL);
  finish(f->entry, dfg_address(f->entry, I32, dfg_add_global(f->session, "text", 3, 1, "hi")));
  assert_string_equal(selected(f),
                      "\tla %2, text\n\tret %2\n"
                      "\t.bss\n\t.globl zeros\n\t.balign 8\nzeros:\n\t.zero 400\n"
                      "\t.data\n\t.globl text\n\t.balign 1\ntext:\n\t.byte 104, 105, 0\n");
}

static void names_stay_text_in_dot(void **state) {
  Fixture *const f = *state;
  DfgBlock *const odd = dfg_add_block(f->function, "a\"]\\\n&b");
  dfg_store(f->entry, f->a, f->b, NULL);
  dfg_jump(f->entry, odd);
  finish(odd, f->a);
  const char *const dot = written_by(f, dfg_dump_dot);
  expect_within(dot, "label=\"a\\\"]\\\\ &amp;b.1\";\n");
  expect_within(dot, "n1_3 [label=\"%3 = bb a\\\"]\\\\ &amp;b.1\"];\n");
  expect_within(dot, "n1_0 -> n1_2;\n");
  expect_within(dot, "n1_2 -> n1_4 [color=blue, style=dashed];\n");
  expect_within(dot, "n1_4 -> n1_5 [color=gray, style=bold];\n");
}

static bool drop_terminator(DfgSession *session) {
  return dfg_erase(session, dfg_module(session)->first->first->last);
}

static void the_pipeline_names_the_pass_that_broke_the_graph(void **state) {
  static const DfgPass passes[] = {DFG_PASS(dfg_schedule), DFG_PASS(drop_terminator),
                                   DFG_PASS(dfg_print)};
  Fixture *const f = *state;
  finish(f->entry, f->a);
  assert_false(dfg_run(f->session, passes, 3));
  expect_error(f, DFG_INVALID, "(after drop_terminator)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(merging_stops_at_effects_and_differences),
      WITH_FIXTURE(dead_reads_and_cycles_go_but_effects_stay),
      WITH_FIXTURE(a_detached_user_keeps_its_operand),
      WITH_FIXTURE(a_folded_load_takes_its_followers_along),
      WITH_FIXTURE(a_load_is_not_folded_past_what_the_user_needs),
      WITH_FIXTURE(two_folds_do_not_cross),
      WITH_FIXTURE(a_dropped_operand_keeps_its_effect),
      WITH_FIXTURE(constants_but_not_operations_fold_across_blocks),
      WITH_FIXTURE(instructions_carry_every_kind_of_operand),
      WITH_FIXTURE(an_uncovered_node_is_reported_and_can_be_tried_again),
      WITH_FIXTURE(nodes_that_a_description_makes_are_selected_or_discarded),
      WITH_FIXTURE(an_effect_is_not_given_to_a_pattern_without_a_chain),
      WITH_FIXTURE(an_instruction_takes_the_node_that_has_room_for_it),
      WITH_FIXTURE(a_result_is_not_given_to_an_output_that_only_shares_its_number),
      WITH_FIXTURE(scheduling_brings_glued_nodes_together),
      WITH_FIXTURE(glue_that_cannot_hold_is_an_error),
      WITH_FIXTURE(scheduling_starts_with_the_needier_operand),
      WITH_FIXTURE(assembly_strings_have_variants_parts_and_escapes),
      WITH_FIXTURE(printing_reports_what_it_cannot_write),
      WITH_FIXTURE(globals_are_printed_with_their_data),
      WITH_FIXTURE(names_stay_text_in_dot),
      WITH_FIXTURE(the_pipeline_names_the_pass_that_broke_the_graph),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
