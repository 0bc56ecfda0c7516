// The reader of code: what it refuses and why, undefined behaviour, its limits, and conditions.
#include "test/code/description.h"
#include "test/unit.h"

static const char machine[] = "def Fast : Predicate<\"Subtarget->isFast()\">;\n"
                              "def NotSlow : Predicate<\"!Subtarget->isSlow()\">;\n";

typedef struct Readers {
  Description *cxx, *c;
} Readers;

static int set_up(void **state) {
  static Readers readers;
  readers = (Readers){description_of_text(machine, false), description_of_text(machine, true)};
  *state = &readers;
  return 0;
}

static int tear_down(void **state) {
  const Readers *const readers = *state;
  description_free(readers->cxx);
  description_free(readers->c);
  return 0;
}

#define CXX (((const Readers *)*state)->cxx)
#define C (((const Readers *)*state)->c)

static const char *obstacle_of(const Description *description, CodeRole role, const char *code) {
  const char *const obstacle = meaning_of_text(description, role, code)->obstacle;
  return obstacle ? obstacle : "none";
}

static const char *const refusals[][2] = {
    {"return CurDAG->isADDLike(Op);", "it uses SelectionDAG::isADDLike"},
    {"return fits(N);", "it uses fits"},
    {"return Limit > 3;", "it uses Limit"},
    {"KnownBits k = f(); return true;", "it uses KnownBits"},
    {"char c = 1; return c;", "it uses char"},
    {"return '\\n';", "it uses the syntax at `'\\n';`"},
    {"return 18446744073709551616;", "it uses 18446744073709551616"},
    {"return 9223372036854775808;", "it uses 9223372036854775808"},
    {"return 08;", "it uses 08"},
    {"#if 0\nreturn true;\n#endif", "it uses the syntax at `#if 0`"},
    {"int c{3}; return c;", "it uses the syntax at `{3}; return c;`"},
    {"int r = 1; // \\\n r = 0;\n return r;", "it uses the syntax at `// \\`"},
    {"int r = 1; // \\ \r\n r = 0;\n return r;", "it uses the syntax at `// \\ `"},
    {"return std::min<unsigned>(1, 2);", "it uses std::min<uint32_t>"},
    {"return (1", "it uses an unfinished statement"},
    {"return Subtarget->isOdd();", "it uses Subtarget->isOdd"},
    {"return Subtarget->isFast(1);", "it uses Subtarget->isFast"},
    {"return N->node;", "it uses the member node"},
    {"return __popcount(1);", "it uses __popcount"},
    {"return dyn_cast<AtomicSDNode>(N);", "it uses dyn_cast<AtomicSDNode>"},
    {"return cast<ShuffleVectorSDNode>(N);", "it uses cast<ShuffleVectorSDNode>"},
    {"return N + 1;", "it uses operator+ on SDNode"},
    {"return popcount(Operands);", "it takes FragmentOperands for an integer"},
    {"return bit_width(N);", "it takes SDNode for an integer"},
    {"T x = 1; return x;", "it uses T"},
    {"return isInt<8>(1, 2);", "it gives isInt other arguments than those known"},
    {"return isIntN(1, 2, 3, 4, 5, 6, 7);", "it has a call with more than 6 arguments"},
    {"return APInt(8, 1, true) == 1;", "it constructs APInt in another way than those known"},
    {"return N->getOpcode();", "it converts NodeOpcode to bool"},
    {"return N(1);", "it calls what is no named function"},
    {"return N ? N : 1;", "it chooses between SDNode and int32_t"},
    {"return sizeof(N);", "it takes the size of SDNode"},
    {"int *p = 0; return true;", "it has a pointer to int32_t"},
    {"return (&Op)->hasOneUse();", "it takes the address of a variable"},
    {"int a = 1; int &b = a; return b;", "it makes a reference to a variable"},
    {"int a = 1; auto &b = std::max(a, 0); a = 0; return b;", "it makes a reference to a variable"},
    {"APInt a; return true;", "it declares APInt without a value"},
    {"int a; return a = 1;", "it assigns inside an expression"},
    {"N->getOpcode() = 1; return true;", "it assigns to what is no local variable"},
    {"switch (N->getOpcode()) { case ISD::ADD: return 1; } return 0;", "it switches on NodeOpcode"},
    {"switch (1) { case 1: int a = 1; } return 0;",
     "it declares a variable among the cases of a switch"},
    {"switch (2) { case 1: { return 0; case 2: return 1; } } return 0;", "it uses case"},
    {"while (N->hasOneUse()) {} return 0;", "it has a loop whose length depends on its input"},
    {"break;", "it has a break outside a loop or a switch"},
    {"int a = 1;", "it returns nothing"},
    {"return 1 / 0;", "its behaviour is never defined"},
    {"return Operands[1].hasOneUse();", "none"},
    {"return Operands[2].hasOneUse();", "it uses Operands other than those that it is given"},
    {"return Operands[N->getZExtValue()].hasOneUse();",
     "it uses Operands other than those that it is given"},
};

TEST(each_refusal_says_why) {
  for (size_t i = 0; i < COUNT_OF(refusals); i++)
    assert_string_equal(obstacle_of(CXX, AS_NODE_TEST, refusals[i][0]), refusals[i][1]);
  assert_string_equal(obstacle_of(CXX, AS_TRANSFORM,
                                  "if (N->hasOneUse()) return getImm(N, 1);"
                                  "return CurDAG->getTargetFrameIndex(N->getIndex(), MVT::i32);"),
                      "it makes a constant in one case, and a leaf in another");
  assert_string_equal(obstacle_of(C, AS_AP_INT_TEST, "return 1;"),
                      "it is C, which has no APInt or APFloat");
  assert_string_equal(obstacle_of(C, AS_IMMEDIATE_TEST, "return isInt(Imm);"), "it uses isInt");
  assert_string_equal(obstacle_of(C, AS_IMMEDIATE_TEST, "auto x = Imm; return x;"), "it uses auto");
}

TEST(a_macro_hides_the_built_in_of_its_name) {
  Description *const description =
      description_of_text("def : SelectorPreamble<[{\n#  define abs(x) (x)\n}]>;", true);
  assert_string_equal(obstacle_of(description, AS_IMMEDIATE_TEST, "return abs(Imm);"),
                      "it uses abs");
  assert_string_equal(obstacle_of(description, AS_IMMEDIATE_TEST, "return llabs(Imm);"), "none");
  description_free(description);
}

static const Formula *answer_number(void *number, FormulaPool *pool, const Formula *input) {
  const bool is_given = input->op == FORMULA_NUMBER || input->op == FORMULA_USES ||
                        input->op == FORMULA_OPERAND_COUNT;
  return is_given ? formula_word(pool, *(const int64_t *)number) : NULL;
}

enum { UNDEFINED = -999 };

// Of the prelude's C. The number is the constant, and the count of uses too.
static int64_t result_of(const Description *description, const char *code, int64_t number) {
  const Meaning *const meaning = meaning_of_text(description, AS_TRANSFORM, code);
  assert_null(meaning->obstacle);
  FormulaPool pool = {0};
  const Formula *const is_defined =
      formula_substitute(&pool, meaning->is_defined, answer_number, &number);
  const Formula *const value = formula_substitute(&pool, meaning->value, answer_number, &number);
  assert_true(formula_is_known(is_defined) && formula_is_known(value));
  const int64_t result = is_defined->value ? value->value : UNDEFINED;
  formula_pool_free(&pool);
  return result;
}

TEST(undefined_behaviour_starts_where_the_language_says) {
  static const struct {
    const char *code;
    int64_t last_good, result, first_bad;
  } cases[] = {
      {"return Imm + 1;", INT64_MAX - 1, INT64_MAX, INT64_MAX},
      {"return Imm - 2;", INT64_MIN + 2, INT64_MIN, INT64_MIN + 1},
      {"return -Imm;", -INT64_MAX, INT64_MAX, INT64_MIN},
      {"return Imm * -1;", -INT64_MAX, INT64_MAX, INT64_MIN},
      {"return Imm * Imm;", 3037000499, 9223372030926249001, 3037000500},
      {"return (int)Imm + 1;", INT32_MAX - 1, INT32_MAX, INT32_MAX},
      {"return (uint16_t)Imm * (uint16_t)Imm;", 46340, 2147395600, 46341},
      {"return sizeof('a') * 'b' / Imm;", 1, 392, 0},
      {"return 6 / Imm;", -1, -6, 0},
      {"return (int)Imm % -1;", -INT32_MAX, 0, INT32_MIN},
      {"return 1 << Imm;", 31, INT32_MIN, 32},
      {"return 2 << Imm;", 30, INT32_MIN, 31},
      {"return 1ULL >> Imm;", 0, 1, -1},
      {"return Imm << 1;", 0, 0, -1},
      {"return __builtin_ctz(Imm);", 8, 3, INT64_C(1) << 32},
      {"assert(Imm < 5 && \"small\"); return Imm;", 4, 4, 5},
      {"if (Imm) return 7;", 1, 7, 0},
      {"int a; if (Imm) a = 7; return a;", 1, 7, 0},
      {"switch (Imm) { case 1: return 7; case 2: break; }", 1, 7, 2},
      {"return Imm < 5 ? 7 : 1 / (Imm - Imm / 9 * 9);", 0, 7, 9},
      {"return host_use_count(host, dagfold_value(N, 0)) == 2;", 1, 0, 2},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_int_equal(result_of(C, cases[i].code, cases[i].last_good), cases[i].result);
    assert_int_equal(result_of(C, cases[i].code, cases[i].first_bad), UNDEFINED);
  }
}

static const Formula *without_type(void *number, FormulaPool *pool, const Formula *input) {
  return input->op == FORMULA_TYPE_BITS ? formula_word(pool, 0)
                                        : answer_number(number, pool, input);
}

TEST(a_number_without_a_type_keeps_its_value) {
  const Meaning *const meaning =
      meaning_of_text(CXX, AS_NODE_TEST, "return N->getZExtValue() == 5;");
  FormulaPool pool = {0};
  for (int64_t number = -1; number < 7; number++) {
    assert_true(formula_is(formula_substitute(&pool, meaning->is_defined, without_type, &number),
                           number >= 0));
    assert_true(
        formula_is(formula_substitute(&pool, meaning->value, without_type, &number), number == 5));
  }
  formula_pool_free(&pool);
}

TEST(a_leaf_has_no_access) {
  static const char *const tests[] = {"return N->getAlign() >= 4;", "return N->getAddressSpace();"};
  FormulaPool pool = {0};
  for (size_t i = 0; i < COUNT_OF(tests); i++)
    for (int64_t operands = 0; operands < 2; operands++) {
      const Formula *const is_defined = meaning_of_text(CXX, AS_NODE_TEST, tests[i])->is_defined;
      assert_true(
          formula_is(formula_substitute(&pool, is_defined, answer_number, &operands), operands));
    }
  formula_pool_free(&pool);
}

static const char *obstacle_with_copies(const Description *description, const char *start,
                                        const char *part, unsigned copies, const char *end) {
  Buffer text = {0};
  buffer_text(&text, start);
  for (unsigned i = 0; i < copies; i++)
    buffer_text(&text, part);
  buffer_text(&text, end);
  const char *const obstacle = obstacle_of(description, AS_IMMEDIATE_TEST, buffer_string(&text));
  buffer_free(&text);
  return obstacle;
}

TEST(limits_are_refusals) {
  static const char too_much[] = "it is too long or too deeply nested";
  assert_string_equal(obstacle_with_copies(CXX, "return ", "!", 300, "Imm;"), "none");
  assert_string_equal(obstacle_with_copies(CXX, "return ", "!", 500, "Imm;"), too_much);
  assert_string_equal(obstacle_with_copies(CXX, "return 1", "|Imm", 15000, ";"), too_much);
  assert_string_equal(obstacle_with_copies(CXX, "", "Imm ^= Imm >> 1;", 1000, "return Imm;"),
                      too_much);
  assert_string_equal(obstacle_with_copies(CXX, "return ", "(", 60000, ""),
                      "it uses the syntax at `((((((((((((((((((((((((`");
  assert_string_equal(obstacle_of(CXX, AS_IMMEDIATE_TEST, "while (true) {} return 1;"), too_much);
  assert_string_equal(obstacle_with_copies(CXX, "// ", "x", 40000, "\nreturn 1;"), "none");
  assert_string_equal(obstacle_with_copies(CXX, "/* ", "x", 40000, "*/ return 1;"), "none");
  assert_string_equal(obstacle_with_copies(CXX, "return 1;", " ", 66000, ""),
                      "it uses more than 65,536 characters");
}

static const Formula *condition_of(const Description *description, const char *text) {
  Meanings *const meanings = description->set->meanings;
  const CodeScope scope = code_scope_of(&meanings->scope);
  return code_condition(meanings_reader(meanings), &scope,
                        symbol_of(&description->session->symbols, text));
}

static const Formula *opaque(const Description *description, const char *text) {
  return formula_leaf(&description->set->meanings->pool, FORMULA_OPAQUE, SORT_TRUTH,
                      symbol_of(&description->session->symbols, text));
}

TEST(a_condition_keeps_what_is_understood) {
  FormulaPool *const pool = &CXX->set->meanings->pool;
  const Formula *const fast = formula_leaf(pool, FORMULA_FEATURE, SORT_TRUTH, 0);
  const Formula *const not_slow = formula_leaf(pool, FORMULA_FEATURE, SORT_TRUTH, 1);
  assert_ptr_equal(condition_of(CXX, "Subtarget->isSlow()"), formula_not(pool, not_slow));
  assert_ptr_equal(
      condition_of(CXX, "Subtarget->isFast() && !(level( ) > 2)"),
      formula_pair(pool, FORMULA_BOTH, fast, formula_not(pool, opaque(CXX, "level()>2"))));
  assert_ptr_equal(condition_of(CXX, "(a + b) * c || Subtarget->isFast()"),
                   formula_pair(pool, FORMULA_EITHER, opaque(CXX, "(a+b)*c"), fast));
  assert_ptr_equal(condition_of(CXX, "f(x) && !f( x )"), formula_truth(pool, false));
  assert_ptr_equal(condition_of(CXX, "2 > 1 || f(x)"), formula_truth(pool, true));
  assert_ptr_equal(condition_of(CXX, "1 / Subtarget->isFast()"),
                   opaque(CXX, "1/Subtarget->isFast()"));
  assert_ptr_equal(condition_of(CXX, "Operands[0].hasOneUse()"),
                   opaque(CXX, "Operands[0].hasOneUse()"));
  assert_ptr_equal(condition_of(CXX, "a && [] { }"), opaque(CXX, "a&&[]{}"));
  assert_ptr_not_equal(condition_of(CXX, "has(\"a b\")"), condition_of(CXX, "has(\"ab\")"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_refusal_says_why),
      cmocka_unit_test(a_macro_hides_the_built_in_of_its_name),
      cmocka_unit_test(undefined_behaviour_starts_where_the_language_says),
      cmocka_unit_test(a_number_without_a_type_keeps_its_value),
      cmocka_unit_test(a_leaf_has_no_access),
      cmocka_unit_test(limits_are_refusals),
      cmocka_unit_test(a_condition_keeps_what_is_understood),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
