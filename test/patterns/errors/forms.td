// On the prelude, every element of a Pattern and every register that it sets must count.
// RUN: -I .. --print-patterns
include "Kite.inc"

def NEXT : Op<(outs Word:$d, Word:$n), (ins Word:$p),
              [(set Word:$d, (load Word:$p)), (set Word:$n, (add Word:$p, 4))]>;
def CLEAR : Op<(outs Word:$d), (ins Word:$p), [(set Word:$d, (load Word:$p)), (store (i32 0), Word:$p)]>;
def TOO_MANY : Op<(outs Word:$d, Word:$e), (ins Word:$a), [(set Word:$d, Word:$e, (abs Word:$a))]>;
def UNLISTED : Op<(outs), (ins Word:$a), [(set W0, (abs Word:$a))]>;
let Defs = [W0, W1] in {
  def SWAPPED : Op<(outs), (ins Word:$a), [(set W1, W0, (sdivrem W0, Word:$a))]>;
  def EARLY : Op<(outs Word:$r), (ins Word:$a), [(set W0, Word:$r, (udivrem W0, Word:$a))]>;
  def FINE : Op<(outs), (ins Word:$a), [(set W0, W1, (smullohi W0, Word:$a))]>;
}
def NESTED : Op<(outs Word:$d), (ins), [(set Word:$d, (implicit W0))]>;
