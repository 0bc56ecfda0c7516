// Registers, their parts, and the classes that operands draw them from.

// A part of a register, in bits.
class SubRegIndex<int width, int start = 0> {
  string Namespace = "";
  int Size = width;
  int Offset = start;
}

class Register<string spelling, list<string> otherSpellings = []> {
  string Namespace = "";
  string AsmName = spelling;
  list<string> AltNames = otherSpellings;
  bits<16> HWEncoding = 0;
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = []; // where each of SubRegs lies
  list<Register> Aliases = [];          // other registers that overlap it
  bit isConstant = false;               // always reads as the same value
}

class RegisterWithSubRegs<string spelling, list<Register> parts> : Register<spelling> {
  let SubRegs = parts;
}

// Anything that can be an instruction's operand.
class DAGOperand;

// `members` is a set expression, in the order in which an allocator should try them.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members>
    : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  dag MemberList = members;
  int Alignment = alignment; // of a spill slot, in bits
  int Size = 0;              // likewise; 0 takes the width of the first type
  int CopyCost = 1;
  bit isAllocatable = true;
}

// Operators of set expressions. The nodes add, sub, and, shl, trunc, rotl and rotr serve too.
def sequence;   // (sequence "R%u", 0, 7) is R0 to R7
def decimate;   // (decimate set, 2) is every second member
def interleave; // (interleave a, b) takes from each in turn
