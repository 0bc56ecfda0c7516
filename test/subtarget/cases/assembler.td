// An assembler condition explains a getter, unless there is a sign that they differ.
// RUN: --print-features --mcpu=one --mattr=+all,-vec
include "Subtarget.inc"

def All : Flag<"all", "IsAll">;
def Vec : Flag<"vec", "HasVec">;
def Matrix : Flag<"matrix", "HasMatrix">;
def Old : Flag<"old", "HasOld">;
def Rare : Flag<"rare-ext", "FieldOfRare">;
def Pointers : Flag<"ptr64", "HasLongPointers">;
def Odd : SubtargetFeature<"codec", "UseCodec", "false">;
def : Processor<"one", [Vec, Matrix, Old]>;

class Both<string code_, dag condition> : Predicate<code_>, Assembler<(any_of All, condition)>;

// The code wins, and shows that `all` is for the assembler alone.
def HasOld : Both<"Subtarget->hasOld()", (all_of Old)>;
def Differs : Both<"Subtarget->hasOld()", (all_of Old, Vec)>;
def Learnt : Both<"Subtarget->isVecAvailable()", (all_of Vec)>;
def Elsewhere : Predicate<"!Subtarget->isVecAvailable() && Subtarget->hasOld()">;
def Negated : Both<"!Subtarget->isModern()", (all_of Old, (not Vec))>;
def Modern : Predicate<"Subtarget->isModern()">;
// Only part of the code is a getter.
def Streaming : Both<"Subtarget->isStreaming() && Subtarget->hasMatrix()", (all_of Matrix)>;
def MayStream : Both<"Subtarget->hasAnyVectors()", (any_of Vec, Matrix)>;
// No processor has these features, so the name must agree.
def Spelt : Both<"Subtarget->canUseRareExt()", (all_of Rare)>;
def Abi : Both<"Subtarget->isABI64()", (all_of Pointers)>;
// The triple decides this, though the instructions need the feature.
def Wide : Both<"Subtarget->is64Bit()", (all_of Old)>;
def Pointer : Both<"ST->usesVec()", (all_of Vec)>;
def SamePointer : Predicate<"ST->hasOld() && !Other->hasOld()">;
def AtLeast : Both<"Subtarget->getAge() >= T::OLD", (all_of Old)>;
def Below : Predicate<"Subtarget->getAge() < T::OLD">;
// The feature clears the flag, yet the assembler needs it, so the flag's default is in doubt.
def Codec : Predicate<"Subtarget->useCodec()">, Assembler<(all_of Odd)>;
def OneView : Both<"Subtarget->isOdd()", (all_of Old)>;
def OtherView : Both<"Subtarget->isOdd()", (all_of Vec)>;
def NoGetter : Both<"TM.isPositionIndependent()", (all_of Old)>;
def Malformed : Both<"Subtarget->isBroken()", (ops Old)>;
