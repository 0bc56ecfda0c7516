// What is reported by default, and what only on request.
// RUN: -I .. --check
// RUN: -I .. --check=none,redundant,implied-predicate
include "Machine.inc"

def Other : RegisterClass<[i32], (add W0)>;
class Spelt<string text> : Instruction<(outs Word:$d), (ins Word:$a),
                                       [(set Word:$d, (xor Word:$a, 1))]> {
  string AsmString = text;
}

multiclass Pair<int m, int n> {
  def _m : Pat<(add Word:$a, m), (MOVE $a)>;
  def _n : Pat<(add Word:$a, n), (MOVE $a)>;
}
defm first : Pair<1, 2>;
defm half_repeated : Pair<2, 3>;
defm all_repeated : Pair<1, 3>;

multiclass Orders<int m, int n> {
  def _m : Pat<(sub (mul Word:$a, m), Word:$b), (ADD $a, $b)>;
  def _n : Pat<(sub (mul Word:$a, n), Word:$b), (ADD $b, $a)>;
}
defm unequal : Orders<1, 2>;
defm equal : Orders<3, 3>;

def general : Pat<(mul Word:$a, 4), (MOVE $a)>;
def same_result : Pat<(mul Word:$a, 4), (MOVE $a)>, Requires<[HasWide]>;
def other_class : Pat<(mul Other:$a, 4), (ADD $a, $a)>;

def FLIP : Spelt<"flip $d, $a">;
def FLIP_LONG : Spelt<"flip $d, $a, long">;
def FLOP : Spelt<"flop $d, $a">;

let Predicates = [HasFast] in def FAST : Instruction<(outs Word:$d), (ins Word:$a)>;
let Predicates = [HasWide] in def WIDE : Instruction<(outs Word:$d), (ins Word:$a)>;
foreach n = 5...9 in def oversight#n : Pat<(mul Word:$a, n), (WIDE $a)>;
def habit1 : Pat<(mul Word:$a, 11), (FAST $a)>;
def habit2 : Pat<(mul Word:$a, 12), (FAST $a)>;
def habit3 : Pat<(mul Word:$a, 13), (FAST $a)>;
def habit4 : Pat<(mul Word:$a, 14), (FAST $a)>;
