// Nodes, use lists, blocks, builders and the visitor.
#include "fixture.h"

static unsigned use_count(DfgValue value) {
  unsigned count = 0;
  for (const DfgOperand *use = *dfg_uses(value); use; use = dfg_next_use(use))
    count++;
  return count;
}

static void destroying_is_refused_in_a_block_or_in_use(void **state) {
  Fixture *const f = *state;
  const DfgValue sum = dfg_binary(f->entry, TEST_OP_add, f->a, f->b);
  const DfgValue twice = dfg_binary(f->entry, TEST_OP_add, sum, sum);
  assert_false(dfg_destroy(f->session, twice.node));
  expect_error(f, DFG_REFUSED, "still in a block: %3:i32 = add %2, %2, in block entry.0 of f");
  dfg_remove(sum.node);
  assert_false(dfg_destroy(f->session, sum.node));
  expect_error(f, DFG_REFUSED, "still used");
  assert_true(dfg_erase(f->session, twice.node));
  assert_int_equal(use_count(f->a), 1);
  assert_true(dfg_destroy(f->session, sum.node));
  assert_int_equal(use_count(f->a), 0);
  assert_int_equal(dfg_usage(f->session).nodes, 2);
}

static void memory_is_reused_with_hung_off_operands(void **state) {
  Fixture *const f = *state;
  const size_t in_use = dfg_usage(f->session).bytes_in_use;
  size_t reserved = 0;
  for (unsigned round = 0; round < 100; round++) {
    const DfgValue phi = dfg_phi(f->entry, I32);
    for (unsigned i = 0; i < 300; i++)
      assert_true(dfg_add_incoming(phi, i % 2 ? phi : f->a, f->entry));
    assert_int_equal(use_count(f->a), 150);
    assert_true(dfg_erase(f->session, phi.node));
    assert_int_equal(dfg_usage(f->session).bytes_in_use, in_use);
    reserved = round ? reserved : dfg_usage(f->session).bytes_reserved;
    assert_int_equal(dfg_usage(f->session).bytes_reserved, reserved);
  }
  assert_int_equal(f->entry->references, 0);
}

static void only_growable_nodes_grow(void **state) {
  Fixture *const f = *state;
  DfgNode *const fixed = dfg_binary(f->entry, TEST_OP_add, f->a, f->b).node;
  assert_null(dfg_grow(f->session, fixed, 1));
  expect_error(f, DFG_REFUSED, "fixed number of operands");
  DfgNode *const store = dfg_store(f->entry, f->a, f->b, NULL);
  const DfgValue many[] = {f->a, f->b, f->a, f->b, f->a, f->b, f->b};
  DfgNode *const call = dfg_call(f->entry, TEST_OP_call, I32, f->a, many, 7);
  assert_ptr_equal(dfg_chain(call)->node, store);
  assert_null(dfg_grow(f->session, call, DFG_MAX_OPERANDS));
  expect_error(f, DFG_REFUSED, "at most");
  assert_false(dfg_shrink(f->session, call, 7, 2));
  expect_error(f, DFG_REFUSED, "no such operands");
  assert_true(dfg_shrink(f->session, call, 1, 1));
  finish(f->entry, f->a);
  expect_within(written_by(f, dfg_dump), "call %0, %1, %1, %0, %1, %0, %1 after %3\n");
}

static void replacing_moves_the_uses_of_one_result(void **state) {
  Fixture *const f = *state;
  const DfgShape shape = {DFG_OPERATION, TEST_OP_udivrem, 0, 2, 2, (const unsigned[]){I32, I32}};
  DfgNode *const both = dfg_add(f->entry, &shape, (const DfgValue[]){f->a, f->b});
  finish(f->entry, dfg_binary(f->entry, TEST_OP_sub, dfg_value(both, 0), dfg_value(both, 1)));
  assert_true(dfg_replace(f->session, dfg_value(both, 1), f->b));
  assert_true(dfg_replace(f->session, f->b, f->b));
  expect_within(written_by(f, dfg_dump), "sub %2, %1\n");
  assert_false(dfg_replace(f->session, f->a, dfg_constant(f->entry, TEST_TYPE_i64, 1)));
  expect_error(f, DFG_REFUSED, "another type");
  assert_false(dfg_replace(f->session, f->a, dfg_value(both, 2)));
  expect_error(f, DFG_REFUSED, "no such result");
}

static void bad_requests_are_errors_and_nulls_pass_through(void **state) {
  Fixture *const f = *state;
  const DfgValue bad = dfg_binary(f->entry, dfg_opcode(f->session, "nonsense"), f->a, f->b);
  assert_null(finish(f->entry, dfg_load(f->entry, I32, bad, NULL)));
  assert_null(dfg_jump(dfg_add_block(NULL, "x"), NULL));
  assert_false(dfg_run(f->session, &(DfgPass)DFG_PASS(dfg_dump), 1));
  expect_error(f, DFG_REFUSED, "no node named 'nonsense'");
  assert_null(dfg_constant(f->entry, 9999, 1).node);
  expect_error(f, DFG_REFUSED, "a type that the target lacks");
  assert_null(dfg_load(f->entry, I32, f->a, &(DfgAccess){.type = TEST_TYPE_i8}).node);
  expect_error(f, DFG_REFUSED, "extends");
  assert_null(dfg_add_local(f->function, "x", 4, 3));
  expect_error(f, DFG_REFUSED, "power of two");
  assert_int_equal(dfg_usage(f->session).nodes, 2);
  finish(f->entry, f->a);
  assert_null(dfg_store(f->entry, f->a, f->b, NULL));
  expect_error(f, DFG_REFUSED, "terminator");
}

static void builders_order_effects_but_not_reads(void **state) {
  Fixture *const f = *state;
  dfg_store(f->entry, f->a, f->b, &(DfgAccess){.type = TEST_TYPE_i8});
  dfg_load(f->entry, I32, f->a, NULL);
  dfg_load(f->entry, I32, f->b, NULL);
  finish(f->entry, dfg_load(f->entry, I32, f->b, &(DfgAccess){.is_volatile = true}));
  dfg_constant(f->entry, TEST_TYPE_i8, 255);
  assert_string_equal(written_by(f, dfg_dump), "function @f\nentry.0:\n"
                                               "  %0:i32 = argument 0\n"
                                               "  %1:i32 = argument 1\n"
                                               "  %2 = st %0, %1 [i8 trunc align 1]\n"
                                               "  %3:i32 = ld %0 [i32 align 4] after %2\n"
                                               "  %4:i32 = ld %1 [i32 align 4] after %2\n"
                                               "  %5 = token_factor %3, %4\n"
                                               "  %6:i32 = ld %1 [i32 volatile align 4] after %5\n"
                                               "  %7:i8 = imm -1\n"
                                               "  %8 = ret %6 after %6\n");
}

static void blocks_know_their_successors_and_structure(void **state) {
  Fixture *const f = *state;
  DfgBlock *const loop = dfg_add_block(f->function, "loop"), *const end =
                                                                 dfg_add_block(f->function, "end");
  assert_false(dfg_is_terminated(f->entry));
  dfg_branch(f->entry, f->a, end, loop);
  assert_true(dfg_is_terminated(f->entry));
  assert_true(dfg_add_case(dfg_switch(loop, TEST_OP_switch, f->b, loop), 7, end));
  finish(end, f->a);
  dfg_set_structure(loop, end, loop);
  loop->scope = dfg_add_scope(f->session, dfg_add_scope(f->session, NULL, "a.c", 1), "a.c", 9);
  expect_within(written_by(f, dfg_dump), "loop.1: merge end.2 continue loop.1 at a.c:9 in a.c:1\n");
  DfgSuccessors all = dfg_successors(f->entry);
  assert_ptr_equal(dfg_next_successor(&all), end);
  assert_ptr_equal(dfg_next_successor(&all), loop);
  assert_null(dfg_next_successor(&all));
  run(f, dfg_select);
  all = dfg_successors(loop);
  assert_ptr_equal(dfg_next_successor(&all), loop);
  assert_ptr_equal(dfg_next_successor(&all), end);
  assert_null(dfg_next_successor(&all));
}

static void what_is_referred_to_is_not_destroyed(void **state) {
  Fixture *const f = *state;
  DfgBlock *const other = dfg_add_block(f->function, "other");
  DfgNode *const label = dfg_label(f->entry, other).node;
  assert_false(dfg_destroy_block(f->entry));
  expect_error(f, DFG_REFUSED, "holds nodes");
  assert_false(dfg_destroy_block(other));
  expect_error(f, DFG_REFUSED, "referred to");
  DfgNode *const sum = dfg_binary(f->entry, TEST_OP_add, f->a, f->b).node;
  DfgNode *const outsiders[] = {label, sum};
  for (unsigned i = 0; i < 2; i++) {
    dfg_remove(outsiders[i]);
    assert_false(dfg_clear_function(f->function));
    expect_error(f, DFG_REFUSED, "something outside");
    dfg_insert(f->entry, NULL, outsiders[i]);
  }
  assert_true(dfg_clear_function(f->function));
  assert_int_equal(dfg_usage(f->session).nodes, 0);
  assert_string_equal(written_by(f, dfg_dump), "declare @f\n");
}

typedef struct Log {
  char text[32];
  char stop_at, skip_at;
} Log;

static DfgStep note(void *context, int letter) {
  Log *const log = context;
  log->text[strlen(log->text)] = (char)letter;
  return letter == log->stop_at ? DFG_STOP : letter == log->skip_at ? DFG_SKIP : DFG_CONTINUE;
}

static DfgStep open_function(void *log, DfgFunction *function) {
  return note(log, *function->name);
}
static DfgStep see_variable(void *log, DfgVariable *variable) { return note(log, *variable->name); }
static DfgStep open_block(void *log, DfgBlock *block) { return note(log, *block->label); }
static DfgStep see_node(void *log, DfgNode *node) { return note(log, '0' + (int)node->index); }
static DfgStep close_block(void *log, DfgBlock *block) {
  return note(log, *block->label - 'a' + 'A');
}
static DfgStep close_function(void *log, DfgFunction *function) {
  return note(log, *function->name - 'a' + 'A');
}

static void the_visitor_goes_both_ways_and_stops(void **state) {
  static const DfgVisitor visitor = {open_function, see_variable, open_block,
                                     see_node,      close_block,  close_function};
  static const struct {
    DfgDirection direction;
    char stop_at, skip_at;
    const char *expected;
  } walks[] = {{DFG_FORWARD, 0, 0, "fxye01En2NF"}, {DFG_REVERSE, 0, 0, "fn2Ne10EyxF"},
               {DFG_FORWARD, 0, 'e', "fxyeEn2NF"}, {DFG_FORWARD, 0, 'f', "fF"},
               {DFG_FORWARD, 'x', 0, "fx"},        {DFG_REVERSE, '1', 0, "fn2Ne1"},
               {DFG_FORWARD, 'E', 0, "fxye01E"},   {DFG_REVERSE, 'n', 0, "fn"}};
  Fixture *const f = *state;
  dfg_add_local(f->function, "x", 4, 4);
  dfg_add_local(f->function, "y", 4, 4);
  finish(dfg_add_block(f->function, "next"), f->a);
  dfg_number_nodes(f->function);
  for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
    Log log = {"", walks[i].stop_at, walks[i].skip_at};
    assert_int_equal(dfg_visit_module(f->session, walks[i].direction, &visitor, &log),
                     !log.stop_at);
    assert_string_equal(log.text, walks[i].expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(destroying_is_refused_in_a_block_or_in_use),
      WITH_FIXTURE(memory_is_reused_with_hung_off_operands),
      WITH_FIXTURE(only_growable_nodes_grow),
      WITH_FIXTURE(replacing_moves_the_uses_of_one_result),
      WITH_FIXTURE(bad_requests_are_errors_and_nulls_pass_through),
      WITH_FIXTURE(builders_order_effects_but_not_reads),
      WITH_FIXTURE(blocks_know_their_successors_and_structure),
      WITH_FIXTURE(what_is_referred_to_is_not_destroyed),
      WITH_FIXTURE(the_visitor_goes_both_ways_and_stops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
