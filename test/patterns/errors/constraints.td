// Ties that no allocator can honour, and references that name no one operand.
// RUN: -I .. --print-patterns
include "Machine.inc"

class Tied<string text>
    : Instruction<(outs Word:$d, Word:$e), (ins Word:$a, Word:$b, memory:$m, (memory $p, $o):$n)> {
  let Constraints = text;
}
def fine : Tied<"@earlyclobber $d, $d = $a,$m.base = $e">;
def fine_too : Tied<"$p = $d, $n.offset = $e">;
def inputs : Tied<"$a = $b">;
def outputs : Tied<"$d = $e">;
def two_inputs : Tied<"$d = $a, $d = $b">;
def two_outputs : Tied<"$d = $a, $e = $a">;
def clobbered_first : Tied<"@earlyclobber $a, $d = $a">;
def clobbered_last : Tied<"$b = $d,@earlyclobber $b">;
def clobbered_twice : Tied<"@earlyclobber $d,@earlyclobber $d">;
def whole : Tied<"$m = $d">;
def bare_part : Tied<"$base = $d">;
def no_such_part : Tied<"$m.index = $d">;
def part_of_another : Tied<"$a.base = $d">;
def part_of_part : Tied<"$p.base = $d">;
def empty_part : Tied<"$m. = $d">;
def no_comma : Tied<"$a = $d $b = $e">;
def no_space : Tied<"$a =$d">;
def encoding : Tied<""> { string DisableEncoding = "$a, $c"; }
def space_before : Tied<"$d = $a, @earlyclobber $e">;
def only_space : Tied<" ">;
