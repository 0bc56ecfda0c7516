// Each tool shows expansions.
// RUN: --print-patterns
// RUN: --dump=srem
// RUN: --dump=abs --format=json
// RUN: --dump=abs --format=dot
// RUN: --dump=opcode:srem --format=dot
// RUN: --trace-types=abs
// RUN: --explain '(srem i32:$x, i32:$y)'
// RUN: --explain '(srem i32:$x, i32:$y)' --mattr=+a,+b --only=sdiv
// RUN: --explain '(abs (srem i32:$dividend, i32:$divisor))' --mattr=-a,+b
// RUN: --cover=cheapest --explain '(sub (abs i32:$x), i32:$y)'
// RUN: --check
include "Small.inc"

def SUB : Two<sub>;
def XOR : Two<xor>;
def MUL : Two<mul>;
def SRAI : WithConstant<sra>;
def REM : Two<srem>, Requires<[HasA]>;
def DIV : Two<sdiv>, Requires<[HasB]>;

def : Expand<(srem i32:$a, i32:$b), (sub $a, (mul (sdiv $a, $b), $b))>;
def : Expand<(abs node:$a), (sub (xor $a, (sra $a, 31)), (sra $a, 31))>;
// A pattern hides both, but only the first is a fault.
def : Expand<(mul i32:$a, 1), (i32 $a)>;
let IsOptional = true in
def : Expand<(xor i32:$a, 0), (i32 $a)>;
