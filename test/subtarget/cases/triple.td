// What a triple sets stays open until it, or an alternative to it, is chosen.
// RUN: --print-features --mattr=+mul
// RUN: --print-features --mcpu=small --mattr=+64bit-mode,-thumb-mode
// RUN: --print-features --mattr=+64bit
include "Subtarget.inc"

def Mul : Flag<"mul", "HasMul">;
def Narrow : Flag<"32bit", "IsNarrow">;
def Wide : Flag<"64bit", "IsWide">;
def : Flag<"32bit-mode", "In32">;
def : Flag<"64bit-mode", "In64">;
def : Flag<"thumb-mode", "IsThumb">;
def : Processor<"small", [Narrow]>;

def Is64 : Predicate<"Subtarget->is64Bit()">, Assembler<(all_of Wide)>;
def Long : HwMode<[Is64]>;
