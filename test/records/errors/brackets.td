// RUN: --null-backend
// RUN: --null-backend -DCODE
def a { dag d = (op 1,
                    2; }
def b { list<int> l = [1, 2); }
def c : Base<1, 2;
def d { list<int> l = [1 2]; }
def e {
  int n = 1;
def f;
}
#ifdef CODE
def g { code c = [{ never closed; }
#endif
let n = 1 in {
  foreach i = [1] in { def h; }
def i;
