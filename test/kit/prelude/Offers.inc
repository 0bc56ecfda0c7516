// The target of selector.c.
include "dagfold/Target.td"

def Offers : Target;
def R0 : Register<"r0"> {
  let HWEncoding = ?;
  let HWEncoding{3...0} = 9;
}
foreach name = ["V0", "Flags", "Status"] in def !strconcat(name, "") : Register<name>;
def GPR : RegisterClass<"Offers", [i32], 32, (add R0)>;
def VR : RegisterClass<"Offers", [v4i32], 128, (add V0)>;

class Op<dag results, dag operands, list<dag> pattern> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}
def LI : Op<(outs GPR:$d), (ins i32imm:$n), [(set GPR:$d, imm:$n)]>;
let Defs = [Status] in
def SUB : Op<(outs GPR:$d), (ins GPR:$a, GPR:$b),
             [(set GPR:$d, (sub GPR:$a, GPR:$b)), (implicit Flags, Status)]>;
def SPLAT : Op<(outs VR:$d), (ins GPR:$a), [(set VR:$d, (splat_vector GPR:$a))]>;
def ZERO : Op<(outs VR:$d), (ins), [(set VR:$d, immAllZerosV)]>;
def XOR : Op<(outs VR:$d), (ins VR:$a, VR:$b), [(set VR:$d, (xor VR:$a, VR:$b))]>;
def NOT : Op<(outs VR:$d), (ins VR:$a), [(set VR:$d, (xor VR:$a, immAllOnesV))]>;
def STORE : Op<(outs), (ins unknown:$v, GPR:$p), []>;
foreach type = [i32, v4i32] in
  def : Pat<(store type:$v, GPR:$p), (STORE $v, $p)>;
