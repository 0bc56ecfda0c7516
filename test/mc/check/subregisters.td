// RUN: --check
include "dagfold/Target.td"

def Toy : Target;
def byte : SubRegIndex<8>;
def half : SubRegIndex<16>;
def top : SubRegIndex<16, 16>;
def B : Register<"b">;
def H : Register<"h"> { let SubRegs = [B]; let SubRegIndices = [byte]; }
def W : Register<"w"> { let SubRegs = [H]; let SubRegIndices = [half]; }
def Byte : RegisterClass<"Toy", [i8], 8, (add B)>;
def Half : RegisterClass<"Toy", [i16], 16, (add H)>;
def Word : RegisterClass<"Toy", [i32], 32, (add W)>;

def : Pat<(i8 (trunc Word:$a)), (EXTRACT_SUBREG $a, byte)>;
def : Pat<(i16 (trunc Word:$a)), (EXTRACT_SUBREG $a, top)>;
def : Pat<(i8 (trunc Half:$a)), (EXTRACT_SUBREG Half:$a, half)>;
def : Pat<(i32 (anyext Half:$a)), (REG_SEQUENCE Word, $a, half, $a, top)>;
