// A literal is compared, and built, at the width of its type.
// RUN: --explain '(i8 200)'
// RUN: --explain '(and i8:$a, 250)'
// RUN: --explain '(xor i128:$a, -1)'
// No literal matches a constant that is not known, whatever its width:
// RUN: --explain '(i1 imm:$n)'
// A mask of 64 ones is not -1 in an i128, wherever it is written:
// RUN: --check -D IN_PLACE
// RUN: --check -D ELSEWHERE
include "dagfold/Target.td"
def R : Register<"r">;
def Any : RegisterClass<"T", [i1, i8, i64, i128], 128, (add R)>;
class I<dag operands> : Instruction {
  let OutOperandList = (outs Any:$d);
  let InOperandList = operands;
}
def ONE : I<(ins)>;
def LI : I<(ins i8imm:$n)>;
def ANDI : I<(ins Any:$a, i8imm:$n)>;
def UNARY : I<(ins Any:$a)>;

def : Pat<(i1 1), (ONE)>;
def : Pat<(i8 200), (LI 200)>;
def : Pat<(and i8:$a, imm:$n), (ANDI $a, imm:$n)>;
def : Pat<(and i64:$a, 0xffffffffffffffff), (UNARY $a)>;
def : Pat<(not i128:$a), (UNARY $a)>;
def : Pat<(add i128:$a, -1), (UNARY $a)>;

#ifdef IN_PLACE
def : Pat<(and i128:$a, 0xffffffffffffffff), (UNARY $a)>;
def : Pat<(or i128:$a, 9223372036854775808), (UNARY $a)>;
#endif
#ifdef ELSEWHERE
def low_half : PatFrag<(ops node:$x), (and node:$x, 0xffffffffffffffff)>;
def : Pat<(low_half i128:$a), (UNARY $a)>;
defvar high_word = 0xffffffff00000000;
def : Pat<(and i128:$a, high_word), (UNARY $a)>;
#endif
