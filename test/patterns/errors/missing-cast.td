// Types that nothing settles: each error lists them and shows a cast.
// RUN: -I .. --print-patterns
include "Machine.inc"

def : Pat<(shl Word:$a, 1), (ADD $a, $a)>;
def : Pat<(add Quad:$a, Quad:$b), (ANY $a, $b)>;
def : Pat<(sub Word:$a, 1), (ANY $a, 1)>;
def doubled : PatFrag<(ops node:$x), (shl node:$x, 1)>;
def : Pat<(doubled Word:$a), (ADD $a, $a)>;
def : Pat<(divrem Quad:$a, Quad:$b), (ANY $a, $b)>;
