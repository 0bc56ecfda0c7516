// RUN: --check
include "Small.inc"

def SUB : Two<sub>;
def address : ComplexPattern<i32, 1, "match_address">;
def negated : SDNodeXForm<imm, [{ return -Imm; }]>;
def with_transform : PatLeaf<(i32 imm), [{}], negated>;

def : Expand<(i32 (load i32:$p)), (sub $p, $p)>;
def : Expand<(add i32:$a, i32:$b), (addc $a, $b)>;
def : Expand<(add i32:$a, i32:$b), (SUB $a, $b)>;
def : Expand<(add i32:$a, i32:$b), (fadd $a, $b)>;
def : Expand<(add i32:$a, i32:$b), (sub $a, $c)>;
def : Expand<(add i32:$a, i32:$b), (sub $a, $a)>;
def : Expand<(add i32:$a, address:$b), (sub $a, $b)>;
def : Expand<(add i32:$a, 1), (sub $a, imm)>;
def : Expand<(add i32:$a, 1), (sub $a, 0x100000000)>;
def : Expand<(add i32:$a, i32:$b), (sub $a, (negated $b))>;
def : Expand<(add i32:$a, imm:$b), (sub $a, with_transform:$b)>;
def : Expand<(add i32:$a, i32:$b), (sub $a, (sub $b, $b):$c)>;
def : Expand<(i32 imm:$n), (shl $n, 0)>;
def : Expand<(i32 node:$a), (sub $a, 0)>;
def : Expand<(sdivrem i32:$a, i32:$b), (sub $a, $b)>;
def : Expand<(add node:$a, 0x100000000), (sub $a, 1)>;
def : Expand<(add i32:$a, 1), (sub $a, frameindex)>;
def : Expand<(add i32:$a, 1), ?>;
