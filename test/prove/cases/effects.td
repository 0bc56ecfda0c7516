// Loads, stores, branches and nonterminals.
// RUN: --prove
include "Machine.inc"
def memory : Operand<i32> { let MIOperandInfo = (ops Word:$base, byte:$offset); }

def address : Nonterminal<i32, 2>;
def : Rule<address, (add Word:$b, byte:$n), (ops $b, $n)>;
def : Rule<address, (i32 Word:$b), (ops $b, 0)>;
def : Rule<address, (sub Word:$b, byte:$n), (ops $b, $n)>;
def : Rule<address, (add Word:$b, 200), (ops $b, 200)>;

def LW : Op<(outs Word:$d), (ins memory:$m), [(set Word:$d, (load address:$m))]>;
def LBU : Op<(outs Word:$d), (ins memory:$m), [(set Word:$d, (zextloadi8 address:$m))]>;
def SB : Op<(outs), (ins Word:$s, memory:$m), [(truncstorei8 Word:$s, address:$m)]>;
def BLT : Op<(outs), (ins Word:$a, Word:$b, label:$to),
             [(brcond (i32 (setlt Word:$a, Word:$b)), bb:$to)]>;

// Right.
def : Pat<(i32 (extloadi8 address:$m)), (LBU address:$m)>;
def : Pat<(i32 (zextloadi1 address:$m)), (LBU address:$m)>;
def : Pat<(i32 (sextloadi8 address:$m)), (SARI (SHLI (LBU address:$m), 24), 24)>;
def : Pat<(truncstorei8 (and Word:$s, 255), address:$m), (SB $s, address:$m)>;
def : Pat<(brcc SETGT, Word:$a, Word:$b, bb:$to), (BLT $b, $a, bb:$to)>;

// Wrong.
def : Pat<(i32 (sextloadi8 Word:$p)), (LBU $p, 0)>;
def : Pat<(i32 (load (add Word:$p, 4))), (LW $p, 8)>;
def : Pat<(i32 (zextloadi16 address:$m)), (LBU address:$m)>;
def : Pat<(truncstorei16 Word:$s, address:$m), (SB $s, address:$m)>;
def : Pat<(truncstorei8 (not Word:$s), address:$m), (SB $s, address:$m)>;
def : Pat<(brcc SETGE, Word:$a, Word:$b, bb:$to), (BLT $b, $a, bb:$to)>;

// Undecided.
def : Pat<(i32 (extloadi16 address:$m)), (LW address:$m)>;
def : Pat<(i32 (atomic_load_nonext_32 address:$m)), (LW address:$m)>;
