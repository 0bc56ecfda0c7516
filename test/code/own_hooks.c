// What the selector for Understood.td does without hooks, and with them.
#include "test/isel/graph.h"
#include "test/unit.h"
#include "understood.h"

typedef struct Selection {
  DagfoldOutcome outcome;
  char built[80];
} Selection;

static Node *add_node(Graph *graph, unsigned opcode, unsigned operand_count) {
  Node *const node = graph_add(graph, opcode, 1, operand_count);
  node->types[0] = T_TYPE_i32;
  return node;
}

static Selection select_with(DagfoldHook *const *hooks, unsigned opcode, int64_t number) {
  Graph graph = {&t_target};
  Node *const root = add_node(&graph, opcode, 2);
  root->operands[0].node = add_node(&graph, 0, 0);
  Node *const constant = root->operands[1].node = add_node(&graph, T_OP_imm, 0);
  constant->constant = number;
  Selection selection = {t_select(&(DagfoldSelector){&graph, .hooks = hooks}, root)};
  const char *const log = buffer_string(&graph.log);
  snprintf(selection.built, sizeof selection.built, "%.*s", (int)strcspn(log, "\n"), log);
  graph_free(&graph);
  return selection;
}

static void assert_outcome(Selection selection, DagfoldStatus status, unsigned hook) {
  assert_int_equal(selection.outcome.status, status);
  assert_int_equal(selection.outcome.hook, hook);
}

TEST(understood_code_needs_no_hook) {
  assert_string_equal(select_with(NULL, T_OP_add, 127).built, "i1:i32 = ADDI n1 127:i32");
  assert_string_equal(select_with(NULL, T_OP_add, 128).built, "i1:i32 = ADD n1 n2");
  assert_string_equal(select_with(NULL, T_OP_sub, 5).built, "i1:i32 = ADDI n1 -5:i32");
  assert_outcome(select_with(NULL, T_OP_mul, 7), DAGFOLD_NO_PATTERN, 0);
  assert_outcome(select_with(NULL, T_OP_xor, 1), DAGFOLD_MISSING_HOOK, T_HOOK_cheap);
}

TEST(undefined_behaviour_is_not_guessed) {
  assert_outcome(select_with(NULL, T_OP_mul, 6), DAGFOLD_SELECTED, 0);
  assert_outcome(select_with(NULL, T_OP_mul, 0), DAGFOLD_MISSING_HOOK, T_HOOK_divisor);
  assert_outcome(select_with(NULL, T_OP_sub, INT32_MIN), DAGFOLD_BUILD_FAILED, T_HOOK_negated);
  assert_outcome(select_with(NULL, T_OP_and, 1), DAGFOLD_BUILD_FAILED, T_HOOK_own_slot);
}

static bool is_even(const DagfoldCall *call) { return call->immediate % 2 == 0; }

static bool give_nine(const DagfoldCall *call) {
  call->results[0].number = 9;
  return true;
}

TEST(a_hosts_hook_wins) {
  DagfoldHook *const hooks[T_HOOKS] = {[T_HOOK_small] = is_even, [T_HOOK_negated] = give_nine};
  assert_string_equal(select_with(hooks, T_OP_add, 127).built, "i1:i32 = ADD n1 n2");
  assert_string_equal(select_with(hooks, T_OP_add, 128).built, "i1:i32 = ADDI n1 128:i32");
  assert_string_equal(select_with(hooks, T_OP_sub, 5).built, "i1:i32 = ADDI n1 9:i32");
  assert_outcome(select_with(hooks, T_OP_mul, 6), DAGFOLD_SELECTED, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(understood_code_needs_no_hook),
      cmocka_unit_test(undefined_behaviour_is_not_guessed),
      cmocka_unit_test(a_hosts_hook_wins),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
