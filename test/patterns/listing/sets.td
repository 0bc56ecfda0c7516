// Every set operator.
// RUN: -I .. --print-sets
include "Library.inc"

foreach name = ["and", "trunc", "rotl", "rotr", "decimate", "interleave"] in def !strconcat(name, "");
foreach n = 0...11 in def R#n;
def R0a;
class Set<dag elements> { dag Elements = elements; }
def All : Set<(sequence "R%u", 0, 5)>;
def Down : Set<(sequence "R%d", 11, 2, 4)>;
def Hex : Set<(sequence "R%02x", 10, 10)>;
def Union : Set<(add R3, [R1, R3], All)>;
def Less : Set<(sub All, R1, (add R4, R9))>;
def Both : Set<(and Union, (add R0, R3, R9))>;
def Tail : Set<(shl All, 4)>;
def None : Set<(shl All, 40)>;
def Head : Set<(trunc All, 2)>;
def Left : Set<(rotl All, 8)>;
def Right : Set<(rotr All, 1)>;
def Thin : Set<(decimate All, 4)>;
def Woven : Set<(interleave Head, Down, (add R7))>;
def Self : Set<(add R1, Self, R2)>;
