// Code and features that are not set give every outcome.
// RUN: --explain '(sub i32:$a, 7)'
// RUN: --explain '(sdiv i32:$a, i32:$b)'
// RUN: --explain '(sdiv i32:$a, i32:$b)' --features=HasFast
// RUN: --explain '(sdiv i32:$a, i32:$b)' --features=-AlsoFast
// RUN: --explain '(bswap Word:$a)'
// RUN: --explain '(bswap Word:$a)' --features=-Wide
// RUN: --explain '(bswap i64:$a)' --features=-IsWide
// What the expression says of itself needs no assumption.
// RUN: --explain '(add small:$n, i32:$a)'
// RUN: --explain '(store (add (i32 (load i32:$p)), i32:$a), i32:$p)'
// RUN: --explain '(i8 (trunc (sra i32:$a, i32:$b)))'
// RUN: --explain '(abs i32:$p)'
// RUN: --explain '(shl i32:$a, i32:$b)'
// RUN: --explain '(bitreverse i32:$p)'
// A ComplexPattern may give whatever the pattern has under it.
// RUN: --explain '(i32 (cttz i32:$p))'
// RUN: --explain '(rotr i32:$a, i32:$p)'
// Each kind of miss.
// RUN: --explain '(sdiv i64:$a, i64:$b)'
// RUN: --explain '(and i32:$a, 31)'
// RUN: --explain '(and i32:$a, 31)' --all-candidates
// RUN: --explain '(add i32:$a, timm:$n)'
// RUN: --explain '(mul i32:$a, i32:$b)'
// RUN: --explain '(i32 (setgt i32:$a, i32:$b))'
// RUN: --explain '(i32 (zextloadi16 i32:$p))'
// RUN: --explain '(sub (i32 (load:$x i32:$p)), (load:$x i32:$p))'
// RUN: --explain '(urem i32:$a, i32:$b)'
// Mistakes.
// RUN: --explain '(add i32:$a, i32:$b)' --features=HasFats
// RUN: --explain '(ad i32:$a, i32:$b)'
// RUN: --explain 5
include "../Hooked.td"
def : Pat<(i32 (bitreverse (address GPR:$a, i32:$n))), (SUB $n, $a)>;
def : Pat<(i32 (cttz (peel (sub:$d GPR:$a, (i32 (ctpop GPR:$b)))))), (SUB (SUB $b, $a), $d)>;
def : Pat<(i32 (rotr GPR:$x, (i32 (address GPR:$x, GPR:$y)))), (SUB $y, $x)>;
