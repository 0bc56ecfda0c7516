// Loops and ifs that can only be unrolled at the outermost defm keep their place, and their reads.
// RUN: --why=T_3_4_2.X --why=T_4_3_1.X
// RUN: --why=Cycle.a
class A<int x> { int X = x; }
multiclass M<list<int> l, int k> {
  foreach i = l in
    if !gt(i, k) then
      foreach j = [1, 2] in def _#i#_#j : A<!add(i, j)>;
    else
      def _#i#_1 : A<k>;
}
multiclass N<list<int> outer> { foreach q = outer in defm _#q : M<outer, q>; }
foreach z = [[3, 4]] in defm T : N<z>;
def Cycle { bits<1> a; bits<1> b = a; let a = b; }
