// Each format and each kind of filter.
// RUN: -I .. --dump=SUBI*,slow
// RUN: -I .. --dump=sextload,wide,BOTH
// RUN: -I .. --dump=dump.td:20
// RUN: -I .. --dump=MOV
// RUN: -I .. --dump=dumb.td:3,dump.td:11,chine.inc
// RUN: -I .. --dump=wide,odd* --format=json
// RUN: -I .. --dump=odd*,fused --format=dot
// RUN: -I .. --dump --format=xml
include "Machine.inc"

multiclass Step<int n> {
  def _#n : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$d, (sub Word:$a, n))]>;
}
foreach n = [1, 2] in
  defm SUBI : Step<n>;
let AddedComplexity = -2 in
def fused : Pat<(add Word:$a, (sextload address:$p)),
                (ADD $a, (LOAD address:$p))>, Requires<[HasFast]>;
def : Pat<(i32 (ld address:$p)), (LOAD address:$p)>;
def slow : Pat<(sub Word:$a, 1), (MOVE (MOVE $a))>;
def Wide : HwMode<[HasWide]>;
def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def "odd \"name\" \\" : Pat<(mul Word:$a, 3), (MOVE $a)>;
def wide : Pat<(sub 0, Native:$a), (ANY $a)>;
def BOTH : Instruction<(outs Word:$d), (ins Word:$a), [(set Word:$d, (shl Word:$a, (i32 1)))]>,
           Pat<(mul Word:$a, (xor Word:$b, -1)), (ADD $a, $b)>;
