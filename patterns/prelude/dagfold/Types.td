// Value types, and the conditions that choose between variants of a machine.

class ValueType<int width> {
  string LLVMName = NAME;
  int Size = width; // in bits; 0 where it has no meaning or is the host's business
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  bit isScalable = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

let isInteger = true in
class VTInt<int width> : ValueType<width>;

let isFP = true in
class VTFP<int width> : ValueType<width>;

class VTVec<int lanes, ValueType lane> : ValueType<!mul(lanes, lane.Size)> {
  let isVector = true;
  let nElem = lanes;
  let ElementType = lane;
  let isInteger = lane.isInteger;
  let isFP = lane.isFP;
}

let isScalable = true in
class VTScalableVec<int lanes, ValueType lane> : VTVec<lanes, lane>;

// Chains, labels and condition codes.
let LLVMName = "Other" in
def OtherVT : ValueType<0>;

foreach width = [1, 8, 16, 32, 64, 128] in
  def i#width : VTInt<width>;

def bf16 : VTFP<16>;
foreach width = [16, 32, 64, 80, 128] in
  def f#width : VTFP<width>;

// Every vector of two or more lanes that fills a register of 64 to 512 bits.
foreach lane = [i8, i16, i32, i64, f16, f32, f64] in
  foreach width = [64, 128, 256, 512] in {
    defvar lanes = !div(width, lane.Size);
    if !gt(lanes, 1) then
      def v#lanes#lane : VTVec<lanes, lane>;
  }

def Glue : ValueType<0>;   // keeps two nodes next to each other
def isVoid : ValueType<0>; // no value
let LLVMName = "Untyped" in
def untyped : ValueType<8>; // a register's content, whatever it is
def iPTR : ValueType<0>;    // the integer that is as wide as a pointer

// A feature of the machine. The condition is a C expression.
class Predicate<string condition> {
  string CondString = condition;
}

// Mixed into an instruction or a pattern, allows it only where all the features are present.
class Requires<list<Predicate> features> {
  list<Predicate> Predicates = features;
}

// A variant of the machine in which some types differ, such as its 64-bit mode.
class HwMode<list<Predicate> conditions> {
  list<Predicate> Predicates = conditions;
}

// In force when no other mode is.
def DefaultMode : HwMode<[]>;

class HwModeSelect<list<HwMode> modes, int choices> {
  list<HwMode> Modes = modes;
  assert !eq(!size(modes), choices),
         "each mode needs one choice, but there are " # !size(modes) # " modes and " #
         choices # " choices";
}

class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types>
    : HwModeSelect<modes, !size(types)>, ValueType<0> {
  list<ValueType> Objects = types;
}
