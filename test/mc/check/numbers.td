// What an operand's def says about its field either takes effect or is refused.
// RUN: --check
// RUN: --gen-mc
include "Machine.inc"

def pair : Operand<i32>, Signed { let MIOperandInfo = (ops Low:$a, i32imm:$n); }
def single : Operand<i32>, OneOf<[1, 2]> { let MIOperandInfo = (ops i32imm); }
def scaled_register : RegisterOperand<GPR>, Unsigned<2>;
def signed_list : Operand<i32>, OneOf<[1, 2]>, Signed;
def outer : Operand<i32> { let MIOperandInfo = (ops signed_list); }
let EncoderMethod = "put", DecoderMethod = "get" in {
  def coded_list : Operand<i32>, OneOf<[1, 2]>;
  def coded_scale : Operand<i32>, FromEnd<2>;
}
def one_way : Operand<i32> { let EncoderMethod = [{ return Imm - 1; }]; }

def PAIR : Op<1, "a", (ins pair:$m)> { bits<1> n; let Inst{3} = n; }
def SINGLE : Op<2, "b", (ins single:$a)>;
def SINGLE_AGAIN : Op<3, "c", (ins single:$a)>;
def REGISTER : Op<4, "d", (ins scaled_register:$a)>;
def OUTER : Op<5, "e", (ins outer:$a)>;
def CODED_LIST : Op<6, "f", (ins coded_list:$a)>;
def CODED_SCALE : Op<7, "g", (ins coded_scale:$a)>;
def ONE_WAY : Op<8, "h", (ins one_way:$a)>;
