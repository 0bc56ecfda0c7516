// RUN: --dump=NEG,LOAD,SET_FAR
// RUN: --dump=NEG,LOAD,SET_FAR --format=json
include "Machine.inc"
