// hasFlat for a field Flat shows that the getters are written by hand. That of a mere option may
// then mean more than its field.
// RUN: --print-features --mcpu=one
include "Subtarget.inc"

def Flat : Flag<"flat", "Flat">;
def Wide : Flag<"wide", "IsWide">;
def Scratch : Flag<"scratch", "EnableScratch">;
def : Processor<"one", [Flat, Wide]>;

def HasFlat : Predicate<"Subtarget->hasFlat()">;
def IsWide : Predicate<"Subtarget->isWide()">;
def UsesScratch : Predicate<"Subtarget->enableScratch()">;
