// Prints instructions of one of LLVM's targets.
// usage: print HOST [INSTRUCTION OPERAND...]
// An operand is a number, a register's record, - for no register, or @ and a symbol. Without an
// instruction this prints them all, and reports those that it cannot.
#include <dagfold/graph.h>
#include <inttypes.h>
#include <stdlib.h>

extern const DagfoldTarget llvm_target;

static bool print_aarch64(const DfgPrinted *operand) {
  static const char scaled[] = "printUImm12Offset<";
  const DfgOperand *const input = dfg_printed_input(operand, 0);
  if (strncmp(operand->method, scaled, strlen(scaled)) == 0) {
    const int64_t scale = strtol(operand->method + strlen(scaled), NULL, 10);
    return fprintf(operand->output, "#%" PRId64, input->as.literal.as.number * scale) > 0;
  }
  if (strcmp(operand->method, "printVRegOperand") != 0)
    return false;
  const unsigned reg =
      input ? (unsigned)input->as.literal.as.number : dfg_results(operand->node)[0].reg;
  return fputs(dagfold_alt_name(&llvm_target, reg, 0), operand->output) >= 0;
}

static bool print_name(const DfgPrinted *operand) {
  return fprintf(operand->output, "<%s>", operand->info.name) > 0;
}

static const struct {
  const char *name;
  DfgSyntax syntax;
} hosts[] = {
    {"none", {0}},
    {"aarch64", {.print_operand = print_aarch64}},
    {"percent", {.register_prefix = "%"}},
    {"att", {.register_prefix = "%", .immediate_prefix = "$", .symbol_prefix = "$"}},
    {"intel",
     {.variant = 1, .register_prefix = "", .immediate_prefix = "", .symbol_prefix = "offset "}},
    {"names", {.print_operand = print_name}},
    {"other-names", {.variant = 1, .print_operand = print_name}},
};

static DfgLiteral read_operand(DfgSession *session, const char *word) {
  if (*word == '@')
    return (DfgLiteral){DFG_FUNCTION, {.function = dfg_add_function(session, word + 1)}};
  if (*word >= '0' && *word <= '9')
    return dfg_literal(DFG_INTEGER, strtoll(word, NULL, 10));
  return dfg_literal(DFG_REGISTER, dagfold_find_register(&llvm_target, word));
}

// Operands that the words do not reach stay empty.
static bool print_one(DfgSession *session, unsigned number, char **words) {
  const DagfoldInstruction instruction = dagfold_instruction(&llvm_target, number);
  const unsigned outputs = instruction.output_count;
  unsigned types[DFG_MAX_RESULTS];
  for (unsigned i = 0; i < outputs; i++)
    types[i] = 1;
  const DfgShape shape = {DFG_INSTRUCTION, number, 0, instruction.operand_count - outputs,
                          outputs,         types};
  DfgNode *const node = dfg_create(session, &shape);
  for (unsigned i = 0; node && i < instruction.operand_count && words[i]; i++)
    if (i < outputs)
      dfg_results(node)[i].reg = (uint16_t)dagfold_find_register(&llvm_target, words[i]);
    else
      dfg_set_literal(&node->operands[i - outputs], read_operand(session, words[i]));
  const bool is_done = node && dfg_print_instruction(session, node);
  if (!is_done)
    fprintf(stderr, "%s\n", dfg_error(session));
  dfg_clear_error(session);
  return is_done;
}

int main(int argc, char **argv) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &llvm_target});
  for (size_t i = 0; argc > 1 && i < sizeof hosts / sizeof *hosts; i++)
    if (strcmp(hosts[i].name, argv[1]) == 0)
      dfg_options(session)->syntax = &hosts[i].syntax;
  bool is_done = true;
  if (argc > 2)
    is_done = print_one(session, dagfold_find_instruction(&llvm_target, argv[2]), argv + 3);
  for (unsigned number = 1; argc == 2 && number < llvm_target.instruction_limit; number++)
    print_one(session, number, argv + argc);
  dfg_close(session);
  return !is_done;
}
