// RUN: --gen-isel --prefix=t -o /dev/null
include "dagfold/Target.td"
def lo : SubRegIndex<8>;
def odd : SubRegIndex<8> { list<SubRegIndex> ComposedOf = [lo]; }
def A : Register<"a">;
def B : Register<"b">;
def Twice : RegisterWithSubRegs<"t", [A, B]> { let SubRegIndices = [lo, lo]; }
def Spare : RegisterWithSubRegs<"s", [A]> { let SubRegIndices = [lo, odd]; }
def GPR : RegisterClass<"", [i32], 32, (add Twice)>;
