// Nested defms, a parent multiclass, loops, both branches of an if, and unnamed defs.
// RUN: --why=V_8_big_r.Cost --why=V_2_small_r.Cost --why=V_2_small_r.Name
// RUN: --why=anonymous_1.Cost --why=anonymous_1.Name --why=a.b --why=a.b.Cost
class Op<int cost> { int Cost = cost; string Name = NAME; }
multiclass Leaf<int n, int extra = !add(n, 1)> { def _r : Op<extra>; }
multiclass Twig<int n> : Leaf<!mul(n, 10)>;
multiclass Tree<list<int> widths> {
  foreach w = widths in {
    defvar half = !div(w, 2);
    if !gt(w, 4) then
      defm _#w#_big : Twig<half>;
    else
      defm _#w#_small : Leaf<w, extra = 0>;
  }
}
defm V : Tree<[2, 8]>;
foreach i = [5, 6] in def : Op<i>;
def "a.b" : Op<1>;
