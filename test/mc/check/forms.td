// RUN: --check
include "Machine.inc"

class Takes<dag inputs> : Instruction { let InOperandList = inputs; }
class Form<dag inputs, dag parts> : Takes<inputs> { dag Inst = parts; }

def OUTSIDE : Form<(ins Low:$a), (bytes 1, (fixed "$a", R8))>;
def NUMBER : Form<(ins Low:$a), (bytes 2, (fixed "$a", 1))>;
def REGISTER : Form<(ins i32imm:$n), (bytes 3, (fixed "$n", R1))>;
def NO_REGISTER : Form<(ins i32imm:$n), (bytes 4, (fixed "$n", zero_reg))>;
def TWICE : Form<(ins i32imm:$n), (bytes 5, (fixed "$n", 1), (fixed "$n", 2))>;
def SOUND : Form<(ins Low:$a, i32imm:$n), (bytes 6, (fixed "$a", R7), (fixed "$n", 2))>;

let Size = 2 in {
  def SIZED : Form<(ins), (bytes 7, 0)>;
  def LONGER : Form<(ins), (bytes 8, 0, 0)>;
  def VARIES : Form<(ins), (bytes 9, (optional 0))>;
}

def SOFT_DAG : Form<(ins), (bytes 10)> { bits<8> SoftFail = 1; }
def HARD_DAG : Form<(ins), (bytes 11)> { bits<8> SoftFail = 0; }
def SOFT_FIELD : Op<12, ""> { bits<16> SoftFail = 1; }
def SOFT_BEYOND : Op<13, ""> { bits<24> SoftFail = 0x10000; }
def SOFT_INT : Op<14, ""> { int SoftFail = 0x100; }

def LOWER_CASE : Takes<(ins)> { bits<8> inst = 15; }
def MISSPELT : Takes<(ins)> { dag Insn = (bytes 16); }
def UNRELATED : Takes<(ins)> { dag Ins = (ins); }
