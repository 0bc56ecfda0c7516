// A machine for fuzz_mc.c: from 1 to 14 bytes, with each kind of field.
include "dagfold/Target.td"
include "dagfold/Encodings.td"

def Lengths : Target;
def HasWide : Predicate<"wide">;

foreach n = 0...14 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }
def R15 : Register<"a_name_longer_than_a_block"> { let HWEncoding = 15; }
def GPR : RegisterClass<"Lengths", [i64], 64, (sequence "R%u", 0, 15)>;
def Odd : RegisterClass<"Lengths", [i64], 64, (add R1, R3, R5)>;

def number : Operand<i64>, Signed;
def scale : Operand<i8>, OneOf<[1, 2, 4, 8]>;
def count : Operand<i32>, Unsigned<4, 8>;
def distance : Operand<i64>, FromEnd;
def inverse : Operand<i32> {
  let EncoderMethod = [{ return ~(uint64_t)Imm & 15; }];
  let DecoderMethod = [{ call->is_refused = Field == 7; return (int64_t)(~Field & 15); }];
  let PrintMethod = [{ dagfold_put_digits(call->text, (uint64_t)Imm, 2); }];
}
def memory : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, scale:$scale, GPR:$index, number:$offset);
}

class Op<dag outputs, dag inputs, string text> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
}

class Varied<dag outputs, dag inputs, string text, dag parts> : Op<outputs, inputs, text> {
  dag Inst = parts;
}

def PUSH : Varied<(outs), (ins GPR:$r), "push $r",
  (bytes (optional (descend 0b0100000, (slice "$r", 3, 3))), (descend 0b01010, (operand "$r", 3)))>;
def JUMP : Varied<(outs), (ins distance:$to), "jump $to",
  (oneof (bytes 0xeb, (operand "$to", 8)), (bytes 0xe9, (operand "$to", 32)))>;
let Predicates = [HasWide] in
def SET : Varied<(outs GPR:$d), (ins number:$n), "set $d, $n",
  (bytes 0x0f, 0x38, 0xf0, 0x01, 0x02, (descend 0b1011, (operand "$d", 4)), (operand "$n", 64))>;
def LOAD : Varied<(outs GPR:$d), (ins memory:$m), "load_with_a_text_of_two_blocks $d, [$m]",
  (bytes 0x8b, (descend (operand "$d", 4), (operand "$m.base", 4)),
         (oneof (bytes 0x00, (fixed "$m.index", zero_reg), (fixed "$m.scale", 1)),
                (bytes (descend 0b01, (operand "$m.scale", 2), (operand "$m.index", 4)),
                       (except (slice "$m.index", 3, 0), 4))),
         (oneof (bytes 0x00, (fixed "$m.offset", 0)), (bytes 0x01, (operand "$m.offset", 8)),
                (bytes 0x02, (operand "$m.offset", 32))))>;

let Constraints = "$d = $a" in
def MASK : Op<(outs Odd:$d), (ins Odd:$a, inverse:$k, count:$n), "mask $d, $k, $n"> {
  bits<3> d;
  bits<4> k;
  bits<5> n;
  bits<24> Inst = {0b0000, n, k, d, 0b11000001};
  bits<24> SoftFail = 0xc00000;
}
