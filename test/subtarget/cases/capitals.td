// llc puts each attribute in lower case. Only if that names nothing is it taken as it is.
// RUN: --print-features --mattr=+Dump,+Loud
include "Subtarget.inc"

def : Flag<"Dump", "DumpsMuch">;
def : Flag<"dump", "Dumps">;
def : Flag<"Loud", "IsLoud">;
