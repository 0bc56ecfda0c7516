// A result without an instruction can keep no effect.
// RUN: -I .. --print-patterns
include "Kite.inc"

def : Pat<(i32 (atomic_swap (i32 srcvalue), Word:$v)), (i32 Word:$v)>;
def : Pat<(and (load (i32 srcvalue)), 0), (i32 0)>;
def observe : SDNode<"Kite::OBSERVE", SDTIntUnaryOp, [SDNPSideEffect]>;
def : Pat<(observe Word:$v), (i32 Word:$v)>;
def ordered : SDNode<"Kite::ORDERED", SDTIntUnaryOp, [SDNPHasChain]>;
def : Pat<(ordered Word:$v), (i32 Word:$v)>;

// The load stays, since the result is its value.
def : Pat<(or (i32 (load:$v (i32 srcvalue))), 0), (i32 $v)>;
