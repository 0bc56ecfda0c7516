// RUN: --gen-isel --fields=Instruction.Latensy,Registers.Size,Size,Register.,RegisterClass.Latency
// RUN: --gen-isel --fields=Instruction.Latency,Instruction.Wide,Instruction.Tree
include "dagfold/Target.td"
def T : Target;
def R : Register<"r">;
def GPR : RegisterClass<"", [i32], 32, (add R)>;
let OutOperandList = (outs), InOperandList = (ins) in {
  def A : Instruction { int Latency = 1; bits<65> Wide = 0; dag Tree = (ins); }
  def B : Instruction { string Latency = "slow"; }
}
