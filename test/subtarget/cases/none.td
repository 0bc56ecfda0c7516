// A description of its own may use the names that dagfold/Features.td defines.
// RUN: --print-features --mcpu=big
// RUN: --print-features --mattr=
include "dagfold/Target.td"

class FeaturePredicate<string text> : Predicate<text>;
def all_of : FeaturePredicate<"1">;
