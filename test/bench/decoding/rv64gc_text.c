// Decodes and prints each RV64GC instruction, with examples/riscv and with LLVM's C interface.
#include "race.h"
#include "rv64gc_hooks.h"

#include <llvm-c/Disassembler.h>

// As llvm-c/Target.h declares them.
void LLVMInitializeRISCVTargetInfo(void);
void LLVMInitializeRISCVTargetMC(void);
void LLVMInitializeRISCVDisassembler(void);

typedef struct Contestants {
  DagfoldMc mc;
  LLVMDisasmContextRef llvm;
  char letters[128];
} Contestants;

static Tally run_ours(void *context, uint8_t *code, size_t size) {
  Contestants *const both = context;
  Tally tally = {0, 0};
  for (size_t at = 0; at < size; at += rv64gc_length(code[at]), tally.all++) {
    DagfoldInst inst;
    DagfoldText text = dagfold_text(both->letters, sizeof both->letters);
    tally.valid += rv64gc_decode(&both->mc, code + at, size - at, &inst) == DAGFOLD_MC_OK &&
                   rv64gc_print(&both->mc, &inst, &text) == DAGFOLD_MC_OK;
  }
  return tally;
}

static Tally run_llvm(void *context, uint8_t *code, size_t size) {
  Contestants *const both = context;
  Tally tally = {0, 0};
  for (size_t at = 0; at < size; at += rv64gc_length(code[at]), tally.all++)
    tally.valid += LLVMDisasmInstruction(both->llvm, code + at, size - at, at, both->letters,
                                         sizeof both->letters) != 0;
  return tally;
}

int main(int count, char **arguments) {
  bool features[RV64GC_MC_FEATURES];
  LLVMInitializeRISCVTargetInfo();
  LLVMInitializeRISCVTargetMC();
  LLVMInitializeRISCVDisassembler();
  Contestants both = {rv64gc_start(features),
                      LLVMCreateDisasmCPUFeatures("riscv64", "generic-rv64", RV64GC_ATTRIBUTES,
                                                  NULL, 0, NULL, NULL),
                      ""};
  if (count != 2 || !both.llvm)
    return 1;
  const int status = race(run_ours, run_llvm, &both, strtol(arguments[1], NULL, 10));
  LLVMDisasmDispose(both.llvm);
  return status;
}
