// What the selector for Nested.td builds, in which order, and with which accesses.
#include "nested_selector.h"
#include "test/isel/graph.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Fixture {
  Graph graph;
  DagfoldSelector selector;
  Node *entry, *p, *q; // n0, n1 and n2
} Fixture;

static Node *typed(Fixture *f, unsigned type, unsigned opcode, Node *first, Node *second) {
  Node *const node = graph_add(&f->graph, opcode, 1, (first ? 1U : 0U) + (second ? 1U : 0U));
  node->type_count = type != 0;
  node->types[0] = type;
  node->operands[0].node = first;
  if (second)
    node->operands[1].node = second;
  return node;
}

#define OP(name, first, second) typed(f, NESTED_TYPE_i32, NESTED_OP_##name, first, second)

static Node *constant(Fixture *f, unsigned opcode, unsigned type, int64_t number) {
  Node *const node = typed(f, type, opcode, NULL, NULL);
  node->constant = number;
  return node;
}

#define IMM(type, number) constant(f, NESTED_OP_imm, NESTED_TYPE_##type, number)

static Node *after(Node *chain, Node *node) {
  node->chain = chain;
  return node;
}

static Node *load(Fixture *f, Node *chain, Node *address) {
  return after(chain, OP(ld, address, NULL));
}

static Node *load_at(Fixture *f, int64_t offset) {
  return load(f, f->entry, OP(add, f->p, IMM(i32, offset)));
}

static int set_up(void **state) {
  Fixture *const f = *state = memory_zeroed(1, sizeof *f);
  f->graph.target = &nested_target;
  f->selector.host = &f->graph;
  f->entry = typed(f, 0, 0, NULL, NULL);
  f->p = typed(f, NESTED_TYPE_i32, 0, NULL, NULL);
  f->q = typed(f, NESTED_TYPE_i32, 0, NULL, NULL);
  return 0;
}

static int tear_down(void **state) {
  graph_free(&((Fixture *)*state)->graph);
  free(*state);
  return 0;
}

// The instructions in the log, without the replacements; "" if no pattern applies.
static const char *built(Fixture *f, Node *root) {
  graph_clear_log(&f->graph);
  nested_select(&f->selector, root);
  Buffer *const log = &f->graph.log;
  const char *const replacements = strstr(buffer_string(log), "\nn");
  log->length = replacements ? (size_t)(replacements - log->data) : log->length;
  for (size_t i = 0; i < log->length; i++)
    log->data[i] = (char)(log->data[i] == '\n' ? ';' : log->data[i]);
  return buffer_string(log);
}

#define EXPECT(root, log) assert_string_equal(built(f, root), log)
#define EXPECT_PART(root, part) assert_non_null(strstr(built(f, root), part))
#define TEST(name)                                                                                 \
  static void name##_with(Fixture *f);                                                             \
  static void name(void **state) { name##_with(*state); }                                          \
  static void name##_with(Fixture *f)

TEST(builds_an_effect_for_each_mention) {
  EXPECT(after(f->entry, OP(pop_two, NULL, NULL)),
         "i1:i32 = POP after n0;i2:i32 = NEG i1;i3:i32 = POP after i1;i4:i32 = NEG i3;"
         "i5:i32 = OP i2 i4 after i3");
  EXPECT_PART(after(f->entry, OP(read_twice, f->p, NULL)), "i2:i32 = LD n1 0:i32 after i1");
}

TEST(does_not_turn_one_load_into_two_unless_they_differ) {
  EXPECT(OP(abs, load(f, f->entry, f->p), NULL),
         "i1:i32 = LD n1 0:i32 after n0 accesses n3;i2:i32 = OP i1 i1 after i1");
  EXPECT_PART(OP(bswap, load(f, f->entry, f->p), NULL),
              "after n0 accesses n5;i2:i32 = LD n1 2:i32 after i1 accesses n5;");
}

TEST(builds_loads_in_the_order_of_the_graph) {
  Node *const left = load(f, f->entry, f->p), *const right = load(f, left, f->q);
  Node *const root = OP(sdiv, left, right);
  EXPECT(root,
         "i1:i32 = LD n1 0:i32 after n0 accesses n3;i2:i32 = LD n2 0:i32 after i1 accesses n4;"
         "i3:i32 = NEG i2;i4:i32 = OP i3 i1 after i2");
  after(after(f->entry, right), left);
  const char *const right_first =
      "i1:i32 = LD n2 0:i32 after n0 accesses n4;i2:i32 = LD n1 0:i32 after i1 accesses n3;"
      "i3:i32 = NEG i1;i4:i32 = OP i3 i2 after i2";
  EXPECT(root, right_first);
  after(f->entry, left);
  EXPECT(root, right_first);
  Node *const join = after(NULL, typed(f, 0, DAGFOLD_TOKEN_FACTOR, left, f->entry));
  join->operands[0].result = join->operands[1].result = DAGFOLD_CHAIN;
  after(join, right);
  EXPECT_PART(root, "i1:i32 = LD n1 0:i32 after n0 accesses n3;");
}

TEST(keeps_two_loads_of_one_address_apart) {
  Node *const first = load(f, f->entry, f->p), *const second = load(f, first, f->p);
  Node *const root = OP(udiv, second, first);
  EXPECT(root,
         "i1:i32 = LD n1 0:i32 after n0 accesses n3;i2:i32 = LD n1 0:i32 after i1 accesses n4;"
         "i3:i32 = OP i2 i1 after i2");
  root->operands[0].node = first;
  EXPECT(root, "");
}

TEST(does_not_apply_where_the_order_is_fixed_and_wrong) {
  Node *const left = load(f, f->entry, f->p), *const right = load(f, left, f->q);
  Node *const root = OP(urem, left, right);
  EXPECT(root, "i1:i32 = LD n1 0:i32 after n0 accesses n3;i2:i32 = OPM i1 n2 after i1 accesses n4");
  after(after(f->entry, right), left);
  EXPECT(root, "");
  Node *const loaded = load(f, f->entry, f->p);
  EXPECT(after(loaded, OP(pop_add, loaded, NULL)), "");
}

TEST(keeps_the_order_of_effects_that_are_no_accesses) {
  Node *const popped = after(f->entry, OP(pop, NULL, NULL));
  Node *const read = after(popped, OP(input, NULL, NULL)), *const root = OP(sub, read, popped);
  EXPECT_PART(root, "POP after n0;i2:i32 = IN after i1");
  after(after(f->entry, read), popped);
  EXPECT(root, "");
}

TEST(puts_only_unordered_loads_of_one_space_in_one_instruction) {
  Node *const left = load(f, f->entry, f->p), *const right = load(f, f->entry, f->q);
  Node *const root = OP(smin, left, right);
  EXPECT(root, "i1:i32 = MINMM n1 n2 after n0 accesses n3 n4");
  right->memory.address_space = 1;
  EXPECT(root, "");
  right->memory.address_space = 0;
  after(left, right);
  EXPECT(root, "");
  after(after(f->entry, right), left);
  EXPECT(root, "");
}

TEST(tells_accesses_apart_by_direction_and_nesting) {
  Node *const loaded = load(f, f->entry, f->p);
  EXPECT(after(loaded, typed(f, 0, NESTED_OP_st, loaded, f->q)),
         "i1:i32 = LD n1 0:i32 after n0 accesses n3;i2 = ST i1 n2 after i1 accesses n4");
  Node *const pointer = load(f, f->entry, f->p);
  EXPECT(OP(bitreverse, load(f, pointer, pointer), NULL),
         "i1:i32 = LD n1 0:i32 after n0 accesses n5;i2:i32 = LD i1 0:i32 after i1 accesses n6");
}

TEST(tells_accesses_apart_by_offset) {
  Node *const near = load(f, f->entry, f->p), *const far = load_at(f, 4);
  EXPECT_PART(OP(srem, near, far),
              "LD n1 4:i32 after n0 accesses n6;i2:i32 = LD n1 0:i32 after i1 accesses n3;");
}

TEST(tells_accesses_apart_by_what_else_selects_an_instruction) {
  Node *const byte = load(f, f->entry, f->p), *const half = load(f, f->entry, f->p);
  byte->memory = (DagfoldMemory){.type = NESTED_TYPE_i8, .extension = DAGFOLD_ZERO_EXTENSION};
  half->memory = (DagfoldMemory){.type = NESTED_TYPE_i16, .extension = DAGFOLD_ZERO_EXTENSION};
  EXPECT_PART(OP(shl, byte, half),
              "LH n1 after n0 accesses n4;i2:i32 = LB n1 after i1 accesses n3;");
}

TEST(confuses_accesses_only_where_it_cannot_matter) {
  Node *const left = load_at(f, 16), *const right = load_at(f, 32);
  Node *const root = OP(ssubsat, left, right);
  EXPECT_PART(root, "LD n1 1:i32 after n0 accesses n5 n8;");
  left->memory.alignment = 4;
  EXPECT(root, "");
  right->memory.alignment = 4;
  after(left, right);
  EXPECT(root, "");
}

TEST(keeps_a_load_that_a_transform_without_code_passes_on) {
  EXPECT(OP(cttz, load(f, f->entry, f->p), NULL), "i1:i32 = OPM n3 n1");
}

TEST(respects_what_is_glued_after_the_root) {
  Node *const loaded = load(f, f->entry, f->p), *const root = OP(addc, f->q, loaded);
  Node *const glued = graph_add_user(&f->graph, dagfold_value(root, DAGFOLD_GLUE));
  EXPECT_PART(root, "ADDCM");
  Node *const stored = after(loaded, typed(f, 0, NESTED_OP_st, f->p, f->q));
  EXPECT(root, ""); // for all that the selector can know, `glued` follows the store
  f->selector.glued_users_depend = glued_users_depend;
  EXPECT_PART(root, "ADDCM");
  after(stored, graph_add_user(&f->graph, dagfold_value(glued, DAGFOLD_GLUE)));
  EXPECT(root, "");
}

TEST(gives_glue_and_registers_to_the_instruction_that_reads_them) {
  EXPECT(OP(sra, f->p, f->q), "i1:i32 = SHIFT n1 %R1=n2;i2:i32 = NEG i1");
  Node *const low = OP(subc, f->p, f->q), *const high = OP(sube, low, f->q);
  high->glue = low;
  EXPECT(high, "i1:i32 = NEG n2;i2:i32 = SBC i1 n4 glued to n4 gives glue;"
               "i3:i32 = OP n4 i2 glued to i2 gives glue");
  high->operands[1].node = low; // NEG would have to come between the two
  EXPECT(high, "");
}

TEST(sign_extends_the_numbers_of_a_result) {
  EXPECT(IMM(i8, 200), "i1:i8 = BYTE -56:i8");
  EXPECT(IMM(i8, 101), "i1:i8 = BYTE -54:i8");
  EXPECT(IMM(i1, 1), "i1:i1 = BIT -1:i1");
  EXPECT(IMM(i1, -1), "i1:i1 = BIT -1:i1");
  EXPECT(IMM(i1, 2), "");
}

#define SPLAT(type, element) typed(f, NESTED_TYPE_##type, NESTED_OP_splat_vector, element, NULL)
#define REAL(type, bits) constant(f, NESTED_OP_fpimm, NESTED_TYPE_##type, bits)

TEST(fills_lanes_from_elements_of_other_widths) {
  EXPECT_PART(SPLAT(v4i32, IMM(i64, 0xffffffff)), "ONES");
  EXPECT(SPLAT(v4i32, IMM(i32, 0xffff)), "");
  EXPECT(SPLAT(v4i32, IMM(i8, -1)), "");
  EXPECT_PART(SPLAT(v8f16, REAL(f32, 0)), "ZEROS");
  EXPECT(SPLAT(v8f16, REAL(f32, 0x3f800000)), "");
  EXPECT(SPLAT(v8f16, REAL(f16, 0x8000)), "");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(builds_an_effect_for_each_mention),
      CASE(does_not_turn_one_load_into_two_unless_they_differ),
      CASE(builds_loads_in_the_order_of_the_graph),
      CASE(keeps_two_loads_of_one_address_apart),
      CASE(does_not_apply_where_the_order_is_fixed_and_wrong),
      CASE(keeps_the_order_of_effects_that_are_no_accesses),
      CASE(puts_only_unordered_loads_of_one_space_in_one_instruction),
      CASE(tells_accesses_apart_by_direction_and_nesting),
      CASE(tells_accesses_apart_by_offset),
      CASE(tells_accesses_apart_by_what_else_selects_an_instruction),
      CASE(confuses_accesses_only_where_it_cannot_matter),
      CASE(keeps_a_load_that_a_transform_without_code_passes_on),
      CASE(respects_what_is_glued_after_the_root),
      CASE(gives_glue_and_registers_to_the_instruction_that_reads_them),
      CASE(sign_extends_the_numbers_of_a_result),
      CASE(fills_lanes_from_elements_of_other_widths),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
