// Names that are misspelt, missing or used twice.
// RUN: -I .. --print-patterns
include "Machine.inc"

def : Pat<(add Word:$left, Word:$right), (ADD $left, $rigth)>;
def : Pat<(add Word:$a, Word:$b), (ADD $a, $a)>;
def : Pat<(add Word, Word:$b), (MOVE $b)>;
def : Pat<(add $a, Word:$b), (ADD $a, $b)>;
def : Pat<(add Word:$a, i32:$a), (MOVE $a)>;
def : Pat<(add Word:$a, 1:$n), (ADDI $a, $n)>;
def : Pat<(sub Word:$a, imm), (ADDI $a, imm)>;
def : Pat<(sub Word:$a, Word:$b), (add $a, $b)>;
def : Pat<(ADD Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(sub Word:$a, 0), (ADD $a, IMPLICIT_DEF)>;
def : Pat<(Word Word:$a), (MOVE $a)>;
def : Pat<(i32 address:$p), (LOAD address:$p)>;
