// From the graph's instructions, with their registers allocated, to the generated encoder.
#include "jit.h"
#include <assert.h>

typedef struct Encoder {
  DagfoldCode *code;
  DfgSession *session;
  unsigned first_block; // the number of its label
} Encoder;

DagfoldLabel symbol_label(const DfgModule *module, const void *symbol) {
  DagfoldLabel label = {1};
  for (const DfgFunction *each = module->first; each; each = each->next, label.number++)
    if (each == symbol)
      return label;
  for (const DfgVariable *each = module->variables.first; each != symbol; each = each->next)
    label.number++;
  return label;
}

static DagfoldLabel block_label(const Encoder *encoder, const DfgBlock *block) {
  return (DagfoldLabel){encoder->first_block + block->index};
}

// A literal is either a label or a number. Registers have the same numbers in both generated files.
static int64_t read_literal(const Encoder *encoder, DfgLiteral literal, DagfoldLabel *label) {
  if (literal.kind == DFG_BLOCK)
    *label = block_label(encoder, literal.as.block);
  else if (literal.kind == DFG_FUNCTION)
    *label = symbol_label(dfg_module(encoder->session), literal.as.function);
  else if (literal.kind == DFG_VARIABLE && !literal.as.variable->function)
    *label = symbol_label(dfg_module(encoder->session), literal.as.variable);
  else
    return literal.kind == DFG_VARIABLE ? literal.as.variable->offset : literal.as.number;
  return 0;
}

// Inputs beyond those that the description lists, such as a call's arguments, have no bits.
static void encode_instruction(const Encoder *encoder, DfgNode *node) {
  const Coder *const coder = settings_of(encoder->session)->coder;
  const DagfoldInstruction instruction =
      dagfold_instruction(dfg_options(encoder->session)->target, node->instruction);
  const unsigned count = instruction.operand_count, outputs = instruction.output_count;
  int64_t operands[DAGFOLD_FIXUP_OPERANDS];
  DagfoldLabel label = {0};
  unsigned position = 0; // of the label
  assert(count <= DAGFOLD_FIXUP_OPERANDS);
  for (unsigned i = 0; i < count; i++) {
    operands[i] = i < outputs
                      ? dfg_results(node)[i].reg
                      : read_literal(encoder, node->operands[i - outputs].as.literal, &label);
    position += !label.number;
  }
  const bool only_falls_through = count == 1 && instruction.flags & DAGFOLD_IS_BARRIER &&
                                  node->block->next &&
                                  label.number == block_label(encoder, node->block->next).number;
  if (!label.number)
    coder->encode(encoder->code, node->instruction, operands, count);
  else if (!only_falls_through)
    coder->encode_label(encoder->code, node->instruction, operands, count, position, label);
}

void encode_function(DagfoldCode *code, DfgFunction *function) {
  const Encoder encoder = {code, function->session, code->label_count + 1};
  dfg_number_nodes(function);
  for (const DfgBlock *block = function->first; block; block = block->next)
    dagfold_new_label(code);
  for (const DfgBlock *block = function->first; block; block = block->next) {
    dagfold_bind(code, block_label(&encoder, block));
    for (DfgNode *node = block->first; node; node = node->next)
      if (node->kind == DFG_INSTRUCTION)
        encode_instruction(&encoder, node);
  }
}
