// For the differential test: all of Hooked.td, and results that take more working out.
include "Hooked.td"

// Effects in nested instructions

def pop : SDNode<"H::POP", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>, [SDNPHasChain, SDNPSideEffect]>;
def pop_two : SDNode<"H::POP_TWO", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>,
                     [SDNPHasChain, SDNPSideEffect]>;
def POP : I<(outs GPR:$d), (ins), [(set GPR:$d, (pop))]>;
def : Pat<(pop_two), (SUB (DOUBLE (POP)), (DOUBLE (POP)))>;
def : Pat<(i32 (mulhs (load GPR:$p), (load GPR:$q))), (SUB (DOUBLE (LOAD $q, 0)), (LOAD $p, 0))>;
def : Pat<(i32 (mulhu (load GPR:$p), (load GPR:$p))), (SUB (LOAD $p, 0), (LOAD $p, 0))>;
def : Pat<(i32 (urem (load GPR:$p), (load GPR:$q))), (SUBM (LOAD $p, 0), $q)>;
def : Pat<(i32 (ssubsat (load GPR:$p), 1)), (SUB (LOAD $p, 0), (LOAD $p, 0))>;
def : Pat<(store (i32 (load GPR:$p)), GPR:$q), (STORE (LOAD $p, 0), $q)>;
def ADDCM : I<(outs GPR:$d), (ins GPR:$a, GPR:$p), [(set GPR:$d, (addc GPR:$a, (load GPR:$p)))]>;

// Glue and physical registers in nested instructions

let Uses = [FLAGS], Defs = [FLAGS], hasSideEffects = false in
def SBC : Binary;
def : Pat<(sube GPR:$a, GPR:$b), (ADD $a, (SBC (DOUBLE $b), $a))>;
def : Pat<(i32 (srl GPR:$a, R1)), (DOUBLE (SHIFT $a))>;

// Numbers in results

def ORB : I<(outs Byte:$d), (ins Byte:$a, i8imm:$n)>;
def : Pat<(or Byte:$a, 200), (ORB $a, 200)>;
def low_byte : SDNodeXForm<imm, [{ return negate(N); }]>;
def : Pat<(sub Byte:$a, imm:$n), (ORB $a, (low_byte $n))>;

// A transform of a complex pattern, as LLVM 19's ARM has

def : Pat<(i32 (rotr GPR:$a, address:$p)), (ADDI $a, (negated imm:$p))>;

// This wins where the earlier pattern for urem would swap the loads.
def : Pat<(i32 (urem (load GPR:$p), (load GPR:$q))), (SUB (LOAD $p, 0), (LOAD $q, 0))>;
