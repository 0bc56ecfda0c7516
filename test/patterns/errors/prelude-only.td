// What llvm-tblgen passes over in silence is an error on the prelude.
// RUN: --print-patterns
include "dagfold/Target.td"

def R : Register<"r">;
def Word : RegisterClass<"T", [i32], 32, (add R)>;
def OP : Instruction { let OutOperandList = (outs Word:$d); let InOperandList = (ins unknown:$a); }
let MemoryVT = i8 in def byte : PatFrag<(ops node:$p), (load node:$p)>;
def : Pat<(i32 (byte Word:$p)), (OP $p)>;
def : Pat<(ctpop Word:$a), (OP (COPY $a))>;
