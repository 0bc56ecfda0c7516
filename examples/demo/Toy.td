// A first target: a 32-bit load-store machine with 12-bit immediates.
include "dagfold/Target.td"

def Toy : Target;

foreach n = 0...15 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;

def imm12 : Operand<i32>, ImmLeaf<i32, [{ return Imm >= -2048 && Imm < 2048; }]>;

class Inst<dag results, dag operands, string text, list<dag> pattern> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  let Pattern = pattern;
}

// Each operation has a form with two registers and a form with an immediate.
multiclass Arithmetic<string name, SDNode op> {
  def "" : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name # " $d, $a, $b",
                [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def I : Inst<(outs GPR:$d), (ins GPR:$a, imm12:$b), name # "i $d, $a, $b",
               [(set GPR:$d, (op GPR:$a, imm12:$b))]>;
}
defm ADD : Arithmetic<"add", add>;
defm SUB : Arithmetic<"sub", sub>;
defm MUL : Arithmetic<"mul", mul>;
defm SHL : Arithmetic<"shl", shl>;

def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "li $d, $n", [(set GPR:$d, imm:$n)]>;
def MADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "madd $d, $a, $b, $c",
                [(set GPR:$d, (add (mul GPR:$a, GPR:$b), GPR:$c))]>;
def LW : Inst<(outs GPR:$d), (ins GPR:$base, imm12:$offset), "lw $d, [$base + $offset]",
              [(set GPR:$d, (load (add GPR:$base, imm12:$offset)))]>;
def LWX : Inst<(outs GPR:$d), (ins GPR:$base, GPR:$index), "lw $d, [$base + $index * 4]",
               [(set GPR:$d, (load (add GPR:$base, (shl GPR:$index, (i32 2)))))]>;
def SW : Inst<(outs), (ins GPR:$value, GPR:$base, imm12:$offset), "sw $value, [$base + $offset]",
              [(store GPR:$value, (add GPR:$base, imm12:$offset))]>;

def : Pat<(i32 (load GPR:$base)), (LW GPR:$base, 0)>;
def : Pat<(store GPR:$value, GPR:$base), (SW GPR:$value, GPR:$base, 0)>;
