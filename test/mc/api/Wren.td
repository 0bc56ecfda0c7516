// A big-endian machine with one instruction for each thing that --gen-mc reads.
include "dagfold/Target.td"
include "dagfold/Encodings.td"
include "dagfold/Features.td"

def Wren : Target;
def Multiplies : SubtargetFeature<"mul">;
def : Processor<"small", []>;
def HasMul : FeaturePredicate<(all_of Multiplies)>;

foreach i = 0...15 in
  def R#i : Register<"r"#i> { let HWEncoding = i; }
def GPR : RegisterClass<"", [i32], 32, (sequence "R%u", 0, 15)>;
def High : RegisterClass<"", [i32], 32, (sequence "R%u", 8, 13)>;

def simm : Operand<i32>, Signed;
def words : Operand<i32>, Unsigned<4>;
def count : Operand<i32>, Unsigned<1, 1>;
def factor : Operand<i32>, OneOf<[3, 5, 9, -1]>;
def near : Operand<OtherVT>, FromStart<2>;
def far : Operand<OtherVT>, FromEnd;

def : EncodingPreamble<[{
  static int64_t lowest_bit(int64_t number) {
    int64_t position = 0;
    while (position < 15 && !(number >> position & 1))
      position++;
    return position;
  }
}]>;
def power : Operand<i32> {
  let EncoderMethod = [{ return lowest_bit(Imm); }];
  let DecoderMethod = [{ return INT64_C(1) << Field; }];
  let PrintMethod = [{ dagfold_put_text(call->text, "0x"); dagfold_put_digits(call->text, (uint64_t)Imm, 16); }];
}
def port : Operand<i32> {
  let EncoderMethod = "encodePort";
  let DecoderMethod = "decodePort";
  let PrintMethod = "printPort";
}
def halves : Operand<i32>, Signed {
  let EncoderMethod = [{ return Imm / 2; }];
  let DecoderMethod = [{ return Field * 2; }];
}
def address : Operand<i32> { let MIOperandInfo = (ops High:$base, words:$offset); }

class Op<dag outputs, dag inputs, string text> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = false;
}

class Three<bits<4> opcode, string name, DAGOperand last>
    : Op<(outs GPR:$d), (ins GPR:$a, last:$b), name#" {$d, $a, $b|$b, $a, $d}"> {
  bits<4> d;
  bits<4> a;
  bits<4> b;
  bits<16> Inst = {opcode, d, a, b};
}

def ADD : Three<1, "add", GPR> { let Pattern = [(set GPR:$d, (add GPR:$a, GPR:$b))]; }
def MUL : Three<2, "mul", GPR> { let Predicates = [HasMul]; }
def SHL : Three<3, "shl", count>;
def SCALE : Three<4, "scale", factor>;
def TEST : Three<5, "test", power>;
def IN : Three<6, "in", port>;
def LEA : Three<1, "lea", GPR> { let isCodeGenOnly = true; }

// It has more fixed bits than ADD.
def NOP : Op<(outs), (ins), "nop /* \"$$\\{\\}\" ??/"> { bits<16> Inst = 0x1000; }

def ADDI : Op<(outs GPR:$d), (ins GPR:$a, simm:$n), "addi $d, $n"> {
  let Constraints = "$d = $a";
  dag Inst = (oneof (descend 0b0111, (operand "$d", 4), (operand "$n", 8)),
                    (bytes 0xf0, (descend 0b0000, (operand "$d", 4)), (operand "$n", 32)));
}

def LOAD : Op<(outs GPR:$d), (ins address:$at), "load $d, [$at]"> {
  bits<4> d;
  bits<3> base;
  bits<5> offset;
  bits<16> Inst = {0b1000, d, base, offset};
}

def RET : Op<(outs), (ins), "ret"> {
  bits<16> Inst = {0b10010000, 0b1111, ?, ?, ?, ?};
  bits<16> SoftFail = 0x00f0;
}

def JUMP : Op<(outs), (ins near:$to), "jump $to"> {
  bits<8> to;
  bits<16> Inst = {0b10100000, to};
}
def JUMP_FAR : Op<(outs), (ins far:$to), "jump.far $to"> {
  dag Inst = (bytes 0xa1, 0, (operand "$to", 16));
}
def : Relaxation<JUMP, JUMP_FAR>;

// It is not whole units of two bytes.
#ifndef IN_UNITS
// It cannot test r7. Its distance lies in two runs of bits, or across three bytes.
def BRANCH : Op<(outs), (ins near:$to, GPR:$a), "branch $a, $to"> {
  dag Inst = (bytes 0xc0, (except (operand "$a", 4), 7),
                    (oneof (descend 0b11000000, 0b00, (slice "$to", 1, 0), (operand "$a", 4), 0b00,
                                    (slice "$to", 7, 2)),
                           (descend 0b11000001, 0b00000000, 0b0000, (operand "$to", 16), (operand "$a", 4))));
}
#endif

def CLEAR : Op<(outs GPR:$d), (ins), "clear $d"> {
  dag Inst = (bytes 0xd0, 0, 0, (descend (operand "$d", 4), (operand "$d", 4)));
}

def CALL : Op<(outs), (ins i32imm:$to), "call $to"> {
  dag Inst = (bytes 0xb0, 0, (operand "$to", 32));
}

def SKIP : Op<(outs), (ins halves:$n), "skip $n"> {
  dag Inst = (bytes 0xe0, 0, 0, (operand "$n", 8));
}

// Only r0 can be both its operands.
def SWAP : Op<(outs GPR:$d), (ins GPR:$a), "swap $d"> {
  let Constraints = "$d = $a";
  dag Inst = (bytes 0xe1, 0, 0, (descend 0b0000, (operand "$d", 4)), (fixed "$a", R0));
}

def HINT : Op<(outs), (ins), "hint"> { let isPseudo = true; }
