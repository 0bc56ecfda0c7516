// RUN: --dump=NEG,LOAD,SET_FAR
// RUN: --dump=NEG,LOAD,SET_FAR --format=json
// RUN: --dump=NEG --big-endian
// RUN: --dump=NEG --unit=2
include "Machine.inc"
