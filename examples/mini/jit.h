// Mini as a JIT: the same instructions, encoded into memory instead of printed.
#ifndef DAGFOLD_EXAMPLES_MINI_JIT_H
#define DAGFOLD_EXAMPLES_MINI_JIT_H

#include "mini.h"
#include "rv64_mc.h"
#include "x86_mc.h"

// A machine's generated encoder, decoder and printer.
typedef struct Coder {
  bool is_native; // whether this process can run its code
  DagfoldMc mc;
  bool (*encode)(DagfoldCode *code, unsigned instruction, const int64_t *operands, unsigned count);
  bool (*encode_label)(DagfoldCode *code, unsigned instruction, const int64_t *operands,
                       unsigned count, unsigned position, DagfoldLabel label);
  bool (*resolve)(DagfoldCode *code);
  DagfoldMcStatus (*decode)(const DagfoldMc *mc, const uint8_t *bytes, size_t size,
                            DagfoldInst *inst);
  DagfoldMcStatus (*print)(const DagfoldMc *mc, const DagfoldInst *inst, DagfoldText *text);
} Coder;

extern const Coder x86_coder, rv64_coder;

// The label of a function or a global. In the module's order, these are the first labels.
DagfoldLabel symbol_label(const DfgModule *module, const void *symbol);

// Adds a function's instructions to the code. Errors are the code's.
void encode_function(DagfoldCode *code, DfgFunction *function);

// These take the place of dfg_print.
bool run_in_memory(DfgSession *session);
bool disassemble(DfgSession *session);

#endif
