// RUN: --gen-isel
include "dagfold/Target.td"
def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
def I : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins); }
def huge : ComplexPattern<i32, 3000, "select">;
def : Pat<(i32 (abs huge)), (I)>;
