// Prints what the selector t.c says about registers, for against_llvm.py: a kind, a key and values.
#include "t.h"

#include <stdio.h>

static void print_register(unsigned reg) {
  printf("name %u %s\n", reg, t_target.registers[reg].name);
  printf("overlaps %u", reg);
  for (unsigned other = 0; other < T_REGS; other++)
    if (dagfold_registers_overlap(&t_target, reg, other))
      printf(" %u", other);
  printf("\ncost %u", reg);
  for (unsigned i = 0; i < t_Register_CostPerUse[reg].count; i++)
    printf(" %lld", (long long)t_Register_CostPerUse[reg].items[i]);
  printf("\nparts %u", reg);
  for (unsigned index = 0; index < T_SUBREGS; index++)
    printf(" %u", dagfold_sub_register(&t_target, reg, index));
  printf("\n");
}

static void print_mode(unsigned mode) {
  const char *const name = t_target.size_modes[mode].name;
  for (unsigned class = 1; class < T_CLASSES; class ++) {
    const DagfoldClassSizes sizes = dagfold_class_sizes(&t_target, class, mode);
    printf("class %s:%s %u %u %u %d\n", t_target.classes[class].name, name, sizes.bits,
           sizes.spill_bits, sizes.spill_alignment, t_target.classes[class].copy_cost);
  }
  for (unsigned index = 1; index < T_SUBREGS; index++) {
    const DagfoldBitRange range = dagfold_sub_register_range(&t_target, index, mode);
    printf("index %u:%s %d %d\n", index, name, range.offset, range.bits);
  }
}

int main(void) {
  for (unsigned reg = 1; reg < T_REGS; reg++)
    print_register(reg);
  for (unsigned mode = 0; mode < t_target.size_mode_limit; mode++)
    print_mode(mode);
  for (unsigned number = DAGFOLD_COPY + 1; number < T_INSNS; number++) {
    const DagfoldInstruction instruction = dagfold_instruction(&t_target, number);
    printf("instruction %s %u %llu\n", instruction.name, instruction.size,
           (unsigned long long)t_Instruction_TSFlags[number]);
  }
  return 0;
}
