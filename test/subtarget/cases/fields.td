// Getters and members are named after the fields that features set.
// RUN: --print-features --mattr=+mul2,+v2,+banks32,+banks16,+second
// RUN: --print-features --mattr=+no-gather,+first,+second
include "Subtarget.inc"

def Mul : Flag<"mul", "HasMul">;
def Mul2 : Flag<"mul2", "HasMul">;
def NoGather : SubtargetFeature<"no-gather", "PreferGather", "false">;
def V1 : SubtargetFeature<"v1", "Level", "V1">;
def V2 : SubtargetFeature<"v2", "Level", "V2", [V1]>;
def V3 : SubtargetFeature<"v3", "Level", "V3", [V2]>;
foreach count = ["16", "32"] in
  def : SubtargetFeature<"banks" # count, "Banks", count>;
def First : SubtargetFeature<"first", "Gen", "Base::FIRST">;
def Second : SubtargetFeature<"second", "Gen", "Base::SECOND">;

def EitherSetter : Predicate<"Subtarget->hasMul()">;
def StartsTrue : Predicate<"Subtarget->preferGather()">;
def Member : Predicate<"Subtarget->HasMul">;
def ByName : Predicate<"Subtarget->hasFeature(T::Mul)">;
def ByFunction : Predicate<"MF->getSubtarget<TSubtarget>().hasMul()">;
def OnlyV2 : Predicate<"Subtarget->hasV2() && !Subtarget->hasV3()">;
def Greatest : Predicate<"Subtarget->getBanks() == 32">;
def Fewer : Predicate<"Subtarget->getBanks() < 32">;
def Enumerator : Predicate<"Subtarget->getGeneration() != Derived::FIRST">;
def OrderUnknown : Predicate<"Subtarget->getGeneration() >= Derived::FIRST">;
def NoSuchValue : Predicate<"Subtarget->getGeneration() == Derived::THIRD">;
def NoLevel : Predicate<"Subtarget->hasFIRST()">;
def Partly : Predicate<"Subtarget->hasMul() && shouldOptForSize(MF)">;
def Chosen : Predicate<"Subtarget->hasV1() ? Subtarget->hasMul() : Subtarget->hasV3()">;
