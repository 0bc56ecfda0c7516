// The proposed cast is the one that similar patterns have.
// RUN: -I .. --print-patterns
include "Machine.inc"

def Wide : HwMode<[HasWide]>;
def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def a1 : Pat<(shl Word:$a, (i64 1)), (MOVE $a)>;
def a2 : Pat<(shl Long:$a, (Native 1)), (ADDL $a, $a)>;
def a3 : Pat<(v2i64 (add Quad:$a, Quad:$b)), (ANY $a, $b)>;

def by_sibling : Pat<(shl Word:$a, 2), (MOVE $a)>;
def by_mode : Pat<(shl Long:$a, 2), (ADDL $a, $a)>;
def by_operator : Pat<(add Quad:$a, Quad:$a), (ANY $a)>;
