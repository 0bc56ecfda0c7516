// A name that two processors or two features have cannot be chosen.
// RUN: --print-features --mcpu=big --mattr=+a
// RUN: --print-features --mattr=+big
include "dagfold/Features.td"

def A : SubtargetFeature<"a">;
def Again : SubtargetFeature<"a">;
def Big : SubtargetFeature<"big">;
def : Processor<"big", [Big]>;
def : Processor<"big", [Again]>;
