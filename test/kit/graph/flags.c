// Values that live in the flags.
#include "fixture.h"

static DfgValue choose(DfgBlock *block, unsigned opcode, DfgValue flags, DfgValue a, DfgValue b) {
  const DfgShape shape = {DFG_OPERATION, opcode, 0, 3, 0, NULL};
  return dfg_value(dfg_add(block, &shape, (const DfgValue[]){flags, a, b}), 0);
}

static DfgValue cmov(Fixture *f, DfgValue flags, DfgValue value) {
  return choose(f->entry, TEST_OP_cmov, flags, value, f->b);
}

static DfgValue compare(Fixture *f) { return apply(f, TEST_OP_cmp, f->a, f->b); }

static DfgValue compare_with_memory(Fixture *f) {
  return apply(f, TEST_OP_cmp, f->a, dfg_load(f->entry, I32, f->b, NULL));
}

static DfgValue clobber(Fixture *f) { return apply(f, TEST_OP_smin, f->a, f->b); }

static DfgValue call(Fixture *f) {
  const DfgValue callee = dfg_function_address(f->entry, I32, f->function);
  return dfg_value(dfg_call(f->entry, TEST_OP_call, I32, callee, NULL, 0), 0);
}

// A compare that is already an instruction, and cannot be repeated.
static DfgValue folded_compare(Fixture *f) {
  const DfgShape shape = {
      DFG_INSTRUCTION, TEST_INSN_CMPM, 0, 2, 1, (const unsigned[]){TEST_TYPE_i8}};
  return dfg_value(dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b}), 0);
}

static DfgBlock *new_block(Fixture *f) { return dfg_add_block(f->function, "block"); }

static void exit_on(Fixture *f, DfgValue flags) {
  DfgBlock *const out = new_block(f);
  finish(out, f->a);
  apply(f, TEST_OP_bless, flags, dfg_label(f->entry, out));
}

static void expect_refusal(Fixture *f, const char *words) {
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_INVALID, words);
}

#define WRITER(name, opcode, code)                                                                 \
  static void name(void **state) {                                                                 \
    Fixture *const f = *state;                                                                     \
    const DfgValue flags = compare(f);                                                             \
    finish(f->entry, cmov(f, flags, apply(f, opcode, f->a, f->b)));                                \
    assert_string_equal(compiled(f), code);                                                        \
  }

WRITER(a_writer_of_the_register_stays_out, TEST_OP_smin, "min cmp cmov ret")
WRITER(a_writer_of_a_part_stays_out, TEST_OP_smax, "max cmp cmov ret")
WRITER(a_writer_of_an_alias_stays_out, TEST_OP_umin, "umin cmp cmov ret")

static void a_writer_of_another_register_may_come_between(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  finish(f->entry, cmov(f, flags, apply(f, TEST_OP_umax, f->a, f->b)));
  run(f, dfg_select);
  assert_int_equal(flags.node->next->instruction, TEST_INSN_UMAX);
}

static void flags_may_be_explicit_operands(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = apply(f, TEST_OP_test, f->a, f->b);
  const DfgValue first = choose(f->entry, TEST_OP_pick, flags, clobber(f), f->a);
  finish(f->entry,
         choose(f->entry, TEST_OP_pick, flags, apply(f, TEST_OP_smin, first, f->a), f->a));
  assert_string_equal(compiled(f), "min test pick min test pick ret");
}

static void users_share_a_compare_until_a_call(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  dfg_store(f->entry, cmov(f, flags, cmov(f, flags, f->a)), f->b, NULL);
  finish(f->entry, cmov(f, flags, call(f)));
  assert_string_equal(compiled(f), "cmp cmov cmov st call cmp cmov ret");
}

static void two_live_values_take_turns(void **state) {
  Fixture *const f = *state;
  const DfgValue one = compare(f), other = apply(f, TEST_OP_cmp, f->b, f->a);
  finish(f->entry, cmov(f, one, cmov(f, other, cmov(f, one, f->a))));
  assert_string_equal(compiled(f), "cmp cmov cmp cmov cmp cmov ret");
  expect_within(f->text, "\tcmp %1, %0\n\tcmov %5, %3, %1\n\tcmp %0, %1\n");
}

static void flags_made_from_flags_are_made_again_from_the_start(void **state) {
  Fixture *const f = *state;
  const DfgValue both = apply(f, TEST_OP_ccmp, compare(f), f->a);
  finish(f->entry, cmov(f, both, apply(f, TEST_OP_smin, cmov(f, both, f->a), f->b)));
  assert_string_equal(compiled(f), "cmp ccmp cmov min cmp ccmp cmov ret");
}

static void a_compare_takes_a_load_if_its_user_is_near(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare_with_memory(f);
  finish(f->entry, cmov(f, flags, clobber(f)));
  assert_string_equal(compiled(f), "min cmp cmov ret");
}

static void a_compare_leaves_the_load_if_it_may_be_repeated(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare_with_memory(f);
  finish(f->entry, cmov(f, flags, call(f)));
  assert_string_equal(compiled(f), "ld call cmp cmov ret");
}

static void users_gather_around_what_cannot_be_repeated(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = folded_compare(f);
  const DfgValue first = cmov(f, flags, clobber(f));
  const DfgValue later = apply(f, TEST_OP_smax, first, f->a);
  finish(f->entry, apply(f, TEST_OP_sub, later, cmov(f, flags, f->a)));
  assert_string_equal(compiled(f), "min cmp cmov cmov max sub ret");
}

static void what_cannot_be_repeated_or_gathered_is_refused(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = folded_compare(f);
  finish(f->entry, cmov(f, flags, call(f)));
  expect_refusal(f,
                 "cannot keep FLAGS live until this user, and its definition cannot be repeated");
}

static void exits_share_a_compare(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  exit_on(f, flags);
  exit_on(f, flags);
  finish(f->entry, clobber(f));
  assert_string_equal(compiled(f), "min cmp blt blt ret ret ret");
}

static void exits_that_need_different_flags_are_refused(void **state) {
  Fixture *const f = *state;
  exit_on(f, compare(f));
  exit_on(f, apply(f, TEST_OP_cmp, f->b, f->a));
  finish(f->entry, f->a);
  expect_refusal(f, "nothing may come between exits");
}

// The entry block ends with a choice of two ways to the block that this returns.
static DfgBlock *add_diamond(Fixture *f, bool clobbers) {
  DfgBlock *const side = new_block(f), *const end = new_block(f);
  dfg_branch(f->entry, f->a, side, end);
  dfg_store(side, clobbers ? dfg_binary(side, TEST_OP_smin, f->a, f->b) : f->a, f->b, NULL);
  dfg_jump(side, end);
  return end;
}

static void flags_pass_through_blocks_that_leave_them_alone(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = folded_compare(f), other = clobber(f);
  DfgBlock *const end = add_diamond(f, false);
  finish(end, choose(end, TEST_OP_cmov, flags, other, f->b));
  assert_string_equal(compiled(f), "min cmp bnz jmp st cmov ret");
}

static void flags_that_one_path_overwrites_are_made_again(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  DfgBlock *const end = add_diamond(f, true);
  finish(end, choose(end, TEST_OP_cmov, flags, f->a, f->b));
  assert_string_equal(compiled(f), "bnz jmp min st cmp cmov ret");
}

static void flags_that_a_loop_overwrites_are_made_again(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  DfgBlock *const loop = new_block(f);
  dfg_jump(f->entry, loop);
  const DfgValue chosen = choose(loop, TEST_OP_cmov, flags, f->a, f->b);
  dfg_store(loop, dfg_binary(loop, TEST_OP_smin, chosen, f->a), f->b, NULL);
  dfg_jump(loop, loop);
  assert_string_equal(compiled(f), "cmp cmov min st jmp");
}

static void flags_do_not_pass_through_a_phi(void **state) {
  Fixture *const f = *state;
  DfgBlock *const end = new_block(f);
  const DfgValue phi = dfg_phi(end, TEST_TYPE_i8);
  dfg_add_incoming(phi, compare(f), f->entry);
  dfg_jump(f->entry, end);
  finish(end, choose(end, TEST_OP_cmov, phi, f->a, f->b));
  expect_refusal(f, "through a phi");
}

static void merging_instructions_keeps_repeated_compares(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  finish(f->entry, cmov(f, flags, apply(f, TEST_OP_smin, cmov(f, flags, f->a), f->a)));
  run(f, dfg_select);
  assert_string_equal(compiled(f), "cmp cmov min cmp cmov ret");
}

// Moves the function's MIN to just before its CMOV or ADDE.
static void intrude(Fixture *f) {
  DfgNode *intruder = f->entry->first, *user = f->entry->first;
  while (intruder->instruction != TEST_INSN_MIN)
    intruder = intruder->next;
  while (user->instruction != TEST_INSN_CMOV && user->instruction != TEST_INSN_ADDE)
    user = user->next;
  dfg_insert(f->entry, user, intruder);
}

static void the_verifier_sees_overwritten_flags_unless_a_scheduler_follows(void **state) {
  Fixture *const f = *state;
  const DfgValue other = clobber(f);
  finish(f->entry, cmov(f, compare(f), other));
  run(f, dfg_select);
  intrude(f);
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "FLAGS may be overwritten");
  run(f, dfg_schedule);
}

static void the_verifier_sees_a_writer_between_glued_instructions(void **state) {
  Fixture *const f = *state;
  DfgNode *const low = apply(f, TEST_OP_addc, f->a, f->b).node;
  const DfgValue high = apply(f, TEST_OP_adde, f->a, clobber(f));
  dfg_connect(f->session, dfg_glue(high.node), dfg_value(low, DAGFOLD_GLUE));
  finish(f->entry, high);
  run(f, dfg_select);
  intrude(f);
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "between two glued");
}

static void set_flags(Fixture *f) { apply(f, TEST_OP_set_flags, f->a, f->b); }

static DfgValue get_flags(Fixture *f, DfgValue value) {
  return apply(f, TEST_OP_get_flags, value, f->b);
}

static void no_writer_sinks_into_flags_that_the_chain_carries(void **state) {
  Fixture *const f = *state;
  const DfgValue other = clobber(f);
  set_flags(f);
  finish(f->entry, get_flags(f, other));
  assert_string_equal(compiled(f), "min setf getf ret");
}

static void selection_moves_writers_out_of_flags_that_the_chain_carries(void **state) {
  Fixture *const f = *state;
  set_flags(f);
  const DfgValue before = clobber(f), first = get_flags(f, f->a);
  const DfgValue after = apply(f, TEST_OP_smax, first, f->a);
  finish(f->entry, apply(f, TEST_OP_sub, get_flags(f, before), after));
  run(f, dfg_select);
  assert_string_equal(compiled(f), "min setf getf getf max sub ret");
}

static void a_compare_stays_out_of_flags_that_the_chain_carries(void **state) {
  Fixture *const f = *state;
  const DfgValue flags = compare(f);
  set_flags(f);
  finish(f->entry, get_flags(f, cmov(f, flags, f->a)));
  assert_string_equal(compiled(f), "cmp cmov setf getf ret");
}

static void a_later_effect_takes_over_the_flags(void **state) {
  Fixture *const f = *state;
  set_flags(f);
  const DfgValue other = apply(f, TEST_OP_smin, get_flags(f, f->a), f->a);
  set_flags(f);
  finish(f->entry, get_flags(f, other));
  assert_string_equal(compiled(f), "setf getf min setf getf ret");
}

static void an_effect_that_sets_a_part_leaves_the_rest_live(void **state) {
  Fixture *const f = *state;
  const DfgValue other = clobber(f);
  set_flags(f);
  apply(f, TEST_OP_set_zero, f->a, f->b);
  finish(f->entry, apply(f, TEST_OP_get_carry, other, f->b));
  assert_string_equal(compiled(f), "min setf setz getc ret");
}

static void a_writer_that_must_lie_within_chained_flags_is_refused(void **state) {
  Fixture *const f = *state;
  set_flags(f);
  finish(f->entry, get_flags(f, apply(f, TEST_OP_smin, get_flags(f, f->a), f->a)));
  expect_refusal(f, "cannot keep FLAGS live until this user, and the effect that sets it");
}

static void a_store_that_happens_to_write_the_flags_does_not_take_over(void **state) {
  Fixture *const f = *state;
  set_flags(f);
  dfg_store(f->entry, apply(f, TEST_OP_smin, f->a, dfg_constant(f->entry, I32, 0)), f->b, NULL);
  finish(f->entry, get_flags(f, f->a));
  expect_refusal(f, "cannot keep FLAGS live");
}

static void a_register_that_no_effect_sets_orders_nothing(void **state) {
  Fixture *const f = *state;
  const DfgValue other = clobber(f);
  set_flags(f);
  const DfgValue first = apply(f, TEST_OP_get_mode, other, call(f));
  finish(f->entry, apply(f, TEST_OP_get_mode, apply(f, TEST_OP_umax, first, f->a), f->b));
  assert_string_equal(compiled(f), "setf call min getm umax getm ret");
}

static void the_verifier_sees_a_writer_within_chained_flags(void **state) {
  Fixture *const f = *state;
  const DfgValue other = clobber(f);
  set_flags(f);
  const DfgValue read = get_flags(f, other);
  finish(f->entry, read);
  run(f, dfg_select);
  dfg_insert(f->entry, read.node, other.node);
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "FLAGS may be overwritten");
  assert_string_equal(compiled(f), "min setf getf ret");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(a_writer_of_the_register_stays_out),
      WITH_FIXTURE(a_writer_of_a_part_stays_out),
      WITH_FIXTURE(a_writer_of_an_alias_stays_out),
      WITH_FIXTURE(a_writer_of_another_register_may_come_between),
      WITH_FIXTURE(flags_may_be_explicit_operands),
      WITH_FIXTURE(users_share_a_compare_until_a_call),
      WITH_FIXTURE(two_live_values_take_turns),
      WITH_FIXTURE(flags_made_from_flags_are_made_again_from_the_start),
      WITH_FIXTURE(a_compare_takes_a_load_if_its_user_is_near),
      WITH_FIXTURE(a_compare_leaves_the_load_if_it_may_be_repeated),
      WITH_FIXTURE(users_gather_around_what_cannot_be_repeated),
      WITH_FIXTURE(what_cannot_be_repeated_or_gathered_is_refused),
      WITH_FIXTURE(exits_share_a_compare),
      WITH_FIXTURE(exits_that_need_different_flags_are_refused),
      WITH_FIXTURE(flags_pass_through_blocks_that_leave_them_alone),
      WITH_FIXTURE(flags_that_one_path_overwrites_are_made_again),
      WITH_FIXTURE(flags_that_a_loop_overwrites_are_made_again),
      WITH_FIXTURE(flags_do_not_pass_through_a_phi),
      WITH_FIXTURE(merging_instructions_keeps_repeated_compares),
      WITH_FIXTURE(the_verifier_sees_overwritten_flags_unless_a_scheduler_follows),
      WITH_FIXTURE(the_verifier_sees_a_writer_between_glued_instructions),
      WITH_FIXTURE(no_writer_sinks_into_flags_that_the_chain_carries),
      WITH_FIXTURE(selection_moves_writers_out_of_flags_that_the_chain_carries),
      WITH_FIXTURE(a_compare_stays_out_of_flags_that_the_chain_carries),
      WITH_FIXTURE(a_later_effect_takes_over_the_flags),
      WITH_FIXTURE(an_effect_that_sets_a_part_leaves_the_rest_live),
      WITH_FIXTURE(a_writer_that_must_lie_within_chained_flags_is_refused),
      WITH_FIXTURE(a_store_that_happens_to_write_the_flags_does_not_take_over),
      WITH_FIXTURE(a_register_that_no_effect_sets_orders_nothing),
      WITH_FIXTURE(the_verifier_sees_a_writer_within_chained_flags),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
