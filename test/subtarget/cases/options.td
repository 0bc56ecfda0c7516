// The processor comes first, wherever it stands, and then each attribute in turn.
// RUN: --print-features
// RUN: --print-features --mattr=c
// RUN: --print-features --mattr=+c,-b
// RUN: --print-features --mattr=-b --mattr ,+C,
// RUN: --print-features --mattr=-fast --mcpu=big
// RUN: --print-features --mcpu=generic --mcpu=large
// RUN: --mcpu=help
// RUN: --gen-isel --mattr=+a,+help
// RUN: --print-features --mcpu=bog
// RUN: --print-features --mcpu=native
// RUN: --print-features --mattr=+a,-fastt,+b
// RUN: --print-features --mattr=+
// RUN: --gen-isel --mcpu=bog
// RUN: --gen-isel --mcpu=big --features=Nothing
// RUN: --gen-isel --features=Nothing -o /dev/null
// RUN: --gen-isel --mcpu= --mattr=+a
// RUN: --gen-mc --mattr=,
// RUN: --mattr=+a
include "Subtarget.inc"

def A : Flag<"a", "HasA">;
def B : Flag<"b", "HasB", [A]>;
def C : Flag<"c", "HasC", [B]>;
def Fast : Flag<"fast", "IsFast">;
def Slow : Flag<"slow", "IsSlow">;
def Nameless : Flag<"", "HasSecret">;
def : Processor<"generic", [], [Slow]>;
def : Processor<"big", [B, Nameless], [Fast]>;
def : ProcessorAlias<"large", "big">;
