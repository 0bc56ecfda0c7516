// An error points into a dag that a defm passes on, and a filter finds any line of that defm.
// RUN: -I .. --print-patterns -DBAD
// RUN: -I .. --dump=passed-on.td:13
include "Machine.inc"

multiclass Moves<dag source> { def _r : Pat<source, (MOVE $a)>; }
class Tag;
#ifdef BAD
defm bad : Moves<(sub 0,
                      Real:$a)>, Tag;
#endif
defm good : Moves<(sub 0,
                       Word:$a)>, Tag;
