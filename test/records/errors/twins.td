// RUN: --null-backend
// Equal expressions are one value, but each error points into its own record.
class Empty { int d = 0; int q = !div(10, d); }
class Full { int d = 5; int q = !div(10, d); }
def a : Empty;

// These become equal only once their arguments are given.
class Left<int n> { int d = 0; int q = !shl(d, !sub(d, n)); }
class Right<int m> { int d = 9; int q = !shl(d, !sub(d, m)); }
class LeftOne : Left<1>;
class RightOne : Right<1>;
def b : LeftOne;

class Fields { int d = 0; int first = !logtwo(d); int second = !logtwo(d); }
def c : Fields;

class Narrow { int d = 9; bits<2> v = d; }
class Roomy { int d = 1; bits<2> v = d; }
def d : Narrow;

class Ratio<int n> { int v = !div(1, n); }
class Safe { int n = 1; int r = Ratio<n>.v; }
class Risky { int n = 0; int r = Ratio<n>.v; }
def e : Risky;

multiclass First<list<int> l> { foreach i = l in if !div(7, i) then def _#i; }
multiclass Second<list<int> l> { foreach i = l in if !div(7, i) then def _#i; }
defm f : First<[0]>;
