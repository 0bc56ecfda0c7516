// The classes of LLVM's Target.td that have to do with features.
include "../../patterns/Library.inc"

class SubtargetFeature<string name, string member, string value,
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = member;
  string Value = value;
  list<SubtargetFeature> Implies = implies;
}
class Flag<string name, string member, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, member, "true", implies>;
class Processor<string name, list<SubtargetFeature> features, list<SubtargetFeature> tuning = []> {
  string Name = name;
  list<SubtargetFeature> Features = features;
  list<SubtargetFeature> TuneFeatures = tuning;
}
class ProcessorAlias<string name, string alias> { string Name = name; string Alias = alias; }
class Assembler<dag condition> { dag AssemblerCondDag = condition; }
def all_of;
def any_of;
def not;
