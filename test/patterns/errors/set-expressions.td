// Faults in set expressions.
// RUN: -I .. --print-sets -DA
// RUN: -I .. --print-sets -DB
// RUN: -I .. --print-sets -DC
// RUN: -I .. --print-sets -DD
// RUN: -I .. --print-sets -DE
// RUN: -I .. --print-patterns -DF
include "Machine.inc"

class Set<dag elements> { dag Elements = elements; }
#ifdef A
def S : Set<(sequence "W%u", 0, 4)>;
#endif
#ifdef B
def S : Set<(sequence "W%s%n", 0, 1)>;
#endif
#ifdef C
def S : Set<(shl (add W0), -1)>;
#endif
#ifdef D
def S : Set<(mul W0, W1)>;
#endif
#ifdef E
def S : Set<(sub W0)>;
#endif
#ifdef F
def Odd : RegisterClass<[i32], (add W0, HasFast)>;
#endif
