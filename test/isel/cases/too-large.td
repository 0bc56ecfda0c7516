// RUN: --gen-isel
include "dagfold/Target.td"
def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
def I : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins); }
def huge : ComplexPattern<i32, 3000, "select">;
def : Pat<(i32 (abs huge)), (I)>;
def many : SDNode<"MANY", SDTypeProfile<1, -1, []>>;
let OutOperandList = (outs GPR:$d) in {
  def LD : Instruction { let InOperandList = (ins GPR:$p); let mayLoad = true; }
  def ALL : Instruction { let InOperandList = (ins variable_ops); }
}
def : Pat<(i32 !dag(many, !listsplat((i32 (load GPR:$p)), 65), ?)),
          !dag(ALL, !listsplat((LD $p), 65), ?)>;
