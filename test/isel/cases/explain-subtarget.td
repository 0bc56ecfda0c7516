// An open Predicate comes with the option that gives it, and so does one that is off.
// RUN: --explain '(urem i32:$a, i32:$b)'
// RUN: --explain '(urem i32:$a, i32:$b)' --mcpu=small
// RUN: --explain '(urem i32:$a, i32:$b)' --mcpu=large
// RUN: --explain '(urem i32:$a, i32:$b)' --mcpu=small --mattr=+all
// --features overrides them.
// RUN: --explain '(urem i32:$a, i32:$b)' --mcpu=small --features=HasRemainder
// RUN: --explain '(urem i32:$a, i32:$b)' --mcpu=large --features=-HasRemainder
// The advice may turn a feature off. There is none if implications defeat it.
// RUN: --explain '(mulhu i32:$a, i32:$b)' --mcpu=large
// RUN: --explain '(mulhs i32:$a, i32:$b)' --mcpu=small
// RUN: --explain '(urem i32:$a, i32:$b)' --mattr=+divv
// A pattern that lacks only a feature is nearer than one that rests on code too.
// RUN: --explain '(smax i64:$a, i64:$b)' --mcpu=small
include "../Hooked.td"
class SubtargetFeature<string name, string member, list<SubtargetFeature> implies = []> {
  string Name = name;
  string FieldName = member;
  string Value = "true";
  list<SubtargetFeature> Implies = implies;
}
class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}
def FeatureDiv : SubtargetFeature<"div", "HasDiv">;
def FeatureRem : SubtargetFeature<"rem", "HasRem">;
def FeatureHigh : SubtargetFeature<"high", "HasHigh">;
def FeatureAll : SubtargetFeature<"all", "HasAll", [FeatureDiv]>;
def : Processor<"small", []>;
def : Processor<"large", [FeatureAll]>;

def HasRemainder : Predicate<"Subtarget->hasDiv() || Subtarget->hasRem()">;
def OnlyHigh : Predicate<"Subtarget->hasHigh() && !Subtarget->hasDiv()">;
def Never : Predicate<"Subtarget->hasAll() && !Subtarget->hasDiv()">;
let Predicates = [HasRemainder] in def REM : Binary<[(set GPR:$d, (urem GPR:$a, GPR:$b))]>;
let Predicates = [OnlyHigh] in def HIGH : Binary<[(set GPR:$d, (mulhu GPR:$a, GPR:$b))]>;
let Predicates = [Never] in def NONE : Binary<[(set GPR:$d, (mulhs GPR:$a, GPR:$b))]>;

def wide : ComplexPattern<i64, 1, "selectWide">;
let Predicates = [HasRemainder] in {
  def MAX_WIDE : I<(outs Long:$d), (ins Long:$a, Long:$b), [(set Long:$d, (smax Long:$a, wide:$b))]>;
  def MAX : I<(outs Long:$d), (ins Long:$a, Long:$b), [(set Long:$d, (smax Long:$a, Long:$b))]>;
}
