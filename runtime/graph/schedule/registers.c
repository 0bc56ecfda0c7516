// Reads from the description what an instruction does to physical registers.
#include "registers.h"

static unsigned if_flags(const DagfoldTarget *target, unsigned reg) {
  return target->registers[reg].is_flags ? reg : 0;
}

static const DagfoldRegisterClass *class_of(const DagfoldTarget *target,
                                            const DagfoldInstruction *instruction, unsigned index) {
  const bool is_declared = index < instruction->operand_count;
  return &target->classes[is_declared
                              ? dagfold_operand_info(target, instruction, index).register_class
                              : 0];
}

static unsigned flags_of_class(const DagfoldTarget *target, const DagfoldRegisterClass *class) {
  return class->register_count == 1 ? if_flags(target, class->registers[0]) : 0;
}

unsigned dfg_flags_register(const DagfoldTarget *target, DfgValue value) {
  if (value.node->kind != DFG_INSTRUCTION || value.result >= value.node->result_count ||
      value.result < shape_row_of(target, value.node)->first_flags_result)
    return 0;
  const DagfoldInstruction instruction = dagfold_instruction(target, value.node->instruction);
  if (value.result < instruction.output_count)
    return flags_of_class(target, class_of(target, &instruction, value.result));
  const uint16_t *def = instruction.implicit_defs;
  for (unsigned i = instruction.output_count; i < value.result && *def; i++)
    def++;
  return if_flags(target, *def);
}

// With a `reg` of 0, whether it is flags.
static bool touches(const DagfoldTarget *target, unsigned written, unsigned reg) {
  return written &&
         (reg ? dagfold_registers_overlap(target, written, reg) : if_flags(target, written) != 0);
}

static bool any_touches(const DagfoldTarget *target, const uint16_t *registers, unsigned reg) {
  while (*registers && !touches(target, *registers, reg))
    registers++;
  return *registers != 0;
}

bool dfg_reads_flags(const DagfoldTarget *target, const DfgOperand *operand) {
  const DfgNode *const user = operand->user;
  const unsigned reg = operand->node ? dfg_flags_register(target, dfg_operand_value(operand)) : 0;
  if (!reg || user->kind != DFG_INSTRUCTION)
    return false;
  if (operand->fixed_register)
    return dagfold_registers_overlap(target, operand->fixed_register, reg);
  const DagfoldInstruction instruction = dagfold_instruction(target, user->instruction);
  const DagfoldRegisterClass *const class = class_of(
      target, &instruction, instruction.output_count + (unsigned)(operand - user->operands));
  return class->register_count ? touches(target, flags_of_class(target, class), reg)
                               : any_touches(target, instruction.implicit_uses, reg);
}

bool dfg_reads_part_of(const DagfoldTarget *target, const DfgOperand *operand, unsigned reg) {
  return dfg_reads_flags(target, operand) &&
         dagfold_registers_overlap(target, dfg_flags_register(target, dfg_operand_value(operand)),
                                   reg);
}

bool dfg_writes(const DagfoldTarget *target, const DfgNode *node, unsigned reg) {
  if (node->kind != DFG_INSTRUCTION)
    return false;
  const DagfoldInstruction instruction = dagfold_instruction(target, node->instruction);
  if ((instruction.flags & DAGFOLD_IS_CALL && (!reg || if_flags(target, reg))) ||
      any_touches(target, instruction.implicit_defs, reg))
    return true;
  for (unsigned i = 0; i < node->result_count; i++)
    if (touches(target, dfg_results(node)[i].reg, reg) ||
        touches(target, dfg_flags_register(target, dfg_value((DfgNode *)node, i)), reg))
      return true;
  // A value from elsewhere has to be copied into its fixed register first.
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (touches(target, operand->fixed_register, reg) && operand->node &&
        !dfg_reads_flags(target, operand))
      return true;
  return false;
}
