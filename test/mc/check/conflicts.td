// RUN: --check
// RUN: --check --format=json --only=NOT
// RUN: --gen-mc
include "Machine.inc"

def NEG : Op<1, "neg $d, $a">;
def NOT : Op<1, "not $d, $a">;
def ANY : Op<2, "any $d, $a">;
def PART : Op<2, "part $d, $a", (ins Low:$a)>;

// The decoder can tell each of these from the others.
def HasNew : Predicate<"has_new">;
let isCodeGenOnly = true in def COPY_OF_NEG : Op<1, "neg $d, $a">;
let DecoderNamespace = "Other" in def OTHER : Op<1, "other $d, $a">;
let Predicates = [HasNew] in def NEW : Op<3, "new $d, $a">;
def OLD : Op<3, "old $d, $a">;
def LOW : Op<4, "low $d, $a", (ins Low:$a)>;
def HIGH : Op<4, "high $d, $a", (ins High:$a)>;
def CLEAR : Op<1, "clear $d", (ins)> { let a = 0; }
