// The descriptions of a machine come from its model alone. These patterns are wrong, so there can
// be no matcher.
#include "emit/target/descriptions.h"

#include "patterns/patterns.h"
#include "patterns/prelude/prelude.h"
#include "test/records/loading.h"

static const char machine[] =
    "include \"dagfold/Target.td\"\n"
    "def Gull : Target;\n"
    "def L : Register<\"l\">; def FLAGS : Register<\"flags\">;\n"
    "def A : Register<\"a\"> { let SubRegs = [L]; }\n"
    "def GPR : RegisterClass<\"\", [i32], 32, (add A)>;\n"
    "def swap : SDNode<\"Gull::SWAP\", SDTypeProfile<1, 1, [SDTCisVT<0, i64>]>, [SDNPHasChain]>;\n"
    "def ADD : Instruction {\n"
    "  let OutOperandList = (outs GPR:$d); let InOperandList = (ins GPR:$a);\n"
    "  let AsmString = \"add $d, $a\"; let Defs = [FLAGS]; let mayLoad = 1;\n"
    "  let Pattern = [(set GPR:$d, (add GPR:$a))];\n"
    "}\n";

static void describe(const Target *target, Buffer *out) {
  Numbering numbering;
  numbering_start(&numbering, target);
  numbering_finish(&numbering);
  Constants constants;
  constants_start(&constants, &numbering, "G");
  CWriter c = {.out = out};
  write_descriptions(&c, &constants, &(DescriptionOptions){.prefix = "g"});
  c_finish(&c);
  constants_free(&constants);
  numbering_free(&numbering);
}

TEST(a_machine_is_described_without_its_patterns) {
  static const char *const expected[] = {
      "const DagfoldTarget g_target = {\n  .name = \"Gull\",",
      "[G_OP_swap] = {.flags = DAGFOLD_NODE_HAS_CHAIN,",
      "/* add $d, $a */",
      ".flags = DAGFOLD_MAY_LOAD,",
      ".register_class = G_CLASS_GPR",
      "[G_REG_A] = {.name = \"A\", .assembly = \"a\", .sub_registers = df_lists + ",
      "= G_REG_L, 0,",
      "= G_REG_FLAGS, 0,",
  };
  Session *const session = session_create(NULL, NULL);
  session->sources.embedded = embedded_prelude;
  Records *const records = records_create(session);
  assert_true(records_load(records, source_of(records, machine)));
  const Target *const target = target_load(records);
  assert_non_null(target);
  Buffer text = {0};
  describe(target, &text);
  for (size_t i = 0; i < COUNT_OF(expected); i++)
    if (!strstr(buffer_string(&text), expected[i]))
      fail_msg("the descriptions lack %s", expected[i]);
  assert_null(strstr(buffer_string(&text), "g_select"));
  buffer_free(&text);
  target_destroy(target);
  assert_null(patterns_build(records, COVER_RANKED, NULL));
  unload(records);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_machine_is_described_without_its_patterns)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
