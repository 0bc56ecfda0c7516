// What the targets of LLVM 19 and 20 use, and what llvm-tblgen lets pass.
// RUN: -I .. --print-patterns
// RUN: -I .. --explain '(i32 (ld Long:$p))'
include "Machine.inc"

def SDNPWantRoot : Property;
def SDNPWantParent : Property;
def distant : Operand<i32, (ops !cast<Operand>("distant"))>, ComplexPattern<i32, 1> {
  list<Property> Properties = [SDNPWantRoot, SDNPWantParent];
}
def FAR : Instruction<(outs Word:$d), (ins distant:$p), [(set Word:$d, (ld distant:$p))]>;

def iPTRAny : ValueType<0> { let isOverloaded = true; }
def int_probe : Intrinsic<[i32], [iPTRAny], [IntrNoMem]>;
def : Pat<(int_probe srcvalue), (ANY)>;

let Defs = [Carry] in
def SUB : Instruction<(outs Word:$d), (ins Word:$a, Word:$b),
                      [(set Word:$d, (sub Word:$a, Word:$b)), (implicit Carry)]>;
def QUIET : Instruction<(outs Word:$d), (ins Word:$a),
                        [(set Word:$d, (sub 0, Word:$a)), (implicit Carry)]>;
def BOTH : Instruction<(outs Word:$d, Word:$e), (ins Word:$a),
                       [(set Word:$d, (mul Word:$a, 3)), (set Word:$e, (mul Word:$a, 5))]>;
def : Pat<(xor Word:$a, 0xffffffff0000ffff), (MOVE $a)>;

// The selector makes this test, though it adds nothing to the listing or the rank.
def byte : PatFrag<(ops node:$p), (ld node:$p)> { let MemoryVT = i8; }
def BYTE : Instruction<(outs Word:$d), (ins Long:$p), [(set Word:$d, (byte Long:$p))]>;
