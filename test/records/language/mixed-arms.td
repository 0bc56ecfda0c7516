// RUN:
// The chosen arm of a !cond or a !switch keeps its value, whatever the others' types.
class Gate<bit open> {
  bits<2> lane;
  bits<3> partly = !cond(open: {lane{1}, ?, 0}, true: 5);
  bits<2> whole = !switch(open, 1: lane, 2);
  bits<1> single = !cond(open: lane{0}, true: 0);
  int wide = !cond(open: 100, true: 0b11);
  list<bits<2>> items = !cond(open: [ {?, 1} ], true: [3]);
}
def Open : Gate<1>;
def Shut : Gate<0>;

// An arm that is not known yet is converted once it is.
class Tail<bits<2> from> { string text = !substr("abcd", !cond(true: from, true: 0)); }
def Late : Tail<2>;
