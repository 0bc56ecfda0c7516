// Features and processors by name, for --mcpu, --mattr and a selector's PREFIX_choose_features.
// Target.td does not include this file.
#ifndef DAGFOLD_FEATURES_TD
#define DAGFOLD_FEATURES_TD

include "dagfold/Target.td"

// Turning it on turns on all that it implies. Turning it off turns off all that implies it.
class SubtargetFeature<string name, string description = "", list<SubtargetFeature> implies = []> {
  string Name = name;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

// One named "generic" is the default.
class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}

// Another name for a processor.
class ProcessorAlias<string name, string processor> {
  string Name = name;
  string Alias = processor;
}

def all_of;
def any_of;

// A Predicate that the features decide, such as (all_of Multiply, (not Tiny)). Its C condition is
// false, so PREFIX_compute_features clears its flag.
class FeaturePredicate<dag condition>
    : Predicate<"0 /* " # !subst("*", "_", !repr(condition)) # " */"> {
  dag FeatureCondition = condition;
}

#endif
