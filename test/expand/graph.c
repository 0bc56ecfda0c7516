// The graph library selects the nodes of expansions, and keeps their traps in place.
#include SELECTOR_HEADER
#include <dagfold/graph.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { I32 = TRAPS_TYPE_i32 };

typedef struct Fixture {
  DfgSession *session;
  DfgBlock *block;
  DfgValue a, b;
  char text[256];
} Fixture;

static Fixture start(void) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &traps_target, .verify = true});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  const DfgValue a = dfg_argument(block, I32, 0);
  return (Fixture){session, block, a, dfg_argument(block, I32, 1), ""};
}

static void store(Fixture *fixture) { dfg_store(fixture->block, fixture->a, fixture->b, NULL); }

// Lists the instructions, with a mark on each that may trap, and closes the session.
static const char *selected(Fixture *fixture, DfgValue result) {
  static const DfgPass passes[] = {DFG_PASS(dfg_select), DFG_PASS(dfg_remove_dead)};
  dfg_return(fixture->block, TRAPS_OP_ret, &result, 1);
  dfg_run(fixture->session, passes, sizeof passes / sizeof *passes);
  assert_string_equal(dfg_error(fixture->session), "");
  for (const DfgNode *node = fixture->block->first; node; node = node->next) {
    const size_t length = strlen(fixture->text);
    assert_int_not_equal(node->kind, DFG_OPERATION);
    if (node->kind == DFG_INSTRUCTION)
      snprintf(fixture->text + length, sizeof fixture->text - length, "%s%s%s", length ? " " : "",
               dagfold_instruction(&traps_target, node->instruction).name,
               node->flags & DFG_MAY_TRAP ? "!" : "");
  }
  dfg_close(fixture->session);
  return fixture->text;
}

static void a_remainder_traps_in_its_division(void **state) {
  (void)state;
  Fixture f = start();
  store(&f);
  const DfgValue remainder = dfg_binary(f.block, TRAPS_OP_srem, f.a, f.b);
  store(&f);
  assert_string_equal(selected(&f, remainder), "ST DIV! MUL SUB ST RET");
}

static void an_unused_remainder_keeps_only_its_trap(void **state) {
  (void)state;
  Fixture f = start();
  dfg_binary(f.block, TRAPS_OP_srem, f.a, f.b);
  assert_string_equal(selected(&f, f.a), "DIV! RET");
}

static void a_safe_remainder_gains_no_trap(void **state) {
  (void)state;
  Fixture f = start();
  const DfgValue by_seven = dfg_binary(f.block, TRAPS_OP_srem, f.a, dfg_constant(f.block, I32, 7));
  const DfgValue declared_safe = dfg_binary(f.block, TRAPS_OP_srem, by_seven, f.b);
  declared_safe.node->flags &= (uint16_t)~DFG_MAY_TRAP;
  assert_string_equal(selected(&f, declared_safe), "LI DIV MUL SUB DIV MUL SUB RET");
}

static void traps_follow_the_source(void **state) {
  (void)state;
  Fixture f = start();
  dfg_binary(f.block, TRAPS_OP_udiv, f.a, f.b);
  assert_string_equal(selected(&f, dfg_binary(f.block, TRAPS_OP_mulhs, f.a, f.b)),
                      "QUO! MUL LI ADD DIV RET");
}

static void a_folded_trap_happens_once(void **state) {
  (void)state;
  Fixture f = start();
  const DfgValue ones = dfg_constant(f.block, I32, -1);
  const DfgValue remainder = dfg_binary(f.block, TRAPS_OP_srem, f.a, f.b);
  assert_string_equal(selected(&f, dfg_binary(f.block, TRAPS_OP_and, remainder, ones)),
                      "DIV! MUL SUB RET");
}

static void a_node_may_come_to_trap_by_an_expansion(void **state) {
  (void)state;
  assert_true(dagfold_node_info(&traps_target, TRAPS_OP_bswap).flags &
              DAGFOLD_NODE_MAY_BECOME_TRAP);
  assert_false(dagfold_node_info(&traps_target, TRAPS_OP_mulhs).flags &
               DAGFOLD_NODE_MAY_BECOME_TRAP);
  Fixture f = start();
  assert_string_equal(selected(&f, dfg_unary(f.block, TRAPS_OP_bswap, I32, f.a)), "CHECK! RET");
}

static void conditions_and_constants_become_leaves(void **state) {
  (void)state;
  Fixture f = start();
  assert_string_equal(selected(&f, dfg_compare(f.block, TRAPS_COND_SETLE, I32, f.a, f.b)),
                      "SLT LI XOR RET");
}

static void an_expansion_may_be_an_old_value(void **state) {
  (void)state;
  Fixture f = start();
  const DfgValue sum = dfg_binary(f.block, TRAPS_OP_add, f.a, f.b);
  assert_string_equal(
      selected(&f, dfg_binary(f.block, TRAPS_OP_or, sum, dfg_constant(f.block, I32, 0))),
      "ADD RET");
}

static void all_users_move_to_the_new_nodes(void **state) {
  (void)state;
  enum { USERS = 40 };
  Fixture f = start();
  const DfgValue remainder = dfg_binary(f.block, TRAPS_OP_srem, f.a, f.b);
  for (unsigned i = 0; i < USERS; i++)
    dfg_store(f.block, remainder, f.b, NULL);
  const char *const text = selected(&f, remainder);
  assert_memory_equal(text, "DIV! MUL SUB ST ", strlen("DIV! MUL SUB ST "));
  assert_int_equal(strlen(text), strlen("DIV! MUL SUB RET") + USERS * strlen("ST "));
}

static void a_chain_is_never_dropped(void **state) {
  (void)state;
  Fixture f = start();
  const unsigned type = I32;
  const DfgShape shape = {DFG_OPERATION, TRAPS_OP_bswap, DFG_CHAINED, 1, 1, &type};
  const DfgValue result = dfg_value(dfg_add(f.block, &shape, &f.a), 0);
  dfg_return(f.block, TRAPS_OP_ret, &result, 1);
  assert_false(dfg_select(f.session));
  assert_non_null(strstr(dfg_error(f.session), "that its expansion does not give"));
  dfg_close(f.session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_remainder_traps_in_its_division),
      cmocka_unit_test(an_unused_remainder_keeps_only_its_trap),
      cmocka_unit_test(a_safe_remainder_gains_no_trap),
      cmocka_unit_test(traps_follow_the_source),
      cmocka_unit_test(a_folded_trap_happens_once),
      cmocka_unit_test(a_node_may_come_to_trap_by_an_expansion),
      cmocka_unit_test(conditions_and_constants_become_leaves),
      cmocka_unit_test(an_expansion_may_be_an_old_value),
      cmocka_unit_test(all_users_move_to_the_new_nodes),
      cmocka_unit_test(a_chain_is_never_dropped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
