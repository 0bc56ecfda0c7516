// One instruction for each way in which a text can stand for operands.
include "../check/Machine.inc"
include "dagfold/Features.td"

def Wide : SubtargetFeature<"wide">;
def HasWide : FeaturePredicate<(all_of Wide)>;
def simm4 : Operand<i32>, Signed;
def simm16 : Operand<i32>, Signed;
def coded : Operand<i32> { let EncoderMethod = "put_coded"; let DecoderMethod = "get_coded"; }
def shown : Operand<i32> { let PrintMethod = "show"; }

def NEG : Op<1, "neg $d, $a"> { let Pattern = [(set GPR:$d, (sub 0, GPR:$a))]; }
def LOAD : Op<2, "load $d, [$a]", (ins Low:$a)> { let Inst{3} = ?; }
def ADD : Op<3, "add $d, $a", (ins GPR:$old, GPR:$a)> { let Constraints = "$old = $d"; }
def CODED : Op<4, "coded $d, $a", (ins coded:$a)>;
def CODED_TOO : Op<5, "coded $d, $a", (ins coded:$a)>;
def SHOWN : Op<6, "shown $d, $a", (ins shown:$a)>;
def HIDES : Op<7, "hides $d">;
let Predicates = [HasWide] in def MUL : Op<8, "mul $d, $a">;
def SET_FAR : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins simm16:$n);
  let AsmString = "set $d, $n";
  dag Inst = (bytes (descend (operand "$d", 4), 0b0000), (except (slice "$d", 3, 1), 0b111),
                    (oneof (bytes 0x90, (fixed "$n", 100)), (bytes 0x91, (operand "$n", 16))));
}
def SET : Op<10, "set $d, $a", (ins simm4:$a)>;
