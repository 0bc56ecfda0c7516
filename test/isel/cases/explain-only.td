// --only reports on a pattern however far it is from winning. It may win:
// RUN: --explain '(mul i32:$a, 2)' --only=DOUBLE
// lose on complexity, on cost, or on order:
// RUN: --explain '(mul i32:$a, 2)' --only=MUL
// RUN: --explain '(mulhu i32:$a, i32:$b)' --only=SLOW_HIGH
// RUN: --explain '(sdiv i32:$a, i32:$b)' --only=DIV --features=HasFast
// lack a feature, alone or as well:
// RUN: --explain '(sdiv i32:$a, i32:$b)' --only=FASTDIV --features=-HasFast
// RUN: --explain '(sdiv i64:$a, i64:$b)' --only=FASTDIV --features=-HasFast
// or have another root, though it may serve for an operand.
// RUN: --explain '(sub i32:$a, (mul i32:$b, i32:$b))' --only=SQUARE
// A definition may give no pattern at all.
// RUN: --explain '(xor i32:$a, 3)' --only=TWICE
// RUN: --explain '(sub i32:$a, i32:$b)' --only=SQARE
include "../Hooked.td"
def MUL : Binary<[(set GPR:$d, (mul GPR:$a, GPR:$b))]>;
def SLOW_HIGH : Binary;
def : Pat<(mulhu GPR:$a, GPR:$b), (SLOW_HIGH (MUL $a, $a), $b)>;
def HIGH : Binary<[(set GPR:$d, (mulhu GPR:$a, GPR:$b))]>;
def TWICE : Immediate;
def : Pat<(xor GPR:$a, imm:$n), (TWICE $a, (negated (negated $n)))>;
