// --gen-mc warns once for each class and width.
// RUN: --check
// RUN: --gen-mc -o /dev/null
include "Machine.inc"

foreach n = 0...1 in def F#n : Register<"f"#n>;
def FPR : RegisterClass<"Toy", [f32], 32, (add F0, F1)>;
def three : Operand<i32>, OneOf<[2, 4, 8]>;
class Form<dag inputs, dag parts> : Instruction { let InOperandList = inputs; dag Inst = parts; }

def NARROW : Op<1, ""> { let Inst{3} = 0; }
def NARROW_TOO : Op<2, ""> { let Inst{3} = 0; }
def UNNUMBERED : Op<3, "", (ins FPR:$a)>;
def LIST : Op<4, "", (ins three:$a)> { let Inst{3-1} = 0; }

// Another form helps only with what it holds.
defvar one_bit = (descend 0b0000000, (operand "$a", 1));
def WHOLE_LIST : Form<(ins three:$a), (oneof (bytes 5, one_bit), (bytes 6, (fixed "$a", 8)))>;
def MOST_OF_LIST : Form<(ins three:$a), (oneof (bytes 7, one_bit), (bytes 8, (fixed "$a", 2)))>;
def ALL : Form<(ins Low:$a), (oneof (bytes 9, one_bit), (bytes 10, (operand "$a", 8)))>;
def SOME : Form<(ins Low:$a), (oneof (bytes 11, one_bit), (bytes 12, (fixed "$a", R2)))>;
