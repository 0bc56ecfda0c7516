// The forms that a selector matches because of a node's properties.
// RUN: --prove
include "Machine.inc"

def diff : SDNode<"WREN::DIFF", SDTIntBinOp, [SDNPCommutative]>;
def : Means<(diff $a, $b), (sub $a, $b)>;
def : Pat<(diff Word:$a, (shl Word:$b, (i32 1))), (SUB $a, (ADD $b, $b))>;

// It commutes, but does not regroup.
def nand : SDNode<"WREN::NAND", SDTIntBinOp, [SDNPCommutative, SDNPAssociative]>;
def : Means<(nand $a, $b), (not (and $a, $b))>;
def : Pat<(nand Word:$a, (not Word:$b)), (XORI (AND $a, (XORI $b, -1)), -1)>;
def NAND3 : Op<(outs Word:$d), (ins Word:$a, Word:$b, Word:$c),
               [(set Word:$d, (nand (nand Word:$a, Word:$b), (not Word:$c)))]>;

// A standard opcode, and an instruction's own pattern.
def minus : SDNode<"ISD::SUB", SDTIntBinOp, [SDNPCommutative]>;
def SUBN : Op<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (minus Word:$a, (not Word:$b)))]>;
