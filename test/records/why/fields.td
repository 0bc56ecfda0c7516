// Parents, bit ranges, additions, and an outer let that comes after a body's.
// RUN: --why=A.Size --why=A.Inst --why=A.Uses --why=B_x.Size --why=A.Twice
// RUN: --why=A
// RUN: --why=A.Inst --full
class Base { int Size = 2; bits<8> Inst; list<int> Uses = [1]; string Note = "none"; }
class Wide<int size = 4> : Base { let Size = size; }
class Sized { int Size = 0; }
class Format<bits<4> opcode> : Wide<> {
  bits<3> rd;
  int Twice = !mul(Size, 2);
  let Inst{7-4} = opcode;
  let Inst{3-0} = 0;
  let append Uses = [2];
}
def A : Format<5>, Sized {
  let Inst{2-0} = rd;
  let Inst{4, 6} = 0b01;
  let prepend Uses = [0];
}
multiclass M { def _x : Base { let Size = 8; } }
let Size = 16 in defm B : M;
