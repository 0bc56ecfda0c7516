// On the prelude a tie needs a register that both operands can be in.
// RUN: -I .. --print-patterns
include "Kite.inc"

class Tied<string text> : Op<(outs Word:$d), (ins Word:$a, Real:$f, memory:$m)> {
  let Constraints = text;
}
def fine : Tied<"$a=$d">;
def classes : Tied<"$f = $d">;
def immediate : Tied<"$m.offset = $d">;
def early : Op<(outs), (ins variable_ops, Word:$a)>;
def outputs : Op<(outs variable_ops), (ins)>;
