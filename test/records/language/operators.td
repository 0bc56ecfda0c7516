// Each bang operator, folded in a def and still open in a class.
// RUN:
class Unit<int n> { int size = n; }
def op; def other;
def u2 : Unit<2>; def u10 : Unit<10>;

class Operators<int n, string s, list<int> l, dag d, Unit u> {
  list<int> arithmetic = [!add(n, 1, 2), !sub(n, 7), !mul(n, n), !div(-7, n), !logtwo(n), !not(n)];
  list<int> bitwise = [!and(n, 6), !or(n, 8), !xor(n, 1), !shl(n, 62), !sra(-8, n), !srl(-1, n)];
  list<bit> ordering = [!eq(n, 3), !ne(u, u2), !lt(s, "b"), !le(n, 2), !gt(n, 2), !ge(s, "abc")];
  int chosen = !if(n, 1, 2);
  string arm = !cond(!lt(n, 0): "minus", !eq(n, 3): "three", true: "other");
  list<string> strings = [!strconcat(s, "-", s), !substr(s, 1), !substr(s, 0, 1), !toupper(s),
                          !tolower("XY"), !subst("b", "__", s), !interleave(l, "+"), !repr(d)];
  list<int> measures = [!find(s, "c"), !find(s, "a", 1), !size(s), !size(d), !empty(l), !head(l)];
  bit matches = !match(s, "^a.c$");
  list<list<int>> lists = [!tail(l), !listconcat(l, [9]), !listremove(l, [2]), !listsplat(n, 2),
                           !listflatten([l, l]), !range(l), !range(n, 0, -2), !range(1, n)];
  list<int> mapped = !foreach(x, l, !mul(x, n));
  list<int> kept = !filter(x, l, !gt(x, 1));
  int total = !foldl(0, l, sum, x, !add(sum, x));
  list<dag> dags = [!con(d, (op 5)), !dag(op, l, ["x", ?, "z"]), !setdagop(d, other),
                    !setdagopname(d, "top"), !setdagarg(d, "a", 0), !setdagname(d, 1, "b"),
                    !foreach(x, (op u2, (op u2)), !subst(u2, u, x))];
  list<string> names = [!getdagname(d, 0), !getdagopname(d), !cast<string>(!getdagop(d))];
  int argument = !getdagarg<int>(d, "a");
  Unit named = !cast<Unit>("u" # !sub(n, 1));
  list<int> tests = [!isa<Unit>(u), !exists<Unit>(s), !exists<Unit>("u2"), !initialized(u)];
  list<Unit> units = !instances<Unit>("^u");
}
def Folded : Operators<3, "abc", [1, 2, 3], (op 1:$a, "two"), u10>;
