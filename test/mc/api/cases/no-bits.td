// RUN: --gen-mc
include "dagfold/Target.td"
def T : Target;
def R : Register<"r">;
def GPR : RegisterClass<"", [i32], 32, (add R)>;
def NOP : Instruction;
