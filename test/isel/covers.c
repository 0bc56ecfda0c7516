// Nonterminals and the cheapest cover at run time: traces, use counts, failures and limits.
#include "ruled.h"
#include "test/isel/graph.h"
#include "test/unit.h"

typedef struct Fixture {
  Graph graph; // first, so that the trace finds the fixture from its host
  bool features[T_FEATURES];
  DagfoldHook *hooks[T_HOOKS];
  uint64_t uses[T_PATTERNS];
  Buffer trace;
} Fixture;

static bool is_small(const DagfoldCall *call) { return call->immediate < 8; }

static bool negate(const DagfoldCall *call) {
  call->results[0].number = -call->immediate;
  return true;
}

// Lines lose their places, which change with the description.
static void add_line(void *host, DagfoldNode node, const char *line) {
  buffer_format(&((Fixture *)host)->trace, "n%u:%s\n", ((Node *)node)->id, strchr(line, ' '));
}

static Fixture start(void) {
  Fixture f = {.graph = {.target = &t_target, .is_tree = true}};
  for (unsigned i = 1; i < T_HOOKS; i++)
    f.hooks[i] = dagfold_never;
  f.hooks[T_HOOK_small] = is_small;
  f.hooks[T_HOOK_negated] = negate;
  return f;
}

static void finish(Fixture *f) {
  graph_free(&f->graph);
  buffer_free(&f->trace);
}

static Node *op(Fixture *f, unsigned opcode, Node *first, Node *second) {
  Node *const node = graph_add(&f->graph, opcode, 1, (first ? 1U : 0U) + (second ? 1U : 0U));
  node->types[0] = T_TYPE_i32;
  node->operands[0].node = first;
  if (second)
    node->operands[1].node = second;
  return node;
}

static Node *value(Fixture *f) { return op(f, 0, NULL, NULL); }

static Node *number(Fixture *f, int64_t constant) {
  Node *const node = op(f, T_OP_imm, NULL, NULL);
  node->constant = constant;
  return node;
}

static Node *nest(Fixture *f, unsigned opcode, Node *node, unsigned depth) {
  while (depth--)
    node = op(f, opcode, node, NULL);
  return node;
}

static DagfoldOutcome run(Fixture *f, Node *root) {
  const DagfoldSelector selector = {f, f->features, f->hooks, .trace = add_line, .uses = f->uses};
  graph_clear_log(&f->graph);
  VEC_EACH (node, &f->graph.nodes)
    (*node)->label = 0;
  return t_select(&selector, root);
}

static const char *built(Fixture *f, Node *root) {
  assert_int_equal(run(f, root).status, DAGFOLD_SELECTED);
  return buffer_string(&f->graph.log);
}

static unsigned count_in(const char *text, const char *part) {
  unsigned count = 0;
  for (; (text = strstr(text, part)); text++)
    count++;
  return count;
}

TEST(a_trace_tells_of_rules_and_of_what_is_beaten) {
  Fixture f = start();
  Node *const x = value(&f);
  Node *const root = op(&f, T_OP_test, op(&f, T_OP_flip, x, NULL), NULL);
  assert_string_equal(built(&f, root), "i1:i32 = SQUARE n1\nn2 -> i1\n");
  const char *trace = buffer_string(&f.trace);
  static const char *const lines[] = {"n1: term: chosen\n", "n1: term: beaten\n",
                                      "n2: SQUARE: chosen\n"};
  for (size_t i = 0; i < COUNT_OF(lines); i++)
    assert_non_null(trace = strstr(trace, lines[i]));
  finish(&f);
}

TEST(a_trace_has_one_verdict_on_each_definition) {
  Fixture f = start();
  Node *const two = number(&f, 2);
  built(&f, op(&f, T_OP_test, op(&f, T_OP_join, two, number(&f, 3)), NULL));
  const char *const trace = buffer_string(&f.trace);
  assert_int_equal(count_in(trace, "n2: term: "), 3); // the rules that match, some in two ways
  assert_int_equal(count_in(trace, "n2: term: rejected: no better"), 2);
  finish(&f);
}

TEST(uses_count_best_rules_and_winners_but_no_prices) {
  Fixture f = start();
  Node *const root = op(&f, T_OP_test, nest(&f, T_OP_flip, value(&f), 1), NULL);
  const DagfoldOutcome outcome = run(&f, root);
  uint64_t total = 0;
  for (unsigned i = 0; i < T_PATTERNS; i++)
    total += f.uses[i];
  assert_int_equal(f.uses[outcome.pattern], 1);
  assert_int_equal(total, count_in(buffer_string(&f.trace), "chosen"));
  assert_null(strstr(buffer_string(&f.trace), "FLIP"));
  finish(&f);
}

TEST(a_rule_that_lacks_a_hook_stops_the_selection) {
  static const unsigned hooks[] = {T_HOOK_small, T_HOOK_negated};
  for (size_t i = 0; i < COUNT_OF(hooks); i++) {
    Fixture f = start();
    Node *const base = value(&f);
    Node *const root = op(&f, T_OP_based, op(&f, T_OP_sub, base, number(&f, 5)), NULL);
    assert_string_equal(built(&f, root), "i1:i32 = PLACE n0 %:? -5:?\nn3 -> i1\n");
    f.hooks[hooks[i]] = NULL;
    const DagfoldOutcome outcome = run(&f, root);
    assert_int_equal(outcome.status, DAGFOLD_MISSING_HOOK);
    assert_int_equal(outcome.hook, hooks[i]);
    assert_string_equal(buffer_string(&f.graph.log), "");
    finish(&f);
  }
}

TEST(a_rule_whose_transform_or_instruction_fails_replaces_nothing) {
  Fixture f = start();
  Node *const base = value(&f);
  Node *const difference = op(&f, T_OP_based, op(&f, T_OP_sub, base, number(&f, 5)), NULL);
  f.hooks[T_HOOK_negated] = dagfold_never;
  const DagfoldOutcome outcome = run(&f, difference);
  assert_int_equal(outcome.status, DAGFOLD_BUILD_FAILED);
  assert_int_equal(outcome.hook, T_HOOK_negated);
  assert_string_equal(buffer_string(&f.graph.log), "");

  Node *const joined = op(&f, T_OP_test, op(&f, T_OP_join, base, number(&f, 1)), NULL);
  assert_int_equal(count_in(built(&f, joined), " = "), 2);
  f.graph.failing_build = 1;
  assert_int_equal(run(&f, joined).status, DAGFOLD_BUILD_FAILED);
  assert_string_equal(buffer_string(&f.graph.log), "");
  finish(&f);
}

TEST(a_very_deep_tree_is_priced_without_recursion) {
  enum { DEPTH = 100000 };
  Fixture f = start();
  Node *const deepest = op(&f, T_OP_flip, value(&f), NULL), *node = deepest;
  for (unsigned i = 0; i < DEPTH; i++) {
    Node *const side = i % 2 ? number(&f, 100) : NULL;
    node = side ? op(&f, T_OP_join, side, node) : op(&f, T_OP_flip, node, NULL);
  }
  assert_non_null(strstr(built(&f, op(&f, T_OP_test, node, NULL)), "SQUARE"));
  assert_int_not_equal(deepest->label, 0);
  finish(&f);
}

// Two flips cancel, so the right input is an even number of them up.
TEST(recursion_stops_where_the_selection_can_remember_no_more) {
  Fixture f = start();
  assert_string_equal(built(&f, op(&f, T_OP_test, nest(&f, T_OP_flip, value(&f), 40), NULL)),
                      "i1:i32 = SQUARE n0\nn41 -> i1\n");
  graph_clear(&f.graph);
  const char *const log = built(&f, op(&f, T_OP_test, nest(&f, T_OP_flip, value(&f), 400), NULL));
  static const char start_of_log[] = "i1:i32 = SQUARE n";
  assert_memory_equal(log, start_of_log, sizeof start_of_log - 1);
  const long input = strtol(log + sizeof start_of_log - 1, NULL, 10);
  assert_in_range(input, 400 - 2 * 64, 400 - 40);
  assert_int_equal(input % 2, 0);
  finish(&f);
}

// Multiplied out, this would have 2^60 leaves.
TEST(a_value_that_rules_meet_twice_is_derived_and_built_once) {
  Fixture f = start();
  Node *node = value(&f);
  for (unsigned i = 0; i < 60; i++)
    node = op(&f, T_OP_join, node, node);
  f.graph.is_tree = false;
  assert_in_range(count_in(built(&f, op(&f, T_OP_test, node, NULL)), " = "), 1, 256);
  finish(&f);
}

TEST(an_effect_under_too_many_nodes_stays) {
  for (unsigned above = 7; above <= 8; above++) {
    Fixture f = start();
    Node *const load = op(&f, T_OP_ld, value(&f), NULL);
    const char *const log = built(&f, op(&f, T_OP_one, nest(&f, T_OP_test, load, above), NULL));
    assert_int_equal(count_in(log, "accesses n1"), above == 7);
    finish(&f);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_trace_tells_of_rules_and_of_what_is_beaten),
      cmocka_unit_test(a_trace_has_one_verdict_on_each_definition),
      cmocka_unit_test(uses_count_best_rules_and_winners_but_no_prices),
      cmocka_unit_test(a_rule_that_lacks_a_hook_stops_the_selection),
      cmocka_unit_test(a_rule_whose_transform_or_instruction_fails_replaces_nothing),
      cmocka_unit_test(a_very_deep_tree_is_priced_without_recursion),
      cmocka_unit_test(recursion_stops_where_the_selection_can_remember_no_more),
      cmocka_unit_test(a_value_that_rules_meet_twice_is_derived_and_built_once),
      cmocka_unit_test(an_effect_under_too_many_nodes_stays),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
