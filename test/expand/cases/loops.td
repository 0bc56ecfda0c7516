// Expansions are refused only where they could really go on for ever.
// RUN: --check=none,shadowed -DNEITHER
// RUN: --check=none,shadowed -DBY_FEATURE
// RUN: --check=none,shadowed -DONE_PATTERN
// RUN: --check=none,shadowed -DEXCLUSIVE
// RUN: --check=none,shadowed -DOPTIONAL
// RUN: --check=none,shadowed -DONE_PATTERN -DITSELF
// RUN: --check=none,shadowed -DONE_PATTERN -DFOLDED
// RUN: --check=none,shadowed -DONE_PATTERN -DCONSTANTS
include "Small.inc"

def XOR : Two<xor>;

#ifdef BY_FEATURE
def MIN : Two<smin>, Requires<[HasA]>;
def MAX : Two<smax>, Requires<[HasB]>;
#endif
#ifdef ONE_PATTERN
def MIN : Two<smin>;
#endif

#ifdef EXCLUSIVE
defvar are_exclusive = true;
#else
defvar are_exclusive = false;
#endif

def LacksA : FeaturePredicate<(not FeatureA)>;
class Extreme<SDNode node, SDNode other, Predicate exclusive>
    : Expand<(node i32:$a, i32:$b), (xor (xor $a, $b), (other $a, $b))> {
  let Predicates = !if(are_exclusive, [exclusive], []);
#ifdef OPTIONAL
  let IsOptional = true;
#endif
}
def : Extreme<smax, smin, HasA>;
#ifndef ONE_PATTERN
def : Extreme<smin, smax, LacksA>;
#endif

#ifdef ITSELF
def : Expand<(add i32:$a, i32:$b), (xor (add $b, $a), 0)>;
#endif

// The inner comparison is never selected alone.
#ifdef FOLDED
def LI : One<(ins i32imm:$n), (i32 imm:$n)>;
def SELT : One<(ins Word:$a, Word:$b, Word:$x, Word:$y),
               (select (i32 (setlt Word:$a, Word:$b)), Word:$x, Word:$y)>;
def : Expand<(i32 (setlt i32:$a, i32:$b)), (select (setlt $a, $b), 1, 0)>;
#endif

// 200 does not fit, so it is expanded again.
#ifdef CONSTANTS
def LI : One<(ins i32imm:$n), (i32 simm8:$n)>;
def : Expand<(i32 imm:$n), (xor (and $n, 127), 200)>;
#endif
