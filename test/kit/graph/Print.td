// One of each thing that an assembly string can name, and strings that must not be printed.
include "dagfold/Target.td"

def Print : Target;

def R0 : Register<"r0", ["zero", "nil"]>;
def R1 : Register<"r1">;
def Nameless : Register<"">;
def GPR : RegisterClass<"Print", [i32, f16, bf16, f32, f64], 32, (add R0, R1, Nameless)>;

def label : Operand<OtherVT>;
def half : Operand<f16>;
def brain : Operand<bf16>;
def scaled : Operand<i32> { let PrintMethod = "printScaled"; }
def low : RegisterOperand<GPR, "printLow">;
def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def mixed : Operand<i32> { let MIOperandInfo = (ops GPR:$base, scaled:$offset); }
def memory : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
  let PrintMethod = "printMemory";
}

class Inst<dag operands, string text, dag results = (outs)> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
}

def PLAIN : Inst<(ins i32imm:$n), "op $n">;
def SCALED : Inst<(ins scaled:$n), "op $n">;
def UNSHOWN : Inst<(ins scaled:$n), "op">;
def LOW : Inst<(ins), "op $d", (outs low:$d)>;
def MEMORY : Inst<(ins memory:$m), "op $m">;
def BY_PARTS : Inst<(ins memory:$m), "op $offset($base)">;
def MIXED : Inst<(ins mixed:$m), "op $m">;
def MIXED_BY_PARTS : Inst<(ins mixed:$m), "op $offset($base)">;
def MODIFIED : Inst<(ins i32imm:$n), "op ${n:hi}">;
def HIDDEN : Inst<(ins pair:$m, i32imm:$offset), "op $offset">;
def AMBIGUOUS : Inst<(ins pair:$to, pair:$from), "op $offset">;

def NESTED : Inst<(ins i32imm:$n), "op{q} {a {${n}} {z}|b{1to4}, $n}">;
def OPEN : Inst<(ins), "op {a|b">;
def OPEN_NAME : Inst<(ins i32imm:$n), "op ${n">;
def BLANK : Inst<(ins), "\t">;
def PSEUDO : Inst<(ins i32imm:$n), "#PSEUDO $n", (outs GPR:$d)>;
def BARRIER : Inst<(ins), "# barrier"> { let hasSideEffects = true; }

def DOUBLE : Inst<(ins f64imm:$n), "op $n">;
def FLOAT : Inst<(ins f32imm:$n), "op $n">;
def HALF : Inst<(ins half:$n), "op $n">;
def BRAIN : Inst<(ins brain:$n), "op $n">;
def BY_RESULT : Inst<(ins unknown:$n), "op $n", (outs GPR:$d)>;
