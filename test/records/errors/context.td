// An error shows the includes and the instantiations that led to it.
// RUN: --null-backend -I include
include "ratio.inc"
multiclass Scaled<list<int> divisors> {
  foreach d = divisors in
    def _ # d { int n = Ratio<10, d>.value; }
}
multiclass Family<list<int> divisors> { defm _x : Scaled<divisors>; }
defm Top : Family<[2, 0]>;
