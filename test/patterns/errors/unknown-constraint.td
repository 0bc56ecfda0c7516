// A constraint that dagfold has no rule for is named by its class.
// RUN: -I .. --print-patterns
include "Kite.inc"

class SDTCisPrime<int position> : SDTypeConstraint<position>;
def odd : SDNode<"Kite::ODD", SDTypeProfile<1, 1, [SDTCisPrime<0>]>>;
def ODD : Op<(outs Word:$d), (ins Word:$a), [(set Word:$d, (odd Word:$a))]>;
