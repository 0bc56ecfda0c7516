// What is newer than LLVM 22: let append and prepend, !sort and !switch.
// RUN: --name=Joined,Sorted,Switched*
def op;
class Base {
  list<int> items = [1];
  string text = "b";
  dag graph = (op 1);
  list<int> empty;
  int append = 0;
}
let append items = [2], prepend text = "a" in
let append items = [3] in
def Joined : Base {
  let prepend items = [0];
  let append text = [{c}];
  let append graph = (op 2:$two);
  let append empty = [7];
  let append = 1;
}
class Named<string n, int r> { string name = n; int rank = r; }
def b : Named<"b", 1>; def a : Named<"a", 1>; def c : Named<"c", -1>;
def Sorted {
  list<Named> byName = !sort(x, [b, c, a], x.name);
  list<Named> stable = !sort(x, [b, a, c], x.rank);
  list<int> none = !sort(x, []<int>, x);
}
class Switched<int n> {
  string word = !switch(n, 1: "one", 2: "two", "many");
  int safe = !switch(n, 0: 0, !div(10, n));
}
def Switched0 : Switched<0>;
def Switched2 : Switched<2>;
