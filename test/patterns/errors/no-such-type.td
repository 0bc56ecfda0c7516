// A fragment that no type fits is an error only in the pattern that uses it.
// RUN: -I .. --print-patterns
include "Library.inc"

def R : Register;
def Blob : RegisterClass<[untyped], (add R)>;
def ZERO : Instruction<(outs Blob:$d), (ins)>;
def unused : PatFrag<(ops node:$a), (sub 0, node:$a)>;
def doubled : PatFrag<(ops node:$a), (fadd node:$a, node:$a)>;
def : Pat<(doubled srcvalue), (ZERO)>;
