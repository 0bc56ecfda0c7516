// Lets that do not do what they say. The three that may be meant are too few to be a habit.
// RUN: -I .. --check
// RUN: -I .. --check=none,redundant-let -DHABIT
// RUN: -I .. --check=-dropped-predicate,-overridden-let,-idle-let
// RUN: -I .. --check --format=json --only=dropped,twice
include "Machine.inc"

let Predicates = [HasFast] in {
  def MUL : Instruction<(outs Word:$d), (ins Word:$a, Word:$b)>;
  let Predicates = [HasWide] in {
    def dropped : Pat<(mul Word:$a, Word:$b), (MUL $a, $b)>;
    def not_needed : Pat<(add Word:$a, Word:$b), (ADD $a, $b)>;
  }
  let Predicates = [HasFast, HasWide] in
  def kept : Pat<(sub Word:$a, Word:$b), (MUL $a, $b)>;
}
let Predicates = [HasFast] in
class FastPat<dag source, dag result> : Pat<source, result>;
def in_class : FastPat<(xor Word:$a, 1), (MUL $a, $a)>;
def by_parent : FastPat<(xor Word:$a, Word:$b), (MUL $a, $b)>, Requires<[HasWide]>;

class Thing { int Size = 0; bits<4> Code = 0b1111; list<int> Uses = []; }
class Sized { int Size = 1; }

let Size = 2, Size = 3 in def twice : Thing;
def halves : Thing { let Code{3-0} = 5; let Code{3-2} = 0; let Code{1-0} = 2; }
def in_part : Thing { let Code = 5; let Code{0} = 0; }
class Big : Thing { let Size = 8; }
def later_parent : Big, Sized;

multiclass Always { def _a : Thing { let Uses = [1]; } }
let Uses = [2] in { defm first : Always; defm second : Always; }
multiclass Sometimes { def _a : Thing { let Uses = [1]; } }
let Uses = [2] in defm third : Sometimes;
defm fourth : Sometimes;
let Size = 4 in multiclass Derived : Sometimes;
class Unused : Thing { let Size = 0; }

class Default : Thing { let Size = 5; }
def changes_it : Default { let Size = 6; }
def restates : Thing { let Code{1-0} = 3; }
let Uses = [1] in def extends : Thing { let Uses = [1, 2]; }
class Passes<int size> : Thing { let Size = size; }
def passes : Passes<0>;
#ifdef HABIT
def restates_too : Thing { let Uses = []; }
#endif
