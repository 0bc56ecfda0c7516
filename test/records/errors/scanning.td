// RUN: --null-backend -DSTRING
// RUN: --null-backend -DESCAPE
// RUN: --null-backend -DNUMBER
// RUN: --null-backend -DQUOTE
// RUN: --null-backend -DINCLUDE
// RUN: --null-backend -DCYCLE
// RUN: --null-backend -DDIRECTIVE
// RUN: --null-backend
#ifdef STRING
defvar s = "no end;
#endif
#ifdef ESCAPE
defvar s = "é\d";
#endif
#ifdef NUMBER
defvar n = 0x10000000000000000;
#endif
#ifdef QUOTE
defvar s = “curly”;
#endif
#ifdef INCLUDE
include "absent.td"
#endif
#ifdef CYCLE
include "scanning.td"
#endif
#ifdef DIRECTIVE
#define A B
#endif
#ifndef UNCLOSED
