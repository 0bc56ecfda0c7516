// Each kind of finding, beside patterns that look dead and are not.
// RUN: -I .. --check
// RUN: -I .. --check=none,order,implied-predicate
// RUN: -I .. --check=-shadowed,-unmatchable,-missing-predicate --werror
// RUN: -I .. --check=shadow
// RUN: -I .. --check --only=special*,no_type
// RUN: -I .. --check --only=specia
include "Machine.inc"

def general : Pat<(add Word:$a, Word:$b), (ADD $a, $b)>;
def same_source : Pat<(add Word:$x, i32:$y), (ADD $y, $x)>;
def duplicate : Pat<(add Word:$x, Word:$y), (ADD $x, $y)>;
let AddedComplexity = -9 in
foreach n = [1, 2] in def special#n : Pat<(add Word:$a, n), (ADDI $a, n)>;
def other_type : Pat<(add Long:$a, Long:$b), (ADDL $a, $b)>;

def needs_feature : Pat<(sub Word:$a, Word:$b), (ADD $a, $b)>, Requires<[HasFast]>;
def needs_none : Pat<(sub Word:$a, Word:$b), (ADD $b, $a)>;
def repeats_name : Pat<(xor Word:$a, Word:$a), (MOVE $a)>;
def any_names : Pat<(xor Word:$a, Word:$b), (ADD $a, $b)>, Requires<[NoFast]>;

def both_ways : PatFrag<(ops node:$p), (zextload node:$p)> {
  let IsLoad = true;
  let IsSignExtLoad = true;
}
def no_such_load : Pat<(i32 (both_ways address:$p)), (LOAD address:$p)>;
def no_such_machine : Pat<(mul Word:$a, 3), (MOVE $a)>, Requires<[HasFast, NoFast]>;
def no_type : Pat<(mul Word:$a, 5), (ANY $a, (IMPLICIT_DEF))>;

let Predicates = [HasWide] in def WIDE : Instruction<(outs Word:$d), (ins Word:$a)>;
def lacks : Pat<(mul Word:$a, 7), (MOVE (WIDE $a))>;
def may_lack : Pat<(mul Word:$a, 8), (WIDE $a)>, Requires<[HasFast]>;
def has_it : Pat<(mul Word:$a, 9), (WIDE $a)>, Requires<[Predicate<"cpu->fast && cpu->wide">]>;
