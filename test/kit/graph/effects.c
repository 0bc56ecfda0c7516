// What may not be moved, repeated or dropped: side exits, traps, accesses and descriptions.
#include "fixture.h"

static const DfgAccess is_volatile = {.is_volatile = true};

static DfgValue load(Fixture *f, DfgValue address) {
  return dfg_load(f->entry, I32, address, NULL);
}

static DfgNode *call(Fixture *f) {
  return dfg_call(f->entry, TEST_OP_call, I32, dfg_function_address(f->entry, I32, f->function),
                  NULL, 0);
}

static void add_side_exit(Fixture *f) {
  DfgBlock *const out = dfg_add_block(f->function, "out");
  finish(out, f->a);
  assert_true(dfg_is_exit(apply(f, TEST_OP_brcond, f->a, dfg_label(f->entry, out)).node));
}

static void only_harmless_nodes_may_follow_a_side_exit(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  assert_null(dfg_store(f->entry, f->a, f->b, NULL));
  expect_error(f, DFG_REFUSED, "needs a new block");
  assert_null(load(f, f->a).node);
  expect_error(f, DFG_REFUSED, "needs a new block");
  assert_null(apply(f, TEST_OP_sdiv, f->b, f->a).node);
  expect_error(f, DFG_REFUSED, "needs a new block");
  finish(f->entry, apply(f, TEST_OP_sdiv, f->b, dfg_constant(f->entry, I32, 3)));
  assert_string_equal(compiled(f), "li div bnz ret ret");
}

static void the_scheduler_lifts_no_store_above_an_exit(void **state) {
  Fixture *const f = *state;
  DfgNode *const store = dfg_store(f->entry, f->a, f->b, NULL);
  add_side_exit(f);
  DfgNode *const exit = f->entry->last;
  finish(f->entry, f->a);
  dfg_connect(f->session, dfg_chain(exit), dfg_value(NULL, 0));
  dfg_connect(f->session, dfg_chain(store), dfg_value(exit, DAGFOLD_CHAIN));
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "does not come before");
  assert_false(dfg_schedule(f->session));
  expect_error(f, DFG_INVALID, "would have to follow an exit");
}

static void a_division_is_not_lifted_to_its_load(void **state) {
  Fixture *const f = *state;
  const DfgValue divisor = load(f, f->a);
  call(f);
  finish(f->entry, apply(f, TEST_OP_sdiv, f->b, divisor));
  assert_string_equal(compiled(f), "ld call div ret");
}

static void a_division_is_not_lifted_as_the_operand_of_a_fold(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = load(f, f->a);
  call(f);
  finish(f->entry, apply(f, TEST_OP_add, apply(f, TEST_OP_sdiv, f->a, f->b), loaded));
  assert_string_equal(compiled(f), "ld call div add ret");
}

static void a_division_takes_the_load_next_to_it(void **state) {
  Fixture *const f = *state;
  call(f);
  apply(f, TEST_OP_sdiv, f->b, load(f, f->a));
  finish(f->entry, f->a);
  assert_string_equal(compiled(f), "call div ret");
}

static void a_volatile_load_does_not_sink_past_a_division(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = dfg_load(f->entry, I32, f->a, &is_volatile);
  apply(f, TEST_OP_sdiv, f->a, f->b);
  finish(f->entry, apply(f, TEST_OP_add, f->a, loaded));
  assert_string_equal(compiled(f), "ld div add ret");
}

static void a_division_is_folded_only_across_nothing(void **state) {
  Fixture *const f = *state;
  const DfgValue near = apply(f, TEST_OP_sub, apply(f, TEST_OP_sdiv, f->b, f->a), f->b);
  const DfgValue quotient = apply(f, TEST_OP_sdiv, f->a, f->b);
  call(f);
  finish(f->entry, apply(f, TEST_OP_add, apply(f, TEST_OP_sub, quotient, f->a), near));
  assert_string_equal(compiled(f), "divsub div call sub add ret");
}

static void an_unused_trap_stays_and_equal_ones_merge(void **state) {
  Fixture *const f = *state;
  apply(f, TEST_OP_sdiv, f->a, f->b);
  apply(f, TEST_OP_checked, f->a, f->b);
  apply(f, TEST_OP_sdiv, f->a, dfg_constant(f->entry, I32, 2));
  apply(f, TEST_OP_sdiv, f->a, dfg_constant(f->entry, I32, -1));
  call(f);
  finish(f->entry, apply(f, TEST_OP_sdiv, f->a, f->b));
  assert_string_equal(compiled(f), "div checked li div call ret");
}

static void a_divisor_that_is_changed_is_looked_at_again(void **state) {
  Fixture *const f = *state;
  DfgNode *const division = apply(f, TEST_OP_sdiv, f->a, dfg_constant(f->entry, I32, 2)).node;
  dfg_connect(f->session, &division->operands[1], f->b);
  finish(f->entry, f->a);
  assert_string_equal(compiled(f), "div ret");
}

static void an_instruction_may_say_whether_it_traps(void **state) {
  Fixture *const f = *state;
  const DfgValue rest = apply(f, TEST_OP_srem, f->a, f->b);
  const DfgValue turned = apply(f, TEST_OP_rotl, f->a, f->b);
  call(f);
  finish(f->entry, apply(f, TEST_OP_add, rest, turned));
  assert_string_equal(compiled(f), "rotl call rem add ret");
}

static void an_instruction_that_traps_is_not_lifted_to_its_load(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = load(f, f->a);
  call(f);
  finish(f->entry, apply(f, TEST_OP_mulhs, f->b, loaded));
  assert_string_equal(compiled(f), "ld call mulh ret");
}

static void an_instruction_that_traps_is_not_lifted_as_the_operand_of_a_fold(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = load(f, f->a);
  call(f);
  finish(f->entry, apply(f, TEST_OP_add, apply(f, TEST_OP_rotl, f->a, f->b), loaded));
  assert_string_equal(compiled(f), "ld call rotl add ret");
}

static void a_volatile_load_does_not_sink_past_an_instruction_that_traps(void **state) {
  Fixture *const f = *state;
  const DfgValue loaded = dfg_load(f->entry, I32, f->a, &is_volatile);
  finish(f->entry, apply(f, TEST_OP_add, apply(f, TEST_OP_rotl, f->a, f->b), loaded));
  assert_string_equal(compiled(f), "ld rotl add ret");
}

static void glue_does_not_drag_a_division_across_an_effect(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_sdiv, DFG_GIVES_GLUE, 2, 0, NULL};
  DfgNode *const division = dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b});
  dfg_store(f->entry, f->a, f->b, NULL);
  const DfgValue sum = apply(f, TEST_OP_adde, f->a, f->b);
  dfg_connect(f->session, dfg_glue(sum.node), dfg_value(division, DAGFOLD_GLUE));
  finish(f->entry, sum);
  run(f, dfg_schedule);
  assert_ptr_equal(division->next, sum.node);
  assert_int_equal(sum.node->next->opcode, TEST_OP_st);
}

static void a_glued_node_is_not_folded_across_a_division(void **state) {
  Fixture *const f = *state;
  const DfgValue low = apply(f, TEST_OP_addc, f->a, f->b);
  const DfgValue high = apply(f, TEST_OP_adde, f->a, f->b);
  dfg_connect(f->session, dfg_glue(high.node), dfg_value(low.node, DAGFOLD_GLUE));
  dfg_store(f->entry, low, f->b, NULL);
  finish(f->entry, apply(f, TEST_OP_and, high, apply(f, TEST_OP_sdiv, f->a, f->b)));
  assert_string_equal(compiled(f), "addc adde st div and ret");
}

static void the_verifier_sees_a_division_cross_a_call(void **state) {
  Fixture *const f = *state;
  DfgNode *const first = call(f), *const division = apply(f, TEST_OP_sdiv, f->a, f->b).node;
  DfgNode *const second = dfg_store(f->entry, f->a, f->b, NULL);
  finish(f->entry, f->a);
  DfgNode *const places[] = {first, second->next};
  for (unsigned i = 0; i < 2; i++) {
    dfg_insert(f->entry, places[i], division);
    assert_false(dfg_verify(f->session));
    expect_error(f, DFG_INVALID, "have changed places");
  }
  division->turn = 0;
  run(f, dfg_verify);
}

static void loads_made_volatile_stay_apart_and_in_order(void **state) {
  Fixture *const f = *state;
  const DfgValue loads[] = {load(f, f->b), load(f, f->a), load(f, f->a), load(f, f->b)};
  for (unsigned i = 0; i < 4; i++)
    loads[i].node->payload.access.is_volatile = true;
  assert_true(dfg_has_effect(loads[3].node));
  finish(f->entry, apply(f, TEST_OP_sub, loads[2], loads[0]));
  compiled(f);
  expect_within(f->text, "\tld %2, [%1]\n\tld %3, [%0]\n\tld %4, [%0]\n\tld %5, [%1]\n");
}

static void no_load_crosses_one_that_is_made_atomic(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a), flag = load(f, f->b), after = load(f, f->a);
  flag.node->payload.access.ordering = DAGFOLD_ACQUIRE;
  finish(f->entry, apply(f, TEST_OP_sub, after, before));
  assert_string_equal(compiled(f), "ld lda ld sub ret");
}

static void loads_made_plain_merge_and_go(void **state) {
  Fixture *const f = *state;
  const DfgAccess acquire = {.ordering = DAGFOLD_ACQUIRE};
  DfgValue loads[3];
  for (unsigned i = 0; i < 3; i++)
    loads[i] = dfg_load(f->entry, I32, i ? f->a : f->b, i == 1 ? &acquire : &is_volatile);
  for (unsigned i = 0; i < 3; i++)
    loads[i].node->payload.access = (DfgAccess){.alignment = 4};
  finish(f->entry, apply(f, TEST_OP_sub, loads[1], loads[2]));
  assert_string_equal(compiled(f), "ld sub ret");
}

static void a_store_made_narrow_truncates(void **state) {
  Fixture *const f = *state;
  dfg_store(f->entry, f->a, f->b, NULL)->payload.access.type = TEST_TYPE_i8;
  finish(f->entry, f->a);
  assert_string_equal(compiled(f), "stb ret");
}

static void an_instruction_made_volatile_keeps_its_place(void **state) {
  Fixture *const f = *state;
  const DfgValue first = load(f, f->a), second = load(f, f->b);
  finish(f->entry, apply(f, TEST_OP_sub, second, first));
  run(f, dfg_select);
  first.node->payload.access.is_volatile = true;
  run(f, dfg_schedule);
  assert_ptr_equal(first.node->next, second.node);
}

static void an_atomic_made_as_a_binary_is_an_effect(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a);
  const DfgNode *const atomic = apply(f, TEST_OP_atomic_load_add, f->a, f->b).node;
  assert_int_equal(atomic->payload.access.ordering, DAGFOLD_SEQUENTIALLY_CONSISTENT);
  assert_int_equal(atomic->payload.access.type, I32);
  apply(f, TEST_OP_atomic_load_add, f->a, f->b);
  finish(f->entry, apply(f, TEST_OP_sub, load(f, f->a), before));
  assert_string_equal(compiled(f), "ld xadd xadd ld sub ret");
}

static void a_store_that_claims_to_read_is_an_effect(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_st, DFG_CHAINED | DFG_ONLY_READS, 2, 0, NULL};
  dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b});
  finish(f->entry, f->a);
  assert_string_equal(compiled(f), "st ret");
}

static void a_created_store_is_chained_by_its_place(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a), after = load(f, f->a);
  finish(f->entry, apply(f, TEST_OP_sub, after, before));
  DfgNode *const store =
      dfg_create(f->session, &(DfgShape){DFG_INSTRUCTION, TEST_INSN_ST, 0, 2, 0, NULL});
  dfg_connect(f->session, &store->operands[0], f->b);
  dfg_connect(f->session, &store->operands[1], f->a);
  dfg_insert(f->entry, after.node, store);
  assert_string_equal(compiled(f), "ld st ld sub ret");
}

static void expect_late_trap(Fixture *f, bool (*pass)(DfgSession *)) {
  assert_false(pass(f->session));
  expect_error(f, DFG_INVALID, "after a side exit");
}

static void a_divisor_that_is_changed_after_a_side_exit_is_refused(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  const DfgValue quotient = apply(f, TEST_OP_sdiv, f->b, dfg_constant(f->entry, I32, 3));
  finish(f->entry, quotient);
  run(f, dfg_schedule);
  dfg_connect(f->session, &quotient.node->operands[1], f->a);
  expect_late_trap(f, dfg_verify);
  expect_late_trap(f, dfg_remove_dead);
  expect_late_trap(f, dfg_merge_identical);
  expect_late_trap(f, dfg_schedule);
  expect_late_trap(f, dfg_select);
}

static void a_node_that_is_made_a_trap_after_a_side_exit_is_refused(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  const DfgValue sum = apply(f, TEST_OP_add, f->a, f->b);
  finish(f->entry, sum);
  sum.node->flags |= DFG_MAY_TRAP;
  expect_late_trap(f, dfg_verify);
  expect_late_trap(f, dfg_select);
  sum.node->turn = 0;
  assert_string_equal(compiled(f), "add bnz ret ret");
}

static void an_instruction_that_traps_after_a_side_exit_is_refused(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  finish(f->entry, apply(f, TEST_OP_rotl, f->a, f->b));
  expect_late_trap(f, dfg_select);
}

static void an_inner_instruction_that_traps_after_a_side_exit_is_refused(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  finish(f->entry, apply(f, TEST_OP_rotr, f->a, f->b));
  expect_late_trap(f, dfg_select);
}

static void add_trapping_exit(Fixture *f) {
  DfgBlock *const out = dfg_add_block(f->function, "equal");
  finish(out, f->b);
  const DfgValue equal = dfg_compare(f->entry, TEST_COND_SETEQ, I32, f->a, f->b);
  apply(f, TEST_OP_brcond, equal, dfg_label(f->entry, out));
}

static void the_first_exit_may_need_a_trap(void **state) {
  Fixture *const f = *state;
  add_trapping_exit(f);
  add_side_exit(f);
  finish(f->entry, f->a);
  assert_string_equal(compiled(f), "rotl bnz bnz ret ret ret");
}

static void a_later_exit_that_needs_a_trap_is_refused(void **state) {
  Fixture *const f = *state;
  add_side_exit(f);
  add_trapping_exit(f);
  finish(f->entry, f->a);
  expect_late_trap(f, dfg_select);
}

static void a_trap_is_not_folded_across_a_side_exit(void **state) {
  Fixture *const f = *state;
  DfgBlock *const out = dfg_add_block(f->function, "out");
  finish(out, f->a);
  const DfgValue quotient = apply(f, TEST_OP_sdiv, f->a, f->b);
  apply(f, TEST_OP_brcond, f->a, dfg_label(f->entry, out));
  finish(f->entry, apply(f, TEST_OP_sub, quotient, f->a));
  assert_string_equal(compiled(f), "div sub bnz ret ret");
}

static void loads_do_not_merge_across_a_store_without_a_chain(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a);
  apply(f, TEST_OP_poke, f->a, f->b);
  const DfgValue after = load(f, f->a);
  finish(f->entry, apply(f, TEST_OP_sub, apply(f, TEST_OP_sub, after, load(f, f->a)), before));
  assert_string_equal(compiled(f), "ld poke ld sub sub ret");
}

static void no_load_is_folded_across_a_store_without_a_chain(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a);
  apply(f, TEST_OP_poke, f->a, f->b);
  finish(f->entry, apply(f, TEST_OP_add, f->b, before));
  assert_string_equal(compiled(f), "ld poke add ret");
}

static void a_store_without_a_chain_that_takes_a_load_orders_the_others(void **state) {
  Fixture *const f = *state;
  const DfgValue before = load(f, f->a);
  apply(f, TEST_OP_poke, f->a, load(f, f->b));
  finish(f->entry, apply(f, TEST_OP_sub, load(f, f->a), before));
  assert_string_equal(compiled(f), "ld pokem ld sub ret");
}

static void flags_do_not_drag_a_load_across_a_store_without_a_chain(void **state) {
  Fixture *const f = *state;
  apply(f, TEST_OP_set_flags, f->a, f->b);
  const DfgValue other = apply(f, TEST_OP_smin, f->a, f->b);
  apply(f, TEST_OP_poke, f->a, f->b);
  const DfgValue after = apply(f, TEST_OP_sub, load(f, f->a), other);
  finish(f->entry, apply(f, TEST_OP_get_flags, after, f->b));
  assert_string_equal(compiled(f), "min setf poke ld sub getf ret");
}

static void a_load_without_a_chain_stays_between_the_stores(void **state) {
  Fixture *const f = *state;
  const DfgValue first = apply(f, TEST_OP_peek, f->a, f->b);
  dfg_store(f->entry, f->a, f->b, NULL);
  const DfgValue second = apply(f, TEST_OP_peek, f->a, f->b);
  apply(f, TEST_OP_poke, f->a, f->b);
  const DfgValue third = apply(f, TEST_OP_peek, f->a, f->b);
  const DfgValue same = apply(f, TEST_OP_sub, third, apply(f, TEST_OP_peek, f->a, f->b));
  finish(f->entry, apply(f, TEST_OP_add, apply(f, TEST_OP_add, same, second),
                         apply(f, TEST_OP_sub, first, f->a)));
  const char *const order = "peek st peek poke peek sub add sub add ret";
  assert_string_equal(compiled(f), order);
  run(f, dfg_merge_identical);
  assert_int_equal(dfg_usage(f->session).nodes, 12);
}

static void a_load_without_a_chain_is_folded_across_nothing(void **state) {
  Fixture *const f = *state;
  const DfgValue value = apply(f, TEST_OP_sub, apply(f, TEST_OP_peek, f->a, f->b), f->a);
  dfg_store(f->entry, f->a, f->b, NULL);
  finish(f->entry, value);
  assert_string_equal(compiled(f), "subpeek st ret");
}

// Puts a store, with a chain that is still empty, between two equal loads.
static DfgNode *insert_store(Fixture *f, DfgKind kind, unsigned code) {
  const DfgValue before = load(f, f->a), after = load(f, f->a);
  finish(f->entry, apply(f, TEST_OP_sub, after, before));
  DfgNode *const store = dfg_create(f->session, &(DfgShape){kind, code, DFG_CHAINED, 2, 0, NULL});
  dfg_connect(f->session, &store->operands[0], f->b);
  dfg_connect(f->session, &store->operands[1], f->a);
  dfg_insert(f->entry, after.node, store);
  return store;
}

static void an_inserted_store_with_an_empty_chain_is_chained_by_its_place(void **state) {
  insert_store(*state, DFG_OPERATION, TEST_OP_st);
  assert_string_equal(compiled(*state), "ld st ld sub ret");
}

static void an_inserted_store_that_nothing_follows_is_chained_by_its_place(void **state) {
  Fixture *const f = *state;
  DfgNode *const store = insert_store(f, DFG_INSTRUCTION, TEST_INSN_ST);
  dfg_connect(f->session, dfg_chain(store), dfg_value(store->previous, DAGFOLD_CHAIN));
  run(f, dfg_select);
  assert_ptr_equal(dfg_chain(store->next)->node, store);
  assert_string_equal(compiled(f), "ld st ld sub ret");
}

static void an_inserted_load_is_chained_by_its_place(void **state) {
  Fixture *const f = *state;
  dfg_store(f->entry, f->a, f->b, NULL);
  DfgNode *const second = dfg_store(f->entry, f->b, f->b, NULL);
  const unsigned type = I32;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_ld, DFG_CHAINED | DFG_ONLY_READS, 1, 1, &type};
  DfgNode *const loaded = dfg_create(f->session, &shape);
  dfg_connect(f->session, loaded->operands, f->b);
  dfg_insert(f->entry, second, loaded);
  finish(f->entry, dfg_value(loaded, 0));
  assert_string_equal(compiled(f), "st ld st ret");
}

static void results_come_from_the_profile(void **state) {
  Fixture *const f = *state;
  assert_int_equal(dfg_results(apply(f, TEST_OP_cmp, f->a, f->b).node)->type, TEST_TYPE_i8);
  assert_int_equal(apply(f, TEST_OP_udivrem, f->a, f->b).node->result_count, 2);
  assert_int_equal(apply(f, TEST_OP_st, f->a, f->b).node->result_count, 0);
  const DfgValue wide = dfg_constant(f->entry, TEST_TYPE_i64, 1);
  assert_int_equal(dfg_results(apply(f, TEST_OP_atomic_swap, f->a, wide).node)->type,
                   TEST_TYPE_i64);
}

static void builders_refuse_what_contradicts_the_profile(void **state) {
  Fixture *const f = *state;
  assert_null(apply(f, TEST_OP_add, f->a, dfg_constant(f->entry, TEST_TYPE_i64, 1)).node);
  expect_error(f, DFG_REFUSED, "an operand has a type");
  assert_null(apply(f, TEST_OP_fadd, f->a, f->b).node);
  expect_error(f, DFG_REFUSED, "a result has a type");
  assert_null(dfg_unary(f->entry, TEST_OP_add, I32, f->a).node);
  expect_error(f, DFG_REFUSED, "fewer operands");
  assert_null(dfg_return(f->entry, TEST_OP_ret, (const DfgValue[]){f->a, f->b}, 2));
  expect_error(f, DFG_REFUSED, "more operands");
  assert_null(dfg_unary(f->entry, TEST_OP_ret, I32, f->a).node);
  expect_error(f, DFG_REFUSED, "more results");
}

static void the_verifier_holds_operations_to_their_descriptions(void **state) {
  Fixture *const f = *state;
  const DfgValue wide = dfg_constant(f->entry, TEST_TYPE_i64, 1);
  DfgNode *const sum = apply(f, TEST_OP_adde, f->a, f->b).node;
  finish(f->entry, dfg_value(sum, 0));
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "glued to nothing");
  assert_false(dfg_select(f->session));
  expect_error(f, DFG_INVALID, "glued to nothing");
  dfg_connect(f->session, sum->operands, wide);
  assert_false(dfg_verify(f->session));
  expect_error(f, DFG_INVALID, "does not allow");
}

// Each `or` is replaced by its operand, and each has a user of its own.
static void a_long_run_of_forwarded_values_leaves_no_copy(void **state) {
  Fixture *const f = *state;
  DfgValue value = load(f, f->b);
  const DfgNode *const source = value.node;
  for (unsigned i = 0; i < 200; i++)
    dfg_store(f->entry, value = apply(f, TEST_OP_or, value, value), f->a, NULL);
  finish(f->entry, value);
  run(f, dfg_select);
  assert_int_equal(dfg_usage(f->session).nodes, 204);
  for (const DfgNode *node = source->next; node; node = node->next)
    assert_ptr_equal(node->operands[0].node, source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(only_harmless_nodes_may_follow_a_side_exit),
      WITH_FIXTURE(the_scheduler_lifts_no_store_above_an_exit),
      WITH_FIXTURE(a_division_is_not_lifted_to_its_load),
      WITH_FIXTURE(a_division_is_not_lifted_as_the_operand_of_a_fold),
      WITH_FIXTURE(a_division_takes_the_load_next_to_it),
      WITH_FIXTURE(a_volatile_load_does_not_sink_past_a_division),
      WITH_FIXTURE(a_division_is_folded_only_across_nothing),
      WITH_FIXTURE(an_unused_trap_stays_and_equal_ones_merge),
      WITH_FIXTURE(a_divisor_that_is_changed_is_looked_at_again),
      WITH_FIXTURE(an_instruction_may_say_whether_it_traps),
      WITH_FIXTURE(an_instruction_that_traps_is_not_lifted_to_its_load),
      WITH_FIXTURE(an_instruction_that_traps_is_not_lifted_as_the_operand_of_a_fold),
      WITH_FIXTURE(a_volatile_load_does_not_sink_past_an_instruction_that_traps),
      WITH_FIXTURE(glue_does_not_drag_a_division_across_an_effect),
      WITH_FIXTURE(a_glued_node_is_not_folded_across_a_division),
      WITH_FIXTURE(the_verifier_sees_a_division_cross_a_call),
      WITH_FIXTURE(loads_made_volatile_stay_apart_and_in_order),
      WITH_FIXTURE(no_load_crosses_one_that_is_made_atomic),
      WITH_FIXTURE(loads_made_plain_merge_and_go),
      WITH_FIXTURE(a_store_made_narrow_truncates),
      WITH_FIXTURE(an_instruction_made_volatile_keeps_its_place),
      WITH_FIXTURE(an_atomic_made_as_a_binary_is_an_effect),
      WITH_FIXTURE(a_store_that_claims_to_read_is_an_effect),
      WITH_FIXTURE(a_created_store_is_chained_by_its_place),
      WITH_FIXTURE(a_divisor_that_is_changed_after_a_side_exit_is_refused),
      WITH_FIXTURE(a_node_that_is_made_a_trap_after_a_side_exit_is_refused),
      WITH_FIXTURE(an_instruction_that_traps_after_a_side_exit_is_refused),
      WITH_FIXTURE(an_inner_instruction_that_traps_after_a_side_exit_is_refused),
      WITH_FIXTURE(the_first_exit_may_need_a_trap),
      WITH_FIXTURE(a_later_exit_that_needs_a_trap_is_refused),
      WITH_FIXTURE(a_trap_is_not_folded_across_a_side_exit),
      WITH_FIXTURE(loads_do_not_merge_across_a_store_without_a_chain),
      WITH_FIXTURE(no_load_is_folded_across_a_store_without_a_chain),
      WITH_FIXTURE(a_store_without_a_chain_that_takes_a_load_orders_the_others),
      WITH_FIXTURE(flags_do_not_drag_a_load_across_a_store_without_a_chain),
      WITH_FIXTURE(a_load_without_a_chain_stays_between_the_stores),
      WITH_FIXTURE(a_load_without_a_chain_is_folded_across_nothing),
      WITH_FIXTURE(an_inserted_store_with_an_empty_chain_is_chained_by_its_place),
      WITH_FIXTURE(an_inserted_store_that_nothing_follows_is_chained_by_its_place),
      WITH_FIXTURE(an_inserted_load_is_chained_by_its_place),
      WITH_FIXTURE(results_come_from_the_profile),
      WITH_FIXTURE(builders_refuse_what_contradicts_the_profile),
      WITH_FIXTURE(the_verifier_holds_operations_to_their_descriptions),
      WITH_FIXTURE(a_long_run_of_forwarded_values_leaves_no_copy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
