// The model of a target whose patterns are all wrong, and what patterns add beside a model.
#include "patterns/patterns.h"
#include "patterns/prelude/prelude.h"
#include "runtime/engine/selector.h"
#include "test/records/loading.h"

#define MACHINE                                                                                    \
  "include \"dagfold/Target.td\"\n"                                                                \
  "def Gull : Target;\n"                                                                           \
  "def Slow : Predicate<\"slow\">; def Always : Predicate<\"\">; def Fast : "                      \
  "Predicate<\"fast\">;\n"                                                                         \
  "def low : SubRegIndex<16>; def high : SubRegIndex<16, 16>;\n"                                   \
  "def L : Register<\"l\">; def H : Register<\"h\">; def FLAGS : Register<\"flags\">;\n"           \
  "def A : Register<\"a\", [\"acc\", \"r0\"]> {\n"                                                 \
  "  let SubRegs = [L, H]; let SubRegIndices = [low, high]; let Aliases = [FLAGS];\n"              \
  "  let HWEncoding = 5;\n"                                                                        \
  "}\n"                                                                                            \
  "def GPR : RegisterClass<\"\", [i32], 32, (add A)>;\n"                                           \
  "let CopyCost = -1 in def Status : RegisterClass<\"\", [i1], 8, (add FLAGS)>;\n"                 \
  "def address : Operand<i32> {\n"                                                                 \
  "  let MIOperandInfo = (ops GPR:$base, i16imm:$offset); let PrintMethod = \"printAddress\";\n"   \
  "}\n"                                                                                            \
  "def swap : SDNode<\"Gull::SWAP\",\n"                                                            \
  "    SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>, SDTCisVT<1, i32>]>, [SDNPHasChain]>;\n"            \
  "class I<dag o, dag i, list<dag> p> : Instruction {\n"                                           \
  "  let OutOperandList = o; let InOperandList = i; let Pattern = p;\n"                            \
  "}\n"

static const char wrong_patterns[] = MACHINE
    "let Constraints = \"$d = $a\", AsmString = \"add $d, $m\", Defs = [FLAGS], mayLoad = 1 in\n"
    "def ADD : I<(outs GPR:$d), (ins GPR:$a, address:$m),\n"
    "            [(set GPR:$d, (add GPR:$a)), (implicit GPR)]>;\n"
    "def : Pat<(fadd GPR:$a, GPR:$b), (ADD GPR:$c)>;\n";

static const char right_patterns[] =
    MACHINE "def LOAD : I<(outs GPR:$d), (ins GPR:$p),\n"
            "             [(set GPR:$d, (load GPR:$p)), (implicit FLAGS)]>;\n"
            "def : Pat<(swap GPR:$a), (LOAD GPR:$a)>, Requires<[Fast]>;\n";

static Records *load_on_prelude(const char *text) {
  Session *const session = session_create(NULL, NULL);
  session->sources.embedded = embedded_prelude;
  Records *const records = records_create(session);
  assert_true(records_load(records, source_of(records, text)));
  return records;
}

static int set_up(void **state) {
  const Target *const target = target_load(load_on_prelude(wrong_patterns));
  *state = (void *)target;
  return !target;
}

static int tear_down(void **state) {
  const Target *const target = *state;
  Records *const records = (Records *)target->records;
  target_destroy(target);
  unload(records);
  return 0;
}

static const Record *def(const Target *target, const char *name) {
  return records_def(target->records, name);
}

static const char *text(const Target *target, Symbol symbol) {
  return symbol_text(target->symbols, symbol);
}

TEST(the_patterns_are_wrong) {
  Records *const records = load_on_prelude(wrong_patterns);
  assert_null(patterns_build(records, COVER_RANKED, NULL));
  assert_int_equal(records_session(records)->error_count, 3);
  unload(records);
}

TEST(features_are_numbered_as_defined_though_no_pattern_has_them) {
  const Target *const target = *state;
  assert_string_equal(target->name, "Gull");
  assert_ptr_equal(target->dialect, &prelude_dialect);
  assert_int_equal(target->features.count, 2);
  assert_string_equal(target->features.items[0]->name, "Slow");
  assert_string_equal(text(target, target_feature(target, def(target, "Fast"))->condition), "fast");
  assert_null(target_feature(target, def(target, "Always")));
}

TEST(registers_have_their_parts_and_other_names) {
  const Target *const target = *state;
  const Register *const a = target_register(target, def(target, "A"));
  assert_int_equal(a->encoding, 5);
  assert_int_equal(a->alt_names.count, 2);
  assert_string_equal(text(target, a->alt_names.items[1]), "r0");
  assert_int_equal(a->parts.count, 2);
  assert_int_equal(a->part_indices.count, 2);
  assert_string_equal(a->parts.items[1]->assembly_name, "h");
  assert_ptr_equal(a->part_indices.items[1], target->subregister_indices.items[1]);
  assert_int_equal(a->part_indices.items[1]->offset, 16);
  assert_int_equal(a->aliases.count, 1);
  assert_string_equal(a->aliases.items[0]->name, "FLAGS");
  assert_int_equal(target_class(target, def(target, "Status"))->copy_cost, -1);
  assert_null(target_register(target, def(target, "GPR")));
}

TEST(instructions_have_their_operands_and_flags) {
  const Target *const target = *state;
  const Instruction *const add = target_instruction(target, def(target, "ADD"));
  assert_string_equal(text(target, add->assembly), "add $d, $m");
  assert_true(instruction_declares(add, INSTRUCTION_MAY_LOAD));
  assert_true(add->unset_flags >> INSTRUCTION_MAY_STORE & 1);
  assert_string_equal(add->defs.items[0]->name, "FLAGS");
  assert_string_equal(text(target, add->signature->operands.items[2].class->print_method),
                      "printAddress");
  assert_int_equal(add->signature->machine_operands.count, 4);
  const MachineOperand *const machine = add->signature->machine_operands.items;
  assert_int_equal(machine[1].tied_to, 0);
  assert_int_equal(machine[2].class->kind, KIND_REGISTER);
  assert_string_equal(machine[2].class->register_class->name, "GPR");
  assert_string_equal(text(target, machine[3].name), "offset");
  assert_int_equal(machine[3].class->kind, KIND_IMMEDIATE);
  assert_int_equal(machine[3].class->type, target_type(target, def(target, "i16")));
}

TEST(nodes_and_condition_codes_are_there_though_no_pattern_has_them) {
  const Target *const target = *state;
  assert_string_equal(text(target, VEC_LAST(&target->nodes).opcode), "Gull::SWAP");
  const NodeOutline outline = outline_node(target, VEC_LAST(&target->nodes).record);
  assert_int_equal(outline.properties, NODE_HAS_CHAIN);
  assert_int_equal(outline.values[1].same_as, 0);
  assert_ptr_equal(outline.values[0].type, def(target, "i32"));
  bool has_equality = false;
  VEC_EACH (code, &target->condition_codes)
    has_equality |= *code == def(target, "SETEQ");
  assert_true(has_equality);
}

TEST(what_patterns_say_of_an_instruction_stays_out_of_the_model) {
  Records *const records = load_on_prelude(right_patterns);
  PatternSet *const set = patterns_build(records, COVER_RANKED, NULL);
  assert_non_null(set);
  const Instruction *const declared = target_instruction(set->target, def(set->target, "LOAD"));
  assert_false(instruction_declares(declared, INSTRUCTION_MAY_LOAD));
  assert_int_equal(declared->defs.count, 0);
  const InferredInstruction *const inferred = inferred_of(set, declared);
  assert_true(instruction_is(inferred, INSTRUCTION_MAY_LOAD));
  assert_true(inferred->has_chain);
  assert_int_equal(inferred->defs->count, 1);
  assert_int_equal(target_feature(set->target, def(set->target, "Fast"))->index, 1);
  patterns_destroy(set);
  unload(records);
}

TEST(a_fault_in_the_machine_gives_no_model) {
  Records *const records = load_on_prelude(MACHINE "def BAD : I<(outs), (ins add:$a), []>;");
  assert_null(target_load(records));
  assert_int_equal(records_session(records)->error_count, 1);
  unload(records);
}

// The selector and --check both go by allowed_accesses, whose bits are the engine's numbers.
TEST(facts_allow_the_orderings_that_the_engine_names) {
  enum {
    RELAXED = 1 << DAGFOLD_NOT_ATOMIC | 1 << DAGFOLD_UNORDERED | 1 << DAGFOLD_MONOTONIC,
    BOTH = 1 << DAGFOLD_ACQUIRE_RELEASE | 1 << DAGFOLD_SEQUENTIALLY_CONSISTENT,
  };
  static const uint32_t cases[][2] = {
      {FACT_MONOTONIC, 1 << DAGFOLD_MONOTONIC},
      {FACT_ACQUIRE, 1 << DAGFOLD_ACQUIRE},
      {FACT_RELEASE, 1 << DAGFOLD_RELEASE},
      {FACT_ACQUIRE_RELEASE, 1 << DAGFOLD_ACQUIRE_RELEASE},
      {FACT_SEQUENTIALLY_CONSISTENT, 1 << DAGFOLD_SEQUENTIALLY_CONSISTENT},
      {FACT_ACQUIRE_OR_STRONGER, BOTH | 1 << DAGFOLD_ACQUIRE},
      {FACT_RELEASE_OR_STRONGER, BOTH | 1 << DAGFOLD_RELEASE},
      {FACT_WEAKER_THAN_ACQUIRE, RELAXED | 1 << DAGFOLD_RELEASE},
      {FACT_WEAKER_THAN_RELEASE, RELAXED | 1 << DAGFOLD_ACQUIRE},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_int_equal(allowed_accesses(cases[i][0]).orderings, cases[i][1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_patterns_are_wrong),
      cmocka_unit_test(features_are_numbered_as_defined_though_no_pattern_has_them),
      cmocka_unit_test(registers_have_their_parts_and_other_names),
      cmocka_unit_test(instructions_have_their_operands_and_flags),
      cmocka_unit_test(nodes_and_condition_codes_are_there_though_no_pattern_has_them),
      cmocka_unit_test(what_patterns_say_of_an_instruction_stays_out_of_the_model),
      cmocka_unit_test(a_fault_in_the_machine_gives_no_model),
      cmocka_unit_test(facts_allow_the_orderings_that_the_engine_names),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
