// When the counter of anonymous names advances.
// RUN:
class Box<int n> { int value = n; }
class Pair<int n, Box box = Box<!add(n, 100)>> { Box first = Box<n>; Box second = box; }
def : Box<0>;
if false then def : Box<1>;              // a dead branch still takes a number
foreach i = 0...2 in def : Box<i>;       // a taken name is replaced
def Twice { Box a = Box<5>; Box b = Box<5>; Box c = Box<n = 5>; }
def Overridden : Pair<6> { let first = Box<7>; }
class Pick<bit b> { Box box = !if(b, Box<!add(b, 20)>, Box<!add(b, 30)>); }
def Picked : Pick<1>;                    // only the arm that is taken
class All<bit b> { Box box = !cond(b: Box<!add(b, 40)>, true: Box<!add(b, 50)>); }
def Every : All<1>;                      // every arm
multiclass Two<int n> { def : Box<n>; def _x : Pair<n>; }
defm : Two<8>;
// A parent multiclass gets the int 1, and so another instance than the bit 1 gives.
class Flag<bit b> { bit value = b; }
multiclass Inner<bit b> { def _f { Flag flag = Flag<b>; } }
multiclass Outer : Inner<1>;
defm Direct : Inner<1>;
defm Inherited : Outer;
// An instance whose variable folds away takes no number in an arm that is not taken.
multiclass Stall<list<int> l> {
  def _s {
    int f = 1;
    Box box = !cond(f: Box<60>, true: Box<!foldl(f, l, total, item, 61)>);
  }
}
defm Stalled : Stall<[1]>;
