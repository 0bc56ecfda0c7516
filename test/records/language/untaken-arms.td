// An arm that is not taken cannot fail, and leaves nothing behind if it would.
// RUN: --class=Result
class Result;
class Share<int n> : Result { int each = !cond(!eq(n, 0): 0, true: !div(60, n)); }
def Nobody : Share<0>;

class Factorial<int n> : Result {
  int v = !cond(!le(n, 1): 1, true: !mul(n, Factorial<!sub(n, 1)>.v));
}
def Three : Result { int v = Factorial<3>.v; }

class Positive<int n> : Result { int v = n; assert !gt(n, 0), "not positive"; dump "made " # n; }
class Guarded<int n> : Result {
  int v = !cond(!le(n, 0): 0, true: !add(Positive<!add(n, 7)>.v, Positive<n>.v));
}
def Zero : Guarded<0>;
def Next : Result { int v = Positive<1>.v; } // takes the number that the arm gave back

// The guard is a field, so it is not known when the parent's arguments are.
class Triangle<int k> : Result {
  bit done = !eq(k, 0);
  int total = !if(done, 0, !add(k, Triangle<!sub(k, 1)>.total));
}
def Two : Triangle<2>;

defvar zero = 0;
def AsRead : Result { int v = !cond(!eq(zero, 0): -1, true: !div(1, zero)); }
