// llvm_predicates TRIPLE COUNT: for each line "CPU ATTRIBUTES", compiles an empty function, and
// prints what LLVM's instruction selector says of each of its COUNT pattern predicates.
// It reads a private member, so compile it with -fno-access-control.
#include <iostream>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/SelectionDAGISel.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

struct Reporter : MachineFunctionPass {
  static inline char ID;
  const SelectionDAGISel &selector;
  const unsigned count;

  Reporter(const SelectionDAGISel &selector, unsigned count)
      : MachineFunctionPass(ID), selector(selector), count(count) {}

  bool runOnMachineFunction(MachineFunction &) override {
    for (unsigned i = 0; i < count; i++)
      std::cout << selector.CheckPatternPredicate(i);
    std::cout << std::endl;
    return false;
  }
};

// Runs the passes up to the selector, and then a Reporter.
struct Pipeline : legacy::PassManager {
  unsigned count = 0;
  bool is_complete = false;

  void add(Pass *pass) override {
    if (is_complete)
      return;
    auto *const selection = dynamic_cast<SelectionDAGISelLegacy *>(pass);
    PassManager::add(pass);
    is_complete = selection;
    if (selection)
      PassManager::add(new Reporter(*selection->Selector, count));
  }
};

static void report(TargetMachine &machine, unsigned count) {
  LLVMContext context;
  Module module("", context);
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  Function *const function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                              Function::ExternalLinkage, "f", module);
  IRBuilder<>(BasicBlock::Create(context, "", function)).CreateRetVoid();
  raw_null_ostream nowhere;
  Pipeline pipeline;
  pipeline.count = count;
  machine.addPassesToEmitFile(pipeline, nowhere, nullptr, CodeGenFileType::Null);
  pipeline.run(module);
}

int main(int, char **argv) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  const Triple triple(argv[1]);
  std::string error, cpu, attributes;
  const Target *const target = TargetRegistry::lookupTarget(triple, error);
  while (std::getline(std::cin, cpu, ' ') && std::getline(std::cin, attributes)) {
    const std::unique_ptr<TargetMachine> machine(
        target->createTargetMachine(triple, cpu, attributes, {}, std::nullopt));
    report(*machine, std::stoi(argv[2]));
  }
}
