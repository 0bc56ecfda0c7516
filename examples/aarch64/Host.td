// LLVM's description, unchanged, and then what LLVM keeps in C++: the calling convention and the
// frame. These are the names that Mini's allocator asks for; see ../mini/machines/Mini.td.
include "AArch64.td"

class Words<dag members> : RegisterClass<"AArch64", [i64], 64, members>;

// X17 reaches far into the frame, X18 is the platform's, and FP is left alone.
def Arguments : Words<(sequence "X%u", 0, 7)>;
def Scratch : Words<(sequence "X%u", 13, 16)>;
def Allocatable : Words<(add (sequence "X%u", 0, 12), (sequence "X%u", 19, 28))>;
def CalleeSaved : Words<(add LR, (sequence "X%u", 19, 28))>;

// Unlike LLVM's nodes, these have the arguments and the result as values.
def call : SDNode<"HOST::CALL", SDTypeProfile<1, 1, [SDTCisVT<0, i64>, SDTCisVT<1, i64>]>,
                  [SDNPHasChain, SDNPVariadic]>;
def ret : SDNode<"HOST::RETURN", SDTypeProfile<0, 1, [SDTCisVT<0, i64>]>, [SDNPHasChain]>;

// expand.c turns each of these into LLVM's instructions.
let isCall = true,
    Defs = [X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15, X16, X17, X18, LR,
            NZCV] in
def CALL : Pseudo<(outs), (ins i64imm:$f, variable_ops), [(set X0, (call globaladdr:$f))]>;
let isReturn = true, isTerminator = true, isBarrier = true, Uses = [X0] in
def RETURN : Pseudo<(outs), (ins), [(ret X0)]>;

def GLOBAL : Pseudo<(outs GPR64:$d), (ins i64imm:$g), [(set GPR64:$d, globaladdr:$g)]>;
def LOCAL : Pseudo<(outs GPR64:$d), (ins i64imm:$local), [(set GPR64:$d, frameindex:$local)]>;

let hasSideEffects = false in {
  def MOVE : Pseudo<(outs GPR64:$d), (ins GPR64:$s), []>;
  def SPILL : Pseudo<(outs), (ins GPR64:$s, i64imm:$offset), []>;
  def RELOAD : Pseudo<(outs GPR64:$d), (ins i64imm:$offset), []>;
  def ENTER : Pseudo<(outs), (ins i64imm:$size), []>;
  def LEAVE : Pseudo<(outs), (ins i64imm:$size), []>;
}
