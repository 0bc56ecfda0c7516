// For each line of a word in hexadecimal, prints "invalid", or else the instruction, its operands,
// its text and its bytes as they are encoded again, with a | between them.
#include "rv64gc_hooks.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *what, const char *word) {
  if (!holds) {
    fprintf(stderr, "cannot %s %s", what, word);
    exit(1);
  }
}

static void print_operands(const DagfoldInst *inst) {
  const DagfoldTarget *const target = &rv64gc_mc_target;
  const DagfoldInstruction instruction = dagfold_instruction(target, inst->instruction);
  printf("%s|", instruction.name);
  for (unsigned i = 0; i < inst->operand_count; i++)
    if (dagfold_operand_info(target, &instruction, i).register_class)
      printf(" Reg:%s", target->registers[inst->operands[i]].name);
    else
      printf(" Imm:%lld", (long long)inst->operands[i]);
}

static void answer(const DagfoldMc *mc, const char *line) {
  const unsigned long word = strtoul(line, NULL, 16);
  uint8_t bytes[4], again[4];
  for (unsigned i = 0; i < sizeof bytes; i++)
    bytes[i] = (uint8_t)(word >> 8 * i);
  DagfoldInst inst;
  const DagfoldMcStatus status = rv64gc_decode(mc, bytes, rv64gc_length(bytes[0]), &inst);
  if (status == DAGFOLD_MC_INVALID) {
    puts("invalid");
    return;
  }
  char letters[128];
  DagfoldText text = dagfold_text(letters, sizeof letters);
  DagfoldCode code = {.bytes = again, .capacity = sizeof again, .mc = *mc};
  require(status == DAGFOLD_MC_OK, "decode", line);
  require(rv64gc_print(mc, &inst, &text) == DAGFOLD_MC_OK, "print", line);
  require(rv64gc_encode(&code, inst.instruction, inst.operands, inst.operand_count), "encode",
          line);
  print_operands(&inst);
  printf("|%s|", letters);
  for (size_t i = 0; i < code.size; i++)
    printf("%s0x%02x", i ? "," : "", again[i]);
  putchar('\n');
}

int main(void) {
  bool features[RV64GC_MC_FEATURES];
  const DagfoldMc mc = rv64gc_start(features);
  for (char line[32]; fgets(line, sizeof line, stdin);)
    answer(&mc, line);
  return 0;
}
