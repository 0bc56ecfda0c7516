// What the selector for Hooked.td does with particular graphs.
#include "hooked.h"
#include "test/isel/graph.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Fixture {
  Graph graph;
  bool features[T_FEATURES];
  DagfoldHook *hooks[T_HOOKS];
  Node *entry, *a, *b; // n0, n1 and n2
} Fixture;

static bool is_small(const DagfoldCall *call) {
  return call->immediate > -100 && call->immediate < 100;
}
static bool has_even_id(const DagfoldCall *call) { return ((Node *)call->value.node)->id % 2 == 0; }
static bool is_acquiring(const DagfoldCall *call) {
  return ((Node *)call->value.node)->memory.ordering == DAGFOLD_ACQUIRE;
}

static bool negate(const DagfoldCall *call) {
  call->results[0].number = -call->immediate;
  return true;
}

static bool select_address(const DagfoldCall *call) {
  const Node *const node = call->value.node;
  const Node *const offset = node->opcode == T_OP_add ? node->operands[1].node : NULL;
  call->results[0] = dagfold_use(offset ? node->operands[0] : call->value);
  call->results[1] = dagfold_immediate(offset ? offset->constant : 0, call->type);
  return true;
}

static bool spread(const DagfoldCall *call) {
  call->results[2] = dagfold_use(call->value);
  return select_address(call);
}

static bool peel(const DagfoldCall *call) {
  call->results[0] = dagfold_use(((Node *)call->value.node)->operands[0]);
  return true;
}

static Node *typed(Fixture *f, unsigned type, unsigned opcode, Node *first, Node *second) {
  Node *const node = graph_add(&f->graph, opcode, 2, (first ? 1U : 0U) + (second ? 1U : 0U));
  node->type_count = type != 0;
  node->types[0] = node->types[1] = type;
  node->operands[0].node = first;
  if (second)
    node->operands[1].node = second;
  return node;
}

static Node *op(Fixture *f, unsigned opcode, Node *first, Node *second) {
  return typed(f, T_TYPE_i32, opcode, first, second);
}

static Node *constant(Fixture *f, unsigned type, int64_t number) {
  Node *const node = typed(f, type, T_OP_imm, NULL, NULL);
  node->constant = number;
  return node;
}

static Node *number(Fixture *f, int64_t value) { return constant(f, T_TYPE_i32, value); }

static Node *after(Node *chain, Node *node) {
  node->chain = chain;
  return node;
}

static Node *load(Fixture *f, Node *chain, Node *address) {
  return after(chain, op(f, T_OP_ld, address, NULL));
}

static Node *store(Fixture *f, Node *chain, Node *value, Node *address) {
  return after(chain, typed(f, 0, T_OP_st, value, address));
}

static int set_up(void **state) {
  Fixture *const f = *state = memory_zeroed(1, sizeof *f);
  f->graph.target = &t_target;
  f->entry = typed(f, 0, 0, NULL, NULL);
  f->a = op(f, 0, NULL, NULL);
  f->b = op(f, 0, NULL, NULL);
  f->hooks[T_HOOK_small] = is_small;
  f->hooks[T_HOOK_negated] = negate;
  f->hooks[T_HOOK_selectAddress_4] = select_address;
  f->hooks[T_HOOK_selectSpread] = spread;
  f->hooks[T_HOOK_selectPeel] = peel;
  f->hooks[T_HOOK_even] = has_even_id;
  return 0;
}

static int tear_down(void **state) {
  graph_free(&((Fixture *)*state)->graph);
  free(*state);
  return 0;
}

static DagfoldOutcome run(Fixture *f, Node *root) {
  const DagfoldSelector selector = {.host = &f->graph, .features = f->features, .hooks = f->hooks};
  graph_clear_log(&f->graph);
  return t_select(&selector, root);
}

// The log, with a semicolon for each line's end.
static const char *selected(Fixture *f, Node *root) {
  assert_int_equal(run(f, root).status, DAGFOLD_SELECTED);
  for (size_t i = 0; i < f->graph.log.length; i++)
    f->graph.log.data[i] = (char)(f->graph.log.data[i] == '\n' ? ';' : f->graph.log.data[i]);
  return buffer_string(&f->graph.log);
}

#define EXPECT(root, log) assert_string_equal(selected(f, root), log)
#define EXPECT_INSTRUCTION(root, name) assert_non_null(strstr(selected(f, root), "= " name " "))
#define EXPECT_UNSELECTED(root, why)                                                               \
  (assert_int_equal(run(f, root).status, why), assert_int_equal(f->graph.log.length, 0))
#define TEST(name)                                                                                 \
  static void name##_with(Fixture *f);                                                             \
  static void name(void **state) { name##_with(*state); }                                          \
  static void name##_with(Fixture *f)

TEST(builds_nested_results_from_the_inside_and_fills_in_defaults) {
  EXPECT(op(f, T_OP_rotl, f->a, f->b),
         "i1:i32 = LI 32:i32;i2:i32 = SUB i1 n2;i3:i32 = ROT n1 i2 14:i32;n3 -> i3;");
}

TEST(builds_a_repeated_part_of_a_result_once) {
  EXPECT(op(f, T_OP_mul, f->a, number(f, 4)), "i1:i32 = DOUBLE n1;i2:i32 = ADD i1 i1;n4 -> i2;");
}

TEST(needs_no_instruction_for_a_plain_result) {
  Node *const vector = typed(f, T_TYPE_v2i64, 0, NULL, NULL);
  EXPECT(typed(f, T_TYPE_v4i32, T_OP_bitconvert, vector, NULL), "n4 -> n3;");
  EXPECT(number(f, 0), "i1:i32 = DAGFOLD_COPY %R0:i32;n5 -> i1;");
}

TEST(passes_symbols_and_fixed_registers) {
  EXPECT(op(f, T_OP_tglobaladdr, NULL, NULL), "i1:i32 = LA &n3;n3 -> i1;");
  EXPECT(op(f, T_OP_sra, f->a, f->b), "i1:i32 = SHIFT n1 %R1=n2;n4 -> i1;");
}

TEST(applies_transforms) {
  EXPECT(op(f, T_OP_sub, f->a, number(f, 7)), "i1:i32 = ADDI n1 -7:i32;n4 -> i1;");
}

TEST(takes_operands_from_complex_patterns) {
  EXPECT(load(f, f->entry, op(f, T_OP_add, f->a, number(f, 12))),
         "i1:i32 = LOAD n1 12:i32 after n0 accesses n5;n5.chain -> i1.chain;n5 -> i1;");
}

TEST(gives_a_name_as_many_operands_as_it_has_parts) {
  EXPECT(op(f, T_OP_scatter, op(f, T_OP_add, f->a, number(f, 12)), NULL),
         "i1:i32 = SPREAD n4 n1 12:i32;n5 -> i1;");
}

TEST(checks_predicates_on_what_a_complex_pattern_gives) {
  EXPECT(op(f, T_OP_ctpop, op(f, T_OP_abs, f->b, NULL), NULL), "i1:i32 = HALVE n2;n4 -> i1;");
  EXPECT_UNSELECTED(op(f, T_OP_ctpop, op(f, T_OP_abs, f->a, NULL), NULL), DAGFOLD_NO_PATTERN);
}

TEST(wants_one_value_for_a_repeated_name) {
  EXPECT_INSTRUCTION(op(f, T_OP_mul, f->a, f->a), "SQUARE");
  EXPECT_UNSELECTED(op(f, T_OP_mul, f->a, f->b), DAGFOLD_NO_PATTERN);
}

TEST(replaces_every_result) {
  Node *const pair = op(f, T_OP_udivrem, f->a, f->b), *const sum =
                                                          op(f, T_OP_add_flags, f->a, f->b);
  pair->type_count = sum->type_count = 2;
  EXPECT(pair, "i1:i32:i32 = DIVREM n1 n2;n3 -> i1;n3.1 -> i1.1;");
  EXPECT(sum, "i1:i32:i32 = ADDS n1 n2;n4 -> i1;n4.1 -> i1.1;");
  pair->opcode = T_OP_sdivrem;
  EXPECT(pair, "i1:i32:i32 = REMDIV n1 n2;n3 -> i1.1;n3.1 -> i1;");
  Node *const user = op(f, T_OP_ctlz, sum, NULL);
  EXPECT_INSTRUCTION(user, "ROT");
  user->operands[0].result = 1;
  EXPECT_UNSELECTED(user, DAGFOLD_NO_PATTERN);
}

TEST(hands_on_glue_and_extra_operands) {
  Node *const call = after(f->entry, typed(f, 0, T_OP_call, f->a, f->b));
  call->glue = f->entry;
  EXPECT(call, "i1 = CALL n1 +n2 after n0 glued to n0 gives glue;n3.chain -> i1.chain;"
               "n3.glue -> i1.glue;");
}

TEST(folds_glue_only_where_no_pair_is_torn) {
  Node *const borrow = op(f, T_OP_subc, f->a, f->b), *const inner = op(f, T_OP_sube, f->a, f->b);
  inner->glue = borrow;
  Node *const root = op(f, T_OP_srem, inner, f->b);
  EXPECT(root, "i1:i32 = SUBE3 n1 n2 n2 glued to n3;n5 -> i1;");
  root->operands[1].node = op(f, T_OP_abs, borrow, NULL); // would have to come between the two
  EXPECT_UNSELECTED(root, DAGFOLD_NO_PATTERN);
  inner->glue = op(f, T_OP_sube, f->a, f->b); // or between any two of a longer run
  inner->glue->glue = borrow;
  EXPECT_UNSELECTED(root, DAGFOLD_NO_PATTERN);
  root->operands[1].node = borrow;
  EXPECT_INSTRUCTION(root, "SUBE3");
  graph_add_user(&f->graph, dagfold_value(inner, DAGFOLD_GLUE));
  EXPECT_UNSELECTED(root, DAGFOLD_NO_PATTERN);
}

TEST(threads_the_chain_through_a_nested_result) {
  Node *const byte = load(f, f->entry, f->a);
  byte->memory = (DagfoldMemory){.type = T_TYPE_i8, .extension = DAGFOLD_SIGN_EXTENSION};
  EXPECT(byte, "i1:i32 = LOADB n1 after n0 accesses n3;i2:i32 = SXTB i1 after i1;"
               "n3.chain -> i2.chain;n3 -> i2;");
}

TEST(folds_a_load_and_takes_over_its_chain) {
  Node *const loaded = load(f, f->entry, f->b);
  store(f, loaded, f->a, f->b);
  EXPECT(op(f, T_OP_sub, f->a, loaded),
         "i1:i32 = SUBM n1 n2 after n0 accesses n3;n3.chain -> i1.chain;n5 -> i1;");
}

TEST(does_not_repeat_a_load) {
  Node *const loaded = load(f, f->entry, f->b), *const root = op(f, T_OP_sub, f->a, loaded);
  graph_add_user(&f->graph, dagfold_value(loaded, 0));
  EXPECT_INSTRUCTION(root, "SUB");
  Node *const between = op(f, T_OP_bitreverse, load(f, f->entry, f->b), NULL);
  Node *const outer = op(f, T_OP_sub, f->a, between);
  EXPECT_INSTRUCTION(outer, "SUBSM");
  graph_add_user(&f->graph, dagfold_value(between, 0));
  EXPECT_INSTRUCTION(outer, "SUB");
}

TEST(does_not_repeat_an_effect_that_has_no_chain) {
  Node *const tick = op(f, T_OP_tick, f->a, NULL), *const root = op(f, T_OP_usubsat, tick, f->b);
  EXPECT_INSTRUCTION(root, "SUBTICK");
  graph_add_user(&f->graph, dagfold_value(tick, 0));
  EXPECT_UNSELECTED(root, DAGFOLD_NO_PATTERN);
}

TEST(does_not_move_a_load_past_a_store) {
  Node *const loaded = load(f, f->entry, f->b);
  Node *const update = store(f, loaded, op(f, T_OP_add, loaded, f->a), f->b);
  EXPECT(update, "i1 = ADDTO n2 n1 after n0 accesses n5 n3;n5.chain -> i1.chain;"
                 "n3.chain -> i1.chain;");
  update->chain = store(f, loaded, f->a, f->a);
  EXPECT_INSTRUCTION(update, "STORE");
}

TEST(looks_through_a_token_factor) {
  Node *const loaded = load(f, f->entry, f->b), *const other = store(f, f->entry, f->a, f->a);
  Node *const join = typed(f, 0, DAGFOLD_TOKEN_FACTOR, loaded, other);
  join->operands[0].result = join->operands[1].result = DAGFOLD_CHAIN;
  Node *const update = store(f, join, op(f, T_OP_add, loaded, f->a), f->b);
  assert_non_null(strstr(selected(f, update), "ADDTO n2 n1 after n4 n0 "));
  other->chain = loaded;
  EXPECT_INSTRUCTION(update, "STORE");
}

TEST(does_not_fold_through_a_token_factor_too_wide_to_hold) {
  Node *const loaded = load(f, f->entry, f->b);
  Node *const join = graph_add(&f->graph, DAGFOLD_TOKEN_FACTOR, 0, 500);
  for (unsigned i = 0; i < join->operand_count; i++)
    join->operands[i] = dagfold_value(i ? load(f, f->entry, f->a) : loaded, DAGFOLD_CHAIN);
  Node *const update = store(f, join, op(f, T_OP_add, loaded, f->a), f->b);
  assert_non_null(strstr(selected(f, update), "STORE n504 n2 after n4 accesses"));
  join->operand_count = 60;
  EXPECT_INSTRUCTION(update, "ADDTO");
}

TEST(does_not_make_a_cycle) {
  Node *const first = load(f, f->entry, f->b);
  Node *const later = op(f, T_OP_abs, load(f, first, f->a), NULL);
  EXPECT_INSTRUCTION(op(f, T_OP_sub, later, first), "SUB");
}

TEST(leaves_a_node_that_the_result_uses) {
  EXPECT(op(f, T_OP_cttz, load(f, f->entry, f->b), NULL), "i1:i32 = KEEP n3 n2;n4 -> i1;");
}

TEST(lets_the_host_refuse_a_fold) {
  Node *const loaded = load(f, f->entry, f->b);
  loaded->is_pinned = true;
  EXPECT_INSTRUCTION(op(f, T_OP_sub, f->a, loaded), "SUB");
}

TEST(checks_declared_facts_without_hooks) {
  Node *const vector = after(f->entry, typed(f, T_TYPE_v4i32, T_OP_ld, f->a, NULL));
  const DagfoldMemory fine = {.type = T_TYPE_v4i32, .address_space = 3, .alignment = 32};
  vector->memory = fine;
  EXPECT_INSTRUCTION(vector, "VLOAD");
  for (int fault = 0; fault < 4; fault++) {
    vector->memory = fine;
    vector->memory.type = fault == 0 ? T_TYPE_v2i64 : fine.type;
    vector->memory.address_space = fault == 1 ? 2 : 1;
    vector->memory.alignment = fault == 2 ? 8 : 16;
    vector->memory.is_indexed = fault == 3;
    EXPECT_UNSELECTED(vector, DAGFOLD_NO_PATTERN);
  }
}

TEST(always_checks_types_and_operand_counts) {
  Node *const wide = typed(f, T_TYPE_i64, 0, NULL, NULL);
  EXPECT_UNSELECTED(typed(f, T_TYPE_i64, T_OP_add, wide, wide), DAGFOLD_NO_PATTERN);
  EXPECT_UNSELECTED(op(f, T_OP_add, f->a, wide), DAGFOLD_NO_PATTERN);
  EXPECT_UNSELECTED(op(f, T_OP_add, f->a, NULL), DAGFOLD_NO_PATTERN);
  EXPECT_UNSELECTED(op(f, T_OPS + 5, f->a, f->b), DAGFOLD_NO_PATTERN);
}

TEST(compares_literals_at_the_width_of_the_node) {
  Node *const byte = typed(f, T_TYPE_i8, 0, NULL, NULL);
  EXPECT_INSTRUCTION(typed(f, T_TYPE_i8, T_OP_xor, byte, constant(f, T_TYPE_i8, 255)), "NOT8");
  EXPECT_INSTRUCTION(typed(f, T_TYPE_i8, T_OP_xor, byte, constant(f, T_TYPE_i8, -1)), "NOT8");
  EXPECT_UNSELECTED(typed(f, T_TYPE_i8, T_OP_xor, byte, constant(f, T_TYPE_i8, 127)),
                    DAGFOLD_NO_PATTERN);
  EXPECT(op(f, T_OP_add, f->a, number(f, 0xffffffff)), "i1:i32 = ADDI n1 -1:i32;n11 -> i1;");
}

TEST(finds_a_constant_on_either_side) {
  EXPECT(op(f, T_OP_add, number(f, 5), f->a), "i1:i32 = ADDI n1 5:i32;n4 -> i1;");
  Node *const five = number(f, 5);
  EXPECT(op(f, T_OP_add, five, number(f, 5000)), "i1:i32 = ADDI n6 5:i32;n7 -> i1;");
  Node *const mask = number(f, 255);
  EXPECT(op(f, T_OP_and, mask, number(f, 77)), "i1:i32 = MASK n9 255:i32;n10 -> i1;");
  EXPECT_INSTRUCTION(op(f, T_OP_sub, five, f->a), "SUB");
}

TEST(follows_features_and_modes) {
  Node *const quotient = op(f, T_OP_sdiv, f->a, f->b), *const swap = op(f, T_OP_bswap, f->a, NULL);
  EXPECT_INSTRUCTION(quotient, "DIV");
  EXPECT_INSTRUCTION(swap, "SWAP");
  f->features[T_FEATURE_AlsoFast] = f->features[T_FEATURE_IsWide] = true;
  EXPECT_INSTRUCTION(quotient, "FASTDIV");
  EXPECT_UNSELECTED(swap, DAGFOLD_NO_PATTERN);
  EXPECT_INSTRUCTION(typed(f, T_TYPE_i64, T_OP_bswap, constant(f, T_TYPE_i64, 1), NULL), "SWAP");
}

TEST(lets_no_worse_pattern_win_for_want_of_a_hook) {
  Node *const atomic = after(f->entry, op(f, T_OP_atomic_load, f->a, NULL));
  atomic->memory = (DagfoldMemory){.type = T_TYPE_i32, .ordering = DAGFOLD_ACQUIRE};
  EXPECT_UNSELECTED(atomic, DAGFOLD_MISSING_HOOK);
  assert_string_equal(dagfold_name(&t_target, DAGFOLD_HOOKS, run(f, atomic).hook), "acquiring");
  f->hooks[T_HOOK_acquiring] = is_acquiring;
  EXPECT_INSTRUCTION(atomic, "LOAD_ACQUIRE");
  f->hooks[T_HOOK_acquiring] = dagfold_never;
  EXPECT_INSTRUCTION(atomic, "LOAD");
}

TEST(misses_a_hook_only_where_it_would_decide) {
  f->hooks[T_HOOK_negated] = NULL;
  EXPECT_UNSELECTED(op(f, T_OP_sub, f->a, number(f, 7)), DAGFOLD_MISSING_HOOK);
  EXPECT_INSTRUCTION(op(f, T_OP_sub, f->a, number(f, 7000)), "SUB");
  f->hooks[T_HOOK_negated] = dagfold_never;
  EXPECT_UNSELECTED(op(f, T_OP_sub, f->a, number(f, 7)), DAGFOLD_BUILD_FAILED);
}

TEST(has_one_hook_for_each_body_under_a_lasting_name) {
  (void)f;
  assert_int_equal(T_HOOK_small, T_HOOK_tiny);
  for (unsigned hook = 1; hook < T_HOOKS; hook++) {
    assert_string_not_equal(dagfold_name(&t_target, DAGFOLD_HOOKS, hook), "");
    assert_null(strstr(dagfold_name(&t_target, DAGFOLD_HOOKS, hook), "anonymous"));
  }
}

TEST(replaces_nothing_if_the_host_cannot_build) {
  f->graph.failing_build = 2;
  assert_int_equal(run(f, op(f, T_OP_rotl, f->a, f->b)).status, DAGFOLD_BUILD_FAILED);
  assert_string_equal(buffer_string(&f->graph.log), "i1:i32 = LI 32:i32\n");
}

TEST(describes_instructions) {
  (void)f;
  const DagfoldInstruction add = dagfold_instruction(&t_target, T_INSN_ADD);
  assert_string_equal(add.assembly, "add $d, $a, $b");
  assert_true(add.flags == DAGFOLD_IS_COMMUTABLE && add.operand_count == 3 &&
              add.output_count == 1);
  assert_int_equal(dagfold_operand_info(&t_target, &add, 0).tied_to, -1);
  assert_int_equal(dagfold_operand_info(&t_target, &add, 1).tied_to, 0);
  const DagfoldInstruction loader = dagfold_instruction(&t_target, T_INSN_LOAD);
  const DagfoldOperandInfo base = dagfold_operand_info(&t_target, &loader, 1);
  assert_true(loader.flags == DAGFOLD_MAY_LOAD && base.register_class == T_CLASS_GPR);
  assert_true(base.part == 0 && base.part_count == 2);
  assert_string_equal(base.name, "p");
  assert_string_equal(base.part_name, "base");
  assert_string_equal(base.print_method, "printMemory");
  const DagfoldInstruction divide = dagfold_instruction(&t_target, T_INSN_DIVREM);
  assert_true(dagfold_operand_info(&t_target, &divide, 0).is_early_clobber);
  assert_int_equal(dagfold_instruction(&t_target, T_INSN_ADDS).implicit_defs[0], T_REG_FLAGS);
  assert_int_equal(dagfold_instruction(&t_target, T_INSN_SHIFT).implicit_uses[0], T_REG_R1);
  assert_true(dagfold_instruction(&t_target, T_INSN_CALL).flags & DAGFOLD_IS_VARIADIC);
}

TEST(describes_registers) {
  (void)f;
  const DagfoldRegisterClass *const class = &t_target.classes[T_CLASS_GPR];
  const uint16_t order[] = {T_REG_R1, T_REG_R0, 0};
  assert_memory_equal(class->registers, order, sizeof order);
  assert_true(class->types[0] == T_TYPE_i32 && class->is_allocatable);
  assert_false(t_target.classes[T_CLASS_Status].is_allocatable);
  assert_string_equal(t_target.registers[T_REG_R1].assembly, "r1");
  assert_int_equal(t_target.registers[T_REG_R1].encoding, 1);
  assert_int_equal(t_target.registers[T_REG_R0].sub_registers[0], T_REG_B0);
  assert_int_equal(dagfold_find(&t_target, DAGFOLD_OPCODES, "ISD::ADD"), T_OP_add);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(builds_nested_results_from_the_inside_and_fills_in_defaults),
      CASE(builds_a_repeated_part_of_a_result_once),
      CASE(needs_no_instruction_for_a_plain_result),
      CASE(passes_symbols_and_fixed_registers),
      CASE(applies_transforms),
      CASE(takes_operands_from_complex_patterns),
      CASE(gives_a_name_as_many_operands_as_it_has_parts),
      CASE(checks_predicates_on_what_a_complex_pattern_gives),
      CASE(wants_one_value_for_a_repeated_name),
      CASE(replaces_every_result),
      CASE(hands_on_glue_and_extra_operands),
      CASE(folds_glue_only_where_no_pair_is_torn),
      CASE(threads_the_chain_through_a_nested_result),
      CASE(folds_a_load_and_takes_over_its_chain),
      CASE(does_not_repeat_a_load),
      CASE(does_not_repeat_an_effect_that_has_no_chain),
      CASE(does_not_move_a_load_past_a_store),
      CASE(looks_through_a_token_factor),
      CASE(does_not_fold_through_a_token_factor_too_wide_to_hold),
      CASE(does_not_make_a_cycle),
      CASE(leaves_a_node_that_the_result_uses),
      CASE(lets_the_host_refuse_a_fold),
      CASE(checks_declared_facts_without_hooks),
      CASE(always_checks_types_and_operand_counts),
      CASE(compares_literals_at_the_width_of_the_node),
      CASE(finds_a_constant_on_either_side),
      CASE(follows_features_and_modes),
      CASE(lets_no_worse_pattern_win_for_want_of_a_hook),
      CASE(misses_a_hook_only_where_it_would_decide),
      CASE(has_one_hook_for_each_body_under_a_lasting_name),
      CASE(replaces_nothing_if_the_host_cannot_build),
      CASE(describes_instructions),
      CASE(describes_registers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
