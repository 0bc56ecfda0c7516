// A small machine on the prelude, with instructions of two bytes.
include "dagfold/Target.td"
include "dagfold/Encodings.td"

def Toy : Target;
foreach n = 0...15 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;
def Low : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def High : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 8, 15)>;

class Op<bits<8> opcode, string text, dag inputs = (ins GPR:$a)> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = inputs;
  let AsmString = text;
  bits<4> d;
  bits<4> a;
  bits<16> Inst = {opcode, d, a};
}
