// A feature and its opposite leave no third outcome.
// RUN: --explain '(urem i32:$a, i32:$b)'
// An operand that may stay unselected shows a pattern that wants another type of its own operand.
// RUN: --explain '(sub i32:$a, (srl i32:$b, i32:$c))'
include "../Hooked.td"
def NoFast : Predicate<"!fast()">;
let Predicates = [HasFast] in def : Pat<(urem GPR:$a, GPR:$b), (FASTDIV $a, $b)>;
let Predicates = [NoFast] in def : Pat<(urem GPR:$a, GPR:$b), (DIV $a, $b)>;

def SRL8 : I<(outs GPR:$d), (ins GPR:$a, Byte:$b), [(set GPR:$d, (srl GPR:$a, Byte:$b))]>;
let Predicates = [HasFast], AddedComplexity = 9 in def : Pat<(srl GPR:$a, GPR:$b), (FASTDIV $a, $b)>;
def : Pat<(srl GPR:$a, (i32 1)), (HALVE $a)>;
def : Pat<(srl GPR:$a, (i32 2)), (HALVE (HALVE $a))>;
def : Pat<(srl GPR:$a, (i32 3)), (HALVE (HALVE (HALVE $a)))>;
