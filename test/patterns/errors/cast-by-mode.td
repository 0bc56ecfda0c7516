// RUN: --check
// A cast to i32 would be accepted, and never match in the wide mode.
include "dagfold/Target.td"
def Is64 : Predicate<"1">;
def Wide : HwMode<[Is64]>;
def XLen : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def R0 : Register<"r0">;
def Reg : RegisterClass<"T", [XLen, i16, i32], 32, (add R0)>;
def ADD : Instruction { let OutOperandList = (outs Reg:$d); let InOperandList = (ins Reg:$a, Reg:$b); }
def : Pat<(add Reg:$a, Reg:$b), (ADD $a, $b)>;
def : Pat<(i32 (sub Reg:$a, 1)), (ADD $a, $a)>;
def : Pat<(sub Reg:$a, Reg:$b), (ADD $a, $b)>;
def : Pat<(i16 (and Reg:$a, 1)), (ADD $a, $a)>;
def : Pat<(and Reg:$a, Reg:$b), (ADD $a, $b)>;
