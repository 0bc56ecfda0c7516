// On the prelude, a test that would mean nothing where it stands is refused.
// RUN: -I .. --print-patterns
include "Kite.inc"

def LOAD : Op<(outs Word:$d), (ins Word:$p)>;
def STORE : Op<(outs), (ins Word:$v, Word:$p)>;
def aligned : PatFrag<(ops node:$p), (load node:$p)> { let MinAlignment = 16; }
def : Pat<(i32 (aligned Word:$p)), (LOAD $p)>;
def far : PatFrag<(ops node:$p), (load node:$p)> { let AddressSpaces = [1]; }
def : Pat<(i32 (far Word:$p)), (LOAD $p)>;
def not_memory : LoadFrag<abs> { let MemoryVT = i8; }
def : Pat<(not_memory Word:$p), (LOAD $p)>;
let IsLoad = true, IsSignExtLoad = true in
def not_a_load : PatFrag<(ops node:$v, node:$p), (st node:$v, node:$p)>;
def : Pat<(not_a_load Word:$v, Word:$p), (STORE $v, $p)>;
def never : LoadFrag<load> { let HasOneUse = true; let HasNoUse = true; }
def : Pat<(i32 (never Word:$p)), (LOAD $p)>;
def built : OutPatFrag<(ops node:$p), (LOAD node:$p)> { let HasOneUse = true; }
def : Pat<(abs Word:$p), (built $p)>;
def even : PatLeaf<(i32 Word), [{ return is_even(N); }]>;
def SET : Op<(outs Word:$d), (ins Word:$a), [(set even:$d, (bswap Word:$a))]>;
def fine : LoadFrag<load> { let HasOneUse = true; }
def : Pat<(i32 (fine Word:$p)), (LOAD $p)>;
