// RUN: --dump-json
// RUN: --print-detailed-records
// RUN: --print-enums --class=Reg
// RUN: --dump-json --class=Reg --name=R1* --field=number
// RUN: --print-records --class=Tag --field=text,graph
// RUN: --class=Rge
def op;
defvar count = 2;
class Reg<int n> { int number = n; field bits<2> raw; bits<2> code_ = {raw{0}, 1}; }
class Tag { string text = "é \"q\"\t\\"; dag graph = (op:$o [1]:$l, ?); field int open = !not(?); }
multiclass Bank { foreach n = [2, 10] in def R # n : Reg<n>; }
let number = 0 in defm "" : Bank;
def T : Tag;
