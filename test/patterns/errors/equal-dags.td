// The caret is at the dag that has the fault, where equal ones have none.
// RUN: -I .. --print-patterns
include "Kite.inc"

def MOVE : Op<(outs Word:$d), (ins Word:$a)>;
def PAIR : Op<(outs Word:$d), (ins Word:$a, Word:$b)>;

// In two places of one pattern.
def : Pat<(sub (not 300), (i32 (zext (i1 (not 300))))), (MOVE W0)>;

// In a source and in a result, in either order of writing.
class Reversed<dag result, dag source> : Pat<source, result>;
def : Reversed<(MOVE (not Word:$a)), (sub (not Word:$a), 1)>;
def : Reversed<(MOVE Word:$a), (sub (MOVE Word:$a), 2)>;

// In a class and in its user.
class Twice<dag note> : Pat<(mul Word:$a, (sub Word:$b)), (PAIR $a, $b)> { dag Note = note; }
def : Twice<(sub Word:$b)>;
class Chosen<bit first, dag given> : Pat<!if(first, (xor Word:$a), given), (MOVE $a)>;
def : Chosen<1, (xor Word:$a)>;
def : Chosen<0, (xor Word:$a)>;

// In no statement of the definition.
defvar bodies = [(shl Word:$a, $n), (shl Word:$a, $n)];
def : Pat<bodies[1], (MOVE $a)>;
let PatternToMatch = (srl Word:$a, $n) in
def : Pat<(srl Word:$a, $n), (MOVE $a)>;

// In a dag that operators have built.
def REGISTER;
multiclass Built<dag rest> {
  def : Pat<!foreach(part, !con((sra REGISTER:$a), rest), !subst(REGISTER, Word, part)), (MOVE $a)>;
}
defm : Built<(sra Real:$b)>;

// In the last alternative of a fragment.
def either : PatFrags<(ops node:$x), [(or node:$x, 1), !foreach(n, (or node:$x, 1), n),
                                      !setdagname((or node:$x, 1), 0, "y")]>;
def : Pat<(either Word:$a), (MOVE $a)>;
