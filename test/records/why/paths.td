// RUN: --why=Load.Address.Base.Bits
// RUN: --why=Load.Operands
// RUN: --why=Load.Operands.Base
// RUN: --why=Load.Address.Bse
// RUN: --why=Load.Address.Base.Bits{1}
// RUN: --why=Load.Address,Load.Operands
class Reg<bits<2> number> { bits<2> Bits = number; }
class Memory<Reg base> { Reg Base = base; }
class Inst<Memory address> {
  Memory Address = address;
  list<Memory> Operands = [address];
}
def Load : Inst<Memory<Reg<2>>>;
