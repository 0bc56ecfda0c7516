// The listing shows what generated code takes each Predicate to be.
// RUN: --print-features --mattr=+wide
// RUN: --print-features --mattr=+wide --features=-IsWide,HasLongLongs
// RUN: --print-features --features=IsWide
include "dagfold/Features.td"

def Wide : SubtargetFeature<"wide">;
def IsWide : FeaturePredicate<(all_of Wide)>;
def HasLongLongs : Predicate<"sizeof(long) == 8">;
def Never : Predicate<"false">;
def WideMode : HwMode<[IsWide]>;
