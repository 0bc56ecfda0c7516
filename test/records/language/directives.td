// RUN: -I include
// RUN: -Iinclude -DFAST -D SMALL
include "guarded.inc"
include "guarded.inc"
/* a comment /* that nests */ may come first */ #ifdef FAST // and one may follow
def Fast;
  #ifndef SMALL
def Large;
  #else
def Small;
  #endif
#else
#define SLOW
#endif
#ifdef SLOW
def Slow#ifdef;
#endif
#ifdef NEVER
skipped text need not "parse
#endif
