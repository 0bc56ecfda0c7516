// A pattern is checked in each hardware mode.
// RUN: --prove
include "dagfold/Target.td"
def Wren : Target;
def IsWide : Predicate<"wide">;
def Wide : HwMode<[IsWide]>;
def Natural : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def R0 : Register<"r0">;
def Word : RegisterClass<"Wren", [Natural], 32, (add R0)>;
def count : Operand<Natural>;
def SARI : Instruction {
  let OutOperandList = (outs Word:$d);
  let InOperandList = (ins Word:$a, count:$n);
  let Pattern = [(set Word:$d, (sra Word:$a, (Natural imm:$n)))];
}
def : Pat<(sub 0, (Natural (setlt Word:$a, 0))), (SARI $a, 31)>;
