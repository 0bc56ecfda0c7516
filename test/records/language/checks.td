// RUN: --null-backend
// RUN: --null-backend -DFAIL
class Sized<int n> {
  int size = n;
  assert !le(size, 8), NAME # " is too large";
  dump "size " # size;
}
def Fine : Sized<8>;
dump Fine;
#ifdef FAIL
multiclass Both<int n> { foreach i = [n, 20] in def _ # i : Sized<i>; }
defm Bad : Both<9>;
assert false, "at the top level";
#endif
