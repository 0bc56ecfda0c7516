// A value of the wrong class, type or register: each error gives both causes.
// RUN: -I .. --print-patterns
include "Machine.inc"

def : Pat<(add Word:$a, Real:$b), (ADD $a, $b)>;
def : Pat<(add Real:$a, Real:$b), (FADD $a, $b)>;
def : Pat<(add Word:$a, Long:$b), (ADD $a, $b)>;
def : Pat<(add Long:$a, Long:$b), (ADD $a, $b)>;
def : Pat<(add Word:$a, Word:$b), (ADD Long:$a, $b)>;
def : Pat<(sub Word:$a, 1), (ADD $a, X0)>;
def : Pat<(i64 (sextload address:$p)), (LOAD address:$p)>;
def : Pat<(i32 (sext Long:$a)), (ANY $a)>;
def : Pat<(sext_inreg Word:$a, i64), (MOVE $a)>;
def : Pat<(f32 (extractelt v2i64:$v, 0)), (ANY $v)>;
def : Pat<(shl Word:$a, (f32 small:$n)), (ADDI $a, $n)>;
def : Pat<(shl Word:$a, (i8 300)), (MOVE $a)>;
def : Pat<(sub Word:$a, (i64 (shl Word:$b, (i32 1)))), (ADD $a, $b)>;
// The source has the same dag, but the fault is in the result.
def : Pat<(shl Word:$a, (i64 Long:$n)), (ADD $a, (i64 Long:$n))>;
