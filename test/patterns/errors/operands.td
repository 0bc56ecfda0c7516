// Operands that are missing, extra or swapped.
// RUN: -I .. --print-patterns
include "Machine.inc"

def : Pat<(add Word:$a), (MOVE $a)>;
def : Pat<(add Word:$a, Word:$a), (ADD $a)>;
def : Pat<(sub Word:$a, Word:$b), (MOVE $a, $b)>;
def : Pat<(i32 (ld Word:$p)), (LOAD $p)>;
def : Pat<(i32 (sextload Word:$p, 4)), (LOAD $p, 4)>;
def : Pat<(add small:$n, Word:$a), (ADDI $a, $n)>;
def : Pat<(add Word:$a, (st Word:$b, address:$p)), (ANY $a, $b, $p)>;
def : Pat<(i32 (sub (i32:$v), 1)), (MOVE $v)>;
def : Pat<(sub (i32 1, 2), Word:$a), (MOVE $a)>;
def : Pat<(i32 (divrem Word:$a, Word:$b)), (ADD $a, $b)>;
def : Pat<(sext_inreg Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(i64 (sext Word:$a)), (REG_SEQUENCE Long, $a, 0)>;
