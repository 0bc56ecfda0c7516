// The selector for Coded.td: the description's C, its awkward text, and tracing. It is linked with
// a second selector, which shows that two fit in one program.
#include "coded_selector.h"
#include "hooked.h"
#include "test/isel/graph.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

DagfoldHook select_named;

bool select_named(const DagfoldCall *call) {
  call->results[0] = dagfold_immediate(42, call->type);
  return true;
}

static Node *op(Graph *graph, unsigned opcode, Node *first, Node *second) {
  Node *const node = graph_add(graph, opcode, 1, (first ? 1U : 0U) + (second ? 1U : 0U));
  node->types[0] = CODED_TYPE_i32;
  node->operands[0].node = first;
  if (second)
    node->operands[1].node = second;
  return node;
}

static void expect(const DagfoldSelector *selector, Node *root, const char *start_of_log) {
  Graph *const graph = selector->host;
  graph_clear_log(graph);
  assert_int_equal(coded_select(selector, root).status, DAGFOLD_SELECTED);
  assert_true(graph->log.length >= strlen(start_of_log));
  graph->log.length = strlen(start_of_log);
  assert_string_equal(buffer_string(&graph->log), start_of_log);
}

static void runs_each_kind_of_code(void **state) {
  (void)state;
  Graph graph = {.target = &coded_target};
  const DagfoldSelector selector = {.host = &graph};
  Node *const value = op(&graph, 0, NULL, NULL), *const number =
                                                     op(&graph, CODED_OP_imm, NULL, NULL);
  Node *const sum = op(&graph, CODED_OP_add, value, number);
  number->constant = 99;
  expect(&selector, sum, "i1:i32 = int n0 198:i32\n");
  number->constant = 100;
  expect(&selector, sum, "i1:i32 = LONG n0 n1\n");
  expect(&selector, op(&graph, CODED_OP_frameindex, NULL, NULL), "i1:i32 = ONE &n3\n");
  expect(&selector, op(&graph, CODED_OP_abs, value, NULL), "i1:i32 = LONG n0 %while:i32\n");
  expect(&selector, op(&graph, CODED_OP_bswap, value, NULL), "i1:i32 = ONE 42:i32\n");
  expect(&selector, op(&graph, CODED_OP_xor, value, value), "i1:i32 = 0\"; #error \\\n");
  assert_int_equal(coded_select(&selector, op(&graph, CODED_OP_xor, value, number)).status,
                   DAGFOLD_NO_PATTERN);
  graph_free(&graph);
}

static void computes_features(void **state) {
  (void)state;
  Graph graph = {.target = &coded_target};
  bool features[CODED_FEATURES];
  const DagfoldSelector selector = {.host = &graph, .features = features};
  Node *const value = op(&graph, 0, NULL, NULL), *const sum =
                                                     op(&graph, CODED_OP_add, value, value);
  coded_compute_features(&graph, features);
  expect(&selector, sum, "i1:i32 = LONG");
  graph.failing_build = 7;
  coded_compute_features(&graph, features);
  assert_true(features[CODED_FEATURE_Has_Fast_error] && !features[CODED_FEATURE_Never]);
  expect(&selector, sum, "i1:i32 = FAST");
  graph_free(&graph);
}

static void keeps_text_as_it_is(void **state) {
  (void)state;
  const DagfoldRegister *const registers = coded_target.registers;
  assert_string_equal(registers[CODED_REG_while].assembly, "*/ \"?\?/");
  assert_string_equal(registers[CODED_REG_a_b].assembly, "\303\2510");
  assert_string_equal(registers[CODED_REG_a_b_2].assembly, "line\nbreak\\");
  assert_int_equal(dagfold_find_register(&coded_target, "a+b"), CODED_REG_a_b_3);
  assert_int_equal(dagfold_find_class(&coded_target, "GPR"), CODED_CLASS_GPR);
  assert_int_equal(dagfold_find_instruction(&coded_target, "0\"; #error \\"), CODED_INSN_0_error);
  assert_int_equal(dagfold_find_instruction(&t_target, "int"), 0);
  assert_string_equal(dagfold_instruction(&coded_target, CODED_INSN_int).assembly,
                      "?\?= ?\?( \" \\ \t1 %s */ /*");
  assert_string_equal(dagfold_instruction(&coded_target, CODED_INSN_FAST).assembly, "0");
  const char *const text = dagfold_instruction(&coded_target, CODED_INSN_LONG).assembly;
  assert_int_equal(strlen(text), 10000);
  for (int i = 0; i < 10000; i++)
    assert_int_equal(text[i], '0' + i % 10);
}

static void log_line(void *host, DagfoldNode node, const char *line) {
  buffer_format(&((Graph *)host)->log, "n%u %s\n", ((Node *)node)->id, strstr(line, "Coded.td"));
}

static void traces_and_counts(void **state) {
  (void)state;
  Graph graph = {.target = &coded_target};
  uint64_t uses[CODED_PATTERNS] = {0};
  const DagfoldSelector selector = {.host = &graph, .trace = log_line, .uses = uses};
  Node *const number = op(&graph, CODED_OP_imm, NULL, NULL), *const sum = op(&graph, CODED_OP_add,
                                                                             number, number);
  number->constant = 100;
  expect(&selector, sum,
         "n1 Coded.td:41: int: rejected: code small\n"
         "n1 Coded.td:42: FAST: rejected: feature Has*/Fast\n#error\n"
         "n1 Coded.td:43: LONG: chosen\n");
  assert_int_equal(uses[coded_select(&selector, sum).pattern], 2);
  graph_free(&graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(runs_each_kind_of_code), cmocka_unit_test(computes_features),
      cmocka_unit_test(keeps_text_as_it_is), cmocka_unit_test(traces_and_counts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
