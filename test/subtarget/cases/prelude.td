// RUN: --print-features --mcpu=tiny --mattr=+div
// RUN: --mattr=help
// RUN: --print-features -DFAULTY
include "dagfold/Features.td"

def Mul : SubtargetFeature<"mul", "Multiplication">;
def Div : SubtargetFeature<"div", "Division", [Mul]>;
def Small : SubtargetFeature<"small-mode">;
def : Processor<"m0", [Small]>;
def : ProcessorAlias<"tiny", "m0">;

def HasMul : FeaturePredicate<(all_of Mul)>;
def FastDiv : FeaturePredicate<(all_of Div, (not Small))>;
def Coded : Predicate<"wants_speed(host)">;

#ifdef FAULTY
def : ProcessorAlias<"huge", "m9">;
def Wrong : FeaturePredicate<(all_of HasMul)>;
#endif
