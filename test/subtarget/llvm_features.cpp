// llvm_features TRIPLE tables: prints LLVM's features and processors, each with what it implies.
// llvm_features TRIPLE: for each line "CPU ATTRIBUTES", prints the features that LLVM turns on.
#include <iostream>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <memory>
#include <sstream>

using namespace llvm;

static void print_names(const MCSubtargetInfo &info, const FeatureBitset &bits) {
  for (const SubtargetFeatureKV &feature : info.getAllProcessorFeatures())
    if (bits[feature.Value])
      std::cout << ' ' << feature.Key;
  std::cout << '\n';
}

static void print_tables(const MCSubtargetInfo &info) {
  for (const SubtargetFeatureKV &feature : info.getAllProcessorFeatures()) {
    std::cout << "feature " << feature.Key;
    print_names(info, feature.Implies.getAsBitset());
  }
  for (const SubtargetSubTypeKV &processor : info.getAllProcessorDescriptions()) {
    std::cout << "processor " << processor.Key;
    print_names(info, processor.Implies.getAsBitset() | processor.TuneImplies.getAsBitset());
  }
}

static void answer(MCSubtargetInfo &info) {
  for (std::string cpu, line; std::getline(std::cin, cpu, ' ') && std::getline(std::cin, line);) {
    SubtargetFeatures attributes; // as llc gathers them
    std::istringstream words(line);
    for (std::string word; std::getline(words, word, ',');)
      attributes.AddFeature(word);
    info.setDefaultFeatures(cpu, cpu, attributes.getString());
    print_names(info, info.getFeatureBits());
  }
}

int main(int argc, char **argv) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  const Triple triple(argv[1]);
  std::string error;
  const Target *const target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return 1;
  const std::unique_ptr<MCSubtargetInfo> info(target->createMCSubtargetInfo(triple, "", ""));
  if (argc > 2)
    print_tables(*info);
  else
    answer(*info);
}
