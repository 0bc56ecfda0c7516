// Understood code decides on known constants, and gives real operands.
// RUN: --explain '(or i32:$a, 4096)' --only=SETBIT
// RUN: --explain '(or i32:$a, 12)' --only=SETBIT
// A constant is read at its own width, and one transform feeds the next.
// RUN: --explain '(or i32:$a, 0x80000000)' --only=SETBIT
// RUN: --explain '(xor i32:$a, 3000)' --only=PAIR
// An unknown constant leaves both open, unless the expression says that the test passes.
// RUN: --explain '(or i32:$a, imm:$n)' --only=SETBIT
// RUN: --explain '(or i32:$a, one_bit:$n)' --only=SETBIT
// Undefined behaviour is said, in a test and in a transform.
// RUN: --explain '(srl i32:$a, (i32 3))' --only=SHIFTED
// RUN: --explain '(srl i32:$a, (i32 40))' --only=SHIFTED
// RUN: --explain '(srem i32:$a, 0)' --only=INVERSE
// Code may ask about operands, uses and the access.
// RUN: --explain '(rotr (mul i32:$a, 8), i32:$b)' --only=BY_EIGHT
// RUN: --explain '(rotr (mul i32:$a, 9), i32:$b)' --only=BY_EIGHT
// RUN: --explain '(rotr (mul:$m i32:$a, 8), (mul:$m i32:$a, 8))' --only=BY_EIGHT
// RUN: --explain '(smin (sub i32:$a, 8), 9)' --only=LONE
// RUN: --explain '(smin (sub i32:$a, 9), 9)' --only=LONE
// An alignment is open, unless a fragment of the expression promises it.
// RUN: --explain '(v2i64 (load i32:$p))' --only=ALIGNED
// RUN: --explain '(v2i64 (aligned_load i32:$p))' --only=ALIGNED
// RUN: --explain '(abs (v2i64 (load i32:$p)))' --only=WIDE
// RUN: --explain '(abs (v2i64 (wide_load i32:$p)))' --only=WIDE
// A getter of the subtarget is open until a feature decides it.
// RUN: --explain '(urem i32:$a, 5)' --only=QUICK
// RUN: --explain '(urem i32:$a, 5)' --only=QUICK --features=HasQuick
// RUN: --explain '(urem i32:$a, 5)' --only=QUICK --features=-HasQuick
// However many outcomes there are, none is hidden behind the last.
// RUN: --explain '(mulhs i32:$a, i32:$b)'
include "../Hooked.td"
class Number<string value>
    : SDNodeXForm<imm, "return CurDAG->getSignedTargetConstant(" # value # ", SDLoc(N), MVT::i32);">;

def one_bit : ImmLeaf<i32, [{ return isPowerOf2_32((uint32_t)Imm); }]>;
def position : Number<"llvm::countr_zero(N->getZExtValue())">;
def SETBIT : Immediate;
def OR : Binary<[(set GPR:$d, (or GPR:$a, GPR:$b))]>;
def : Pat<(or GPR:$a, one_bit:$n), (SETBIT $a, (position $n))>;

def half : Number<"N->getSExtValue() / 2">;
def minus : Number<"-N->getSExtValue()">;
def PAIR : Immediate;
def : Pat<(xor GPR:$a, imm:$n), (PAIR (PAIR $a, (half $n)), (minus (i32 (half $n))))>;

def small_power : ImmLeaf<i32, [{ return (1 << Imm) < 100; }]>;
def SHIFTED : Immediate<[(set GPR:$d, (srl GPR:$a, small_power:$n))]>;
def inverse : Number<"1000 / N->getSExtValue()">;
def INVERSE : Immediate;
def : Pat<(srem GPR:$a, imm:$n), (INVERSE $a, (inverse $n))>;

def times_eight : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), [{
  auto *Factor = dyn_cast<ConstantSDNode>(N->getOperand(1));
  return N->hasOneUse() && Factor && Factor->getSExtValue() == 8;
}]>;
def BY_EIGHT : Binary;
def : Pat<(rotr (times_eight GPR:$a, imm), GPR:$b), (BY_EIGHT $a, $b)>;

def lone : PatLeaf<(imm), [{ return N->hasOneUse(); }]>;
def LONE : Immediate<[(set GPR:$d, (smin GPR:$a, lone:$n))]>;

class Load<code test> : PatFrag<(ops node:$p), (load node:$p), test>;
def aligned_load : Load<[{ return cast<LoadSDNode>(N)->getAlign() >= 16; }]>;
let IsLoad = true, MinAlignment = 32 in def wide_load : Load<"">;
def WIDE : I<(outs Vec:$d), (ins GPR:$p), [(set (v2i64 Vec:$d), (abs (wide_load GPR:$p)))]>;
def ALIGNED : I<(outs Vec:$d), (ins GPR:$p), [(set (v2i64 Vec:$d), (aligned_load GPR:$p))]>;

def HasQuick : Predicate<"Subtarget->hasQuick()">;
def quick : ImmLeaf<i32, [{ return Subtarget->hasQuick() && Imm < 8; }]>;
def QUICK : Immediate<[(set GPR:$d, (urem GPR:$a, quick:$n))]>;

foreach n = 1...7 in {
  def Has#n : Predicate<"has" # n # "()">;
  let Predicates = [!cast<Predicate>("Has" # n)] in
  def HIGH#n : Binary<[(set GPR:$d, (mulhs GPR:$a, GPR:$b))]>;
}
def HIGH : Binary<[(set GPR:$d, (mulhs GPR:$a, GPR:$b))]>;
