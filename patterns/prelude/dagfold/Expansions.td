// The usual expansions. Include this after dagfold/Target.td, or after LLVM's Target.td. Each
// applies only to a node that no pattern covers, and only where its own nodes can be selected.
// A comparison of scalars must give 0 or 1.
#ifndef DAGFOLD_EXPANSIONS_TD
#define DAGFOLD_EXPANSIONS_TD

include "dagfold/Rules.td"

class UsualExpansion<dag source, dag nodes> : Expand<source, nodes> {
  let IsOptional = true;
}

//--- Remainders, on vectors too

def : UsualExpansion<(srem node:$a, node:$b), (sub $a, (mul (sdiv $a, $b), $b))>;
def : UsualExpansion<(urem node:$a, node:$b), (sub $a, (mul (udiv $a, $b), $b))>;

//--- Comparisons

// (setcc a, b, first) is (setcc b, a, second), for any types.
multiclass UsualMirroredConditions<CondCode first, CondCode second> {
  def : UsualExpansion<(setcc node:$a, node:$b, first), (setcc $b, $a, second)>;
  if !ne(first, second) then
    def : UsualExpansion<(setcc node:$a, node:$b, second), (setcc $b, $a, first)>;
}

foreach pair = [[SETEQ, SETEQ], [SETNE, SETNE], [SETLT, SETGT], [SETLE, SETGE],
                [SETUEQ, SETUEQ], [SETUNE, SETUNE], [SETULT, SETUGT], [SETULE, SETUGE],
                [SETOEQ, SETOEQ], [SETONE, SETONE], [SETOLT, SETOGT], [SETOLE, SETOGE],
                [SETO, SETO], [SETUO, SETUO]] in
  defm : UsualMirroredConditions<pair[0], pair[1]>;

// The one holds just where the other does not.
multiclass UsualOppositeConditions<ValueType type, CondCode first, CondCode second> {
  foreach pair = [[first, second], [second, first]] in
    def : UsualExpansion<(setcc type:$a, type:$b, pair[0]), (xor (setcc $a, $b, pair[1]), 1)>;
}

foreach type = [f16, bf16, f32, f64, f80, f128] in
  foreach pair = [[SETEQ, SETNE], [SETOEQ, SETUNE], [SETONE, SETUEQ], [SETOLT, SETUGE],
                  [SETOLE, SETUGT], [SETOGT, SETULE], [SETOGE, SETULT], [SETO, SETUO]] in
    defm : UsualOppositeConditions<type, pair[0], pair[1]>;

foreach type = [i8, i16, i32, i64, i128] in {
  foreach pair = [[SETEQ, SETNE], [SETLT, SETGE], [SETGT, SETLE], [SETULT, SETUGE],
                  [SETUGT, SETULE]] in
    defm : UsualOppositeConditions<type, pair[0], pair[1]>;
  def : UsualExpansion<(seteq type:$a, type:$b), (setult (xor $a, $b), 1)>;
  def : UsualExpansion<(setne type:$a, type:$b), (setult 0, (xor $a, $b))>;
}

//--- Minimum, maximum and absolute value

// `less` compares as the two do. A mask of all ones or of none stands in for a select.
multiclass UsualExtremes<ValueType type, SDNode least, SDNode greatest, CondCode less> {
  defvar mask = (sub 0, (type (setcc $a, $b, less)));
  def : UsualExpansion<(least type:$a, type:$b), (select (setcc $a, $b, less), $a, $b)>;
  def : UsualExpansion<(greatest type:$a, type:$b), (select (setcc $a, $b, less), $b, $a)>;
  def : UsualExpansion<(least type:$a, type:$b), (xor $b, (and (xor $a, $b), mask))>;
  def : UsualExpansion<(greatest type:$a, type:$b), (xor $a, (and (xor $a, $b), mask))>;
  def : UsualExpansion<(least type:$a, type:$b), (xor (xor $a, $b), (greatest $a, $b))>;
  def : UsualExpansion<(greatest type:$a, type:$b), (xor (xor $a, $b), (least $a, $b))>;
}

foreach type = [i8, i16, i32, i64, i128] in {
  defm : UsualExtremes<type, smin, smax, SETLT>;
  defm : UsualExtremes<type, umin, umax, SETULT>;

  defvar sign = (sra $a, !sub(type.Size, 1));
  def : UsualExpansion<(abs type:$a), (smax $a, (sub 0, $a))>;
  def : UsualExpansion<(abs type:$a), (sub (xor $a, sign), sign)>;
}

//--- Rotates. The amount counts modulo the width, and no shift reaches the width.

multiclass UsualRotate<ValueType type, SDNode rotate, SDNode opposite, SDNode shift, SDNode back> {
  defvar amount = (and $n, !sub(type.Size, 1));
  defvar rest = (and (sub 0, $n), !sub(type.Size, 1));
  defvar shifts = (or (shift $a, amount), (back $a, rest));
  def : UsualExpansion<(rotate type:$a, imm:$n), (opposite $a, rest)>;
  def : UsualExpansion<(rotate type:$a, imm:$n), shifts>;
  def : UsualExpansion<(rotate type:$a, node:$n), (opposite $a, (sub 0, $n))>;
  def : UsualExpansion<(rotate type:$a, node:$n), shifts>;
}

foreach type = [i8, i16, i32, i64, i128] in {
  defm : UsualRotate<type, rotl, rotr, shl, srl>;
  defm : UsualRotate<type, rotr, rotl, srl, shl>;
}

//--- Extension in a register

foreach type = [i8, i16, i32, i64, i128] in
  foreach narrow = [i1, i8, i16, i32, i64] in
    if !lt(narrow.Size, type.Size) then {
      defvar spare = !sub(type.Size, narrow.Size);
      def : UsualExpansion<(sext_inreg type:$a, narrow), (sra (shl $a, spare), spare)>;
    }

//--- Bit counts. Those of zeros give the width for 0.

foreach type = [i8, i16, i32, i64] in {
  defvar width = type.Size;
  defvar bytes = !srl(0x0101010101010101, !sub(64, width));
  defvar steps = !filter(step, [1, 2, 4, 8, 16, 32], !lt(step, width));

  // The counts of each two bits, of each four and of each eight; then the sum of the bytes.
  defvar twos = (sub $a, (and (srl $a, 1), !mul(bytes, 0x55)));
  defvar fours = (add (and twos, !mul(bytes, 0x33)), (and (srl twos, 2), !mul(bytes, 0x33)));
  defvar eights = (and (add fours, (srl fours, 4)), !mul(bytes, 0x0f));
  defvar sum = !foldl(eights, !filter(step, steps, !ge(step, 8)), part, step,
                      (add part, (srl part, step)));
  def : UsualExpansion<(type (ctpop type:$a)), !if(!eq(width, 8), sum, (and sum, 127))>;
  if !gt(width, 8) then
    def : UsualExpansion<(type (ctpop type:$a)), (srl (mul eights, bytes), !sub(width, 8))>;

  defvar below = (and (xor $a, -1), (add $a, -1)); // the bits under the lowest one
  def : UsualExpansion<(type (cttz type:$a)), (ctpop below)>;
  def : UsualExpansion<(type (cttz type:$a)), (sub width, (ctlz below))>;
  def : UsualExpansion<(type (cttz type:$a)), (ctlz (bitreverse $a))>;

  defvar smeared = !foldl((or $a, (srl $a, 1)), !tail(steps), part, step,
                          (or part, (srl part, step)));
  def : UsualExpansion<(type (ctlz type:$a)), (ctpop (xor smeared, -1))>;
  def : UsualExpansion<(type (ctlz type:$a)), (cttz (bitreverse $a))>;
}

#endif
