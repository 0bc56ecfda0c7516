// What dfg_print and the dumps write for operands, names and reals, and what they refuse to.
#include "print.h"
#include <dagfold/graph.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct Printer {
  DfgSession *session;
  DfgSyntax syntax;
  DfgBlock *block;
  DfgNode *node; // the block's only one
  char *text;
} Printer;

static int open_printer(void **state) {
  Printer *const p = *state = calloc(1, sizeof *p);
  p->session = dfg_open(&(DfgOptions){.target = &print_target, .syntax = &p->syntax});
  p->block = dfg_add_block(dfg_add_function(p->session, "f"), "entry");
  return 0;
}

static int close_printer(void **state) {
  Printer *const p = *state;
  dfg_close(p->session);
  free(p->text);
  free(p);
  return 0;
}

// Its outputs are in r1, inputs that take a register are r0, and the others count from 1.
static DfgNode *use(Printer *p, unsigned number) {
  const DagfoldInstruction instruction = dagfold_instruction(&print_target, number);
  const unsigned outputs = instruction.output_count, inputs = instruction.operand_count - outputs;
  if (p->node)
    dfg_erase(p->session, p->node);
  p->node = dfg_create(p->session, &(DfgShape){DFG_INSTRUCTION, number, 0, inputs, outputs,
                                               (const unsigned[]){PRINT_TYPE_f32}});
  dfg_insert(p->block, NULL, p->node);
  if (outputs)
    dfg_results(p->node)[0].reg = PRINT_REG_R1;
  for (unsigned i = 0, next = 1; i < inputs; i++)
    dfg_set_literal(&p->node->operands[i],
                    dagfold_operand_info(&print_target, &instruction, outputs + i).register_class
                        ? dfg_literal(DFG_REGISTER, PRINT_REG_R0)
                        : dfg_literal(DFG_INTEGER, next++));
  return p->node;
}

static void use_literal(Printer *p, unsigned number, DfgLiteral literal) {
  dfg_set_literal(&use(p, number)->operands[0], literal);
}

static void use_real(Printer *p, unsigned number, uint64_t bits) {
  DfgLiteral literal = {DFG_REAL, {0}};
  memcpy(&literal.as.real, &bits, sizeof bits);
  use_literal(p, number, literal);
}

static void use_symbol(Printer *p, const char *name) {
  const DfgLiteral literal = {DFG_FUNCTION, {.function = dfg_add_function(p->session, name)}};
  use_literal(p, PRINT_INSN_PLAIN, literal);
}

static bool write_with(Printer *p, bool (*pass)(DfgSession *)) {
  size_t size;
  free(p->text);
  FILE *const output = dfg_options(p->session)->output = open_memstream(&p->text, &size);
  const bool is_done = pass(p->session);
  fclose(output);
  return is_done;
}

static void expect_within(const char *text, const char *part) {
  if (!strstr(text, part))
    fail_msg("\"%s\" is not in \"%s\"", part, text);
}

static void expect_from(Printer *p, bool (*pass)(DfgSession *), const char *part) {
  const bool is_done = write_with(p, pass);
  assert_string_equal(dfg_error(p->session), "");
  assert_true(is_done);
  expect_within(p->text, part);
}

static void expect(Printer *p, const char *part) { expect_from(p, dfg_print, part); }

static void expect_refusal(Printer *p, const char *words) {
  assert_false(write_with(p, dfg_print));
  assert_int_equal(dfg_status(p->session), DFG_INVALID);
  expect_within(dfg_error(p->session), words);
  assert_null(strchr(dfg_error(p->session), '\n'));
  expect_within(p->text, "\n\t.error \"");
  dfg_clear_error(p->session);
}

static bool decline(const DfgPrinted *operand) {
  (void)operand;
  return false;
}

static bool show_method(const DfgPrinted *operand) {
  if (*operand->method || *operand->modifier)
    fprintf(operand->output, "%s%s/%u", operand->method, operand->modifier, operand->count);
  return *operand->method || *operand->modifier;
}

static bool give_up(const DfgPrinted *operand) {
  return !dfg_fail(operand->session, DFG_INVALID, "the host gave up");
}

static void methods_and_modifiers_are_the_hosts_to_serve(void **state) {
  static const struct {
    unsigned instruction;
    const char *operand, *need, *served;
  } cases[] = {
      {PRINT_INSN_SCALED, "$n of SCALED", "PrintMethod, printScaled", "op printScaled/1\n"},
      {PRINT_INSN_LOW, "$d of LOW", "PrintMethod, printLow", "op printLow/1\n"},
      {PRINT_INSN_MEMORY, "$m of MEMORY", "PrintMethod, printMemory", "op printMemory/2\n"},
      {PRINT_INSN_MIXED, "$offset of MIXED", "printScaled", "op r0, printScaled/1\n"},
      {PRINT_INSN_MIXED_BY_PARTS, "$offset of MIXED_BY", "printScaled", "op printScaled/1(r0)\n"},
      {PRINT_INSN_MODIFIED, "$n of MODIFIED", "modifier, hi", "op hi/1\n"}};
  Printer *const p = *state;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    use(p, cases[i].instruction);
    p->syntax.print_operand = NULL;
    expect_refusal(p, cases[i].operand);
    p->syntax.print_operand = decline;
    expect_refusal(p, cases[i].need);
    p->syntax.print_operand = show_method;
    expect(p, cases[i].served);
  }
  p->syntax.print_operand = give_up;
  expect_refusal(p, "the host gave up");
}

static void a_method_that_the_string_does_not_call_needs_no_host(void **state) {
  Printer *const p = *state;
  use(p, PRINT_INSN_UNSHOWN);
  expect(p, "\top\n");
  use(p, PRINT_INSN_BY_PARTS);
  expect(p, "\top 1(r0)\n");
}

static void a_name_in_the_string_means_one_operand(void **state) {
  Printer *const p = *state;
  use(p, PRINT_INSN_HIDDEN);
  expect(p, "\top 2\n");
  use(p, PRINT_INSN_AMBIGUOUS);
  expect_refusal(p, "$offset, which names parts of several operands");
}

static void operands_without_a_spelling_are_refused(void **state) {
  Printer *const p = *state;
  use_literal(p, PRINT_INSN_PLAIN, dfg_literal(DFG_REGISTER, PRINT_REG_Nameless));
  expect_refusal(p, "without an AsmName, Nameless");
  use_literal(p, PRINT_INSN_PLAIN, dfg_literal(DFG_CONDITION, PRINT_COND_SETLT));
  expect_refusal(p, "is a condition or a type");
  use_literal(p, PRINT_INSN_PLAIN, dfg_literal(DFG_NOTHING, 0));
  expect_refusal(p, "is empty");
  dfg_erase(p->session, p->node);
  const DfgShape bare = {DFG_INSTRUCTION, PRINT_INSN_MEMORY, 0, 1, 0, NULL};
  dfg_insert(p->block, NULL, dfg_create(p->session, &bare));
  p->syntax.print_operand = show_method;
  expect_refusal(p, "$m of MEMORY is missing");
}

static void each_kind_of_operand_has_its_prefix(void **state) {
  Printer *const p = *state;
  p->syntax = (DfgSyntax){.register_prefix = "%", .immediate_prefix = "#", .symbol_prefix = "="};
  use(p, PRINT_INSN_BY_PARTS);
  expect(p, "\top #1(%r0)\n");
  use_symbol(p, "r0");
  expect(p, "\top =r0\n");
}

static void braces_nest_and_must_close(void **state) {
  Printer *const p = *state;
  use(p, PRINT_INSN_NESTED);
  expect(p, "\topq a {1} {z}\n");
  p->syntax.variant = 1;
  expect(p, "\top b{1to4}, 1\n");
  p->syntax.variant = 2;
  expect_refusal(p, "has no variant 2");
  use(p, PRINT_INSN_OPEN);
  expect_refusal(p, "has a { without a }");
  use(p, PRINT_INSN_OPEN_NAME);
  expect_refusal(p, "neither ${name} nor");
}

static void an_instruction_does_not_vanish(void **state) {
  Printer *const p = *state;
  use(p, PRINT_INSN_BLANK);
  expect(p, "\t%0 = BLANK\n");
  use(p, PRINT_INSN_PSEUDO);
  expect_refusal(p, "is only a comment");
  use(p, PRINT_INSN_BARRIER);
  expect(p, "\t# barrier\n");
}

static bool print_first_instruction(DfgSession *session) {
  return dfg_print_instruction(session, dfg_module(session)->first->first->first);
}

static void one_failed_instruction_spoils_the_output_too(void **state) {
  Printer *const p = *state;
  use(p, PRINT_INSN_SCALED);
  assert_false(write_with(p, print_first_instruction));
  expect_within(p->text, "\top \n\t.error \"");
}

static void symbols_are_quoted_or_refused(void **state) {
  static const char *const quoted[] = {"a b", "a+1", "1f",  "$a",      ".5",
                                       "r1",  "R1",  "nil", "\303\251"};
  static const char *const refused[] = {"", "a\n", "a\"", "a\\", "a@plt", "%r0", ".", ".text"};
  Printer *const p = *state;
  for (size_t i = 0; i < sizeof quoted / sizeof *quoted; i++) {
    char line[32];
    snprintf(line, sizeof line, "\top \"%s\"\n", quoted[i]);
    use_symbol(p, quoted[i]);
    expect(p, line);
  }
  for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
    use_symbol(p, refused[i]);
    expect_refusal(p, "cannot print the symbol");
  }
  use_symbol(p, "offset"); // reserved only on x86
  expect(p, "\top offset\n");
  dfg_add_global(p->session, "a b\n\t.byte 7", 4, 4, NULL);
  expect_refusal(p, "\"a b\\012\\011.byte 7\"");
  assert_null(strstr(p->text, ".byte"));
}

static void a_symbol_is_defined_once(void **state) {
  Printer *const p = *state;
  use_symbol(p, "f"); // a declaration of it
  expect(p, "\top f\n");
  dfg_add_global(p->session, "f", 4, 4, NULL);
  expect_refusal(p, "\"f\": it is defined twice");
}

static void no_symbol_is_a_label(void **state) {
  Printer *const p = *state;
  dfg_add_global(p->session, ".L.str.1", 4, 4, NULL);
  dfg_add_global(p->session, ".Lf.x", 4, 4, NULL);
  expect(p, "\n.L.str.1:\n");
  use_symbol(p, ".Lf.0");
  expect_refusal(p, "spelt like a block's label");
}

static void reals_keep_their_bits(void **state) {
  static const struct {
    unsigned instruction;
    uint64_t bits;
    const char *printed, *dumped;
  } cases[] = {
      {PRINT_INSN_DOUBLE, 0x8000000000000000, " -0.0\n", " -0.0\n"},
      {PRINT_INSN_DOUBLE, 0xbfb999999999999a, " -0.10000000000000001\n", " -0.10000000000000001\n"},
      {PRINT_INSN_DOUBLE, 0x0000000000000001, " 4.9406564584124654e-324\n", "e-324\n"},
      {PRINT_INSN_DOUBLE, 0xfff0000000000000, " -inf\n", " -inf\n"},
      {PRINT_INSN_DOUBLE, 0xfff8000000000123, " 0x:fff8000000000123\n", " -nan(0x123)\n"},
      {PRINT_INSN_DOUBLE, 0x7ff0000000000001, " 0x:7ff0000000000001\n", " snan(0x1)\n"},
      {PRINT_INSN_FLOAT, 0xfff0000020000000, " 0x:ff800001\n", " -snan(0x20000000)\n"},
      {PRINT_INSN_BY_RESULT, 0x7ff8000000000000, " 0x:7fc00000\n", " nan(0x0)\n"},
      {PRINT_INSN_HALF, 0x7ff8040000000000, " 0x:7e01\n", " nan(0x40000000000)\n"},
      {PRINT_INSN_BRAIN, 0xfff0200000000000, " 0x:ff81\n", " -snan(0x200000000000)\n"}};
  Printer *const p = *state;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    use_real(p, cases[i].instruction, cases[i].bits);
    expect(p, cases[i].printed);
    expect_from(p, dfg_dump, cases[i].dumped);
  }
  use_real(p, PRINT_INSN_FLOAT, 0x7ff0000000000001);
  expect_refusal(p, "a NaN that the library cannot write as f32");
}

static void reals_ignore_the_locale(void **state) {
  if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
    skip();
  reals_keep_their_bits(state);
  setlocale(LC_NUMERIC, "C");
}

static void names_stay_on_their_line_in_a_dump(void **state) {
  Printer *const p = *state;
  DfgFunction *const function = dfg_add_function(p->session, "g\n");
  DfgBlock *const block = dfg_add_block(function, "a: \"b\\");
  block->scope = dfg_add_scope(p->session, NULL, "my file", 3);
  dfg_add_local(function, "x, y", 4, 4);
  use_symbol(p, "h, 1");
  expect_from(p, dfg_dump,
              "  %0 = PLAIN @\"h, 1\"\nfunction @\"g\\012\"\n  local &\"x, y\": 4 bytes, align 4\n"
              "\"a: \\\"b\\\\\".0: at \"my file\":3\n");
}

static void dot_is_utf8_whatever_the_names(void **state) {
  Printer *const p = *state;
  char name[201] = "";
  for (size_t i = 0; i < sizeof name - 1; i++)
    name[i] = "\303\251"[i % 2];
  use_symbol(p, name);
  dfg_add_block(p->block->function, "\303\251\377\177");
  expect_from(p, dfg_dump_dot, "label=\"\303\251\\\\377 .1\";\n");
  expect_within(p->text, "\303\251\\\\303...\"];\n");
}

static void a_register_has_its_alternative_names(void **state) {
  (void)state;
  assert_string_equal(dagfold_alt_name(&print_target, PRINT_REG_R0, 1), "nil");
  assert_null(dagfold_alt_name(&print_target, PRINT_REG_R0, 2));
  assert_null(dagfold_alt_name(&print_target, PRINT_REG_R1, 0));
}

#define WITH_PRINTER(test) cmocka_unit_test_setup_teardown(test, open_printer, close_printer)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_PRINTER(methods_and_modifiers_are_the_hosts_to_serve),
      WITH_PRINTER(a_method_that_the_string_does_not_call_needs_no_host),
      WITH_PRINTER(a_name_in_the_string_means_one_operand),
      WITH_PRINTER(operands_without_a_spelling_are_refused),
      WITH_PRINTER(each_kind_of_operand_has_its_prefix),
      WITH_PRINTER(braces_nest_and_must_close),
      WITH_PRINTER(an_instruction_does_not_vanish),
      WITH_PRINTER(one_failed_instruction_spoils_the_output_too),
      WITH_PRINTER(symbols_are_quoted_or_refused),
      WITH_PRINTER(a_symbol_is_defined_once),
      WITH_PRINTER(no_symbol_is_a_label),
      WITH_PRINTER(reals_keep_their_bits),
      WITH_PRINTER(reals_ignore_the_locale),
      WITH_PRINTER(names_stay_on_their_line_in_a_dump),
      WITH_PRINTER(dot_is_utf8_whatever_the_names),
      cmocka_unit_test(a_register_has_its_alternative_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
