// RUN: --check
// RUN: --check=none,bad-assembly --werror
include "Machine.inc"

def FIELD : Op<1, "field $d, $b", (ins GPR:$b)>;
def EXTRA : Op<2, "extra $d, $a, $b", (ins GPR:$a, GPR:$b)>;
def TEXT : Op<3, "text $d, $src">;
def VARIANT : Op<4, "variant {$d, $a|$a, $dst}">;

def NARROW : Op<5, "narrow $d, $a"> { let Inst{3} = 0; }
def UPPER : Op<6, "upper $d, $a", (ins High:$a)> { let Inst{3} = 0; }

class Tested<code test> : Operand<i32>, ImmLeaf<i32, test>;
def uimm4 : Tested<[{ return Imm >= 0 && Imm < 16; }]>;
def upto16 : Tested<[{ return Imm >= 0 && Imm <= 16; }]>;
def simm4 : Tested<[{ return Imm >= -8 && Imm < 8; }]>, Signed;
def lacks_sign : Tested<[{ return Imm >= -1 && Imm < 8; }]>;
def thirds : Tested<[{ return Imm >= 1 && Imm <= 46 && Imm % 3 == 1; }]>, Unsigned<3, 1>;
def lacks_scale : Tested<[{ return Imm >= 0 && Imm <= 2; }]>, Unsigned<2>;
def listed : Tested<[{ return Imm == 1 || Imm == 8; }]>, OneOf<[1, 2, 4]>;
def FITS : Op<8, "a $d, $a", (ins uimm4:$a)>;
def OVER : Op<9, "b $d, $a", (ins upto16:$a)>;
def SIGNED : Op<10, "c $d, $a", (ins simm4:$a)>;
def UNSIGNED : Op<11, "d $d, $a", (ins lacks_sign:$a)>;
def SCALED : Op<12, "e $d, $a", (ins thirds:$a)>;
def ODD : Op<13, "f $d, $a", (ins lacks_scale:$a)>;
def LISTED : Op<14, "g $d, $a", (ins listed:$a)>;
