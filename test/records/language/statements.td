// Classes, multiclasses, loops, lets and the scopes of names.
// RUN:
class Later;
class Holder { Later later = ?; }
class Later { int n = 1; }
deftype Byte = bits<8>;
class Inst<string text, int size = !size(text)> {
  field bits<2> rd;
  Byte Encoding = {0, 1, ?, ?, rd, 1, 1};
  string Text = text # "." # NAME;
  int Size = size;
  int Twice = !mul(Size, 2);
}
class Wide { int Size = 16; }
multiclass Forms<string text> {
  defvar suffix = "i";
  def r : Inst<text>;
  def NAME # _ # suffix : Inst<size = 9, text = text # suffix>;
}
multiclass Family<string text, list<int> widths> : Forms<text> {
  foreach width = widths in
    if !eq(width, 8) then
      defm b : Forms<text # "b">;
    else
      let Size = width in def w # width : Inst<text>;
}
defset list<Inst> All = {
  let Encoding<5...4> = 2 in
  defm ADD : Family<"add", [8, 32]>;
  defm SUB : Forms<"sub">, Wide;
}
def Summary {
  list<Inst> all = All;
  defvar count = !size(All);
  int n = count;
}
foreach i = {1, 3-4} in {
  defvar square = !mul(i, i);
  def Square # i { int value = square; }
}
class Node { Node next = ?; }
def Ring : Node { let next = Ring; }
