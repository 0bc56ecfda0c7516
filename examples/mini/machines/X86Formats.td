// How x86-64 lays out an instruction on 64-bit operands:
//   REX, opcode, ModRM, perhaps SIB, perhaps a displacement, perhaps an immediate
// Each class gives an Inst, to inherit or to use as a part of another.
include "dagfold/Encodings.td"

class Encoded<dag parts> {
  dag Inst = parts;
}

// A register's number has four bits. REX holds the highest, and another byte the rest.
class Split<dag high, dag low> {
  dag High = high;
  dag Low = low;
}
class Reg<string name> : Split<(slice name, 3, 3), (slice name, 2, 0)>;
// A constant in a register's place. Most often it is more of the opcode.
class Digit<bits<3> n> : Split<(descend 0b0), (descend n)>;

defvar unused = Digit<0>;
defvar stack_pointer = Digit<4>;
defvar sib_follows = Digit<4>; // as ModRM's r/m
defvar no_index = Digit<4>;    // as SIB's index
defvar no_base = Digit<5>;     // as either's base, where mod is 0

class REX<Split r, Split x, Split b> : Encoded<(descend 0b0100, /*W*/ 0b1, r.High, x.High, b.High)>;
class ModRM<bits<2> mod, Split reg, Split rm> : Encoded<(descend mod, reg.Low, rm.Low)>;
class SIB<dag scale, Split x, Split base> : Encoded<(descend scale, x.Low, base.Low)>;

//--- An opcode with two operands: `reg`, and a register or a place in memory

class Direct<list<int> opcode, Split reg, Split rm>
    : Encoded<(bytes REX<reg, unused, rm>.Inst, !dag(bytes, opcode, ?), ModRM<0b11, reg, rm>.Inst)>;

// From ModRM on. Its mod says how long the displacement `n` is.
class Displaced<Split reg, Split rm, dag sib, string n, dag if_absent = (bytes)>
    : Encoded<(oneof (bytes ModRM<0b00, reg, rm>.Inst, sib, (fixed n, 0), if_absent),
                     (bytes ModRM<0b01, reg, rm>.Inst, sib, (operand n, 8)),
                     (bytes ModRM<0b10, reg, rm>.Inst, sib, (operand n, 32)))>;

defvar m_base = Reg<"$m.base">;
defvar m_index = Reg<"$m.index">;

class Based<list<int> opcode, Split reg, Split x, Split rm, dag sib>
    : Encoded<(bytes REX<reg, x, m_base>.Inst, !dag(bytes, opcode, ?),
                     Displaced<reg, rm, sib, "$m.displacement", (except m_base.Low, 0b101)>.Inst)>;

// At the address $m. So r12 as a base always takes SIB, and rbp and r13 a displacement.
class Indirect<list<int> opcode, Split reg> : Encoded<(oneof
    (bytes (fixed "$m.index", zero_reg), (fixed "$m.scale", 1),
           (oneof Based<opcode, reg, unused, m_base, (except m_base.Low, 0b100)>.Inst,
                  Based<opcode, reg, no_index, sib_follows,
                        SIB<(descend 0b00), no_index, m_base>.Inst>.Inst)),
    Based<opcode, reg, m_index, sib_follows,
          SIB<(operand "$m.scale", 2), m_index, m_base>.Inst>.Inst)>;

// At $n bytes above the stack pointer.
class OnStack<list<int> opcode, Split reg>
    : Encoded<(bytes REX<reg, no_index, stack_pointer>.Inst, !dag(bytes, opcode, ?),
                     Displaced<reg, sib_follows, SIB<(descend 0b00), no_index, stack_pointer>.Inst,
                               "$n">.Inst)>;

// At a distance from the next instruction.
class Relative<list<int> opcode, Split reg, string distance>
    : Encoded<(bytes REX<reg, unused, unused>.Inst, !dag(bytes, opcode, ?),
                     ModRM<0b00, reg, no_base>.Inst, (operand distance, 32))>;

//--- Immediates and branches

// The signed number `n` follows, in one byte or in four.
class Short<Encoded narrow, Encoded wide, string n = "$n">
    : Encoded<(oneof (bytes narrow.Inst, (operand n, 8)), (bytes wide.Inst, (operand n, 32)))>;

class Jump<dag short, dag near> : Short<Encoded<short>, Encoded<near>, "$to">;

// add, or, and, sub, xor and cmp differ only in a digit. In these names, R is a register, M is
// memory and I is an immediate, and the destination comes first.
class AluRR<int digit, Split to, Split from> : Direct<[!add(!mul(digit, 8), 1)], from, to>;
class AluMR<int digit, Split from> : Indirect<[!add(!mul(digit, 8), 1)], from>;
class AluRM<int digit, Split to> : Indirect<[!add(!mul(digit, 8), 3)], to>;
class AluMI<int digit> : Short<Indirect<[0x83], Digit<digit>>, Indirect<[0x81], Digit<digit>>>;
class AluRI<int digit, Split to>
    : Short<Direct<[0x83], Digit<digit>, to>, Direct<[0x81], Digit<digit>, to>>;

// On rax, they can do without ModRM.
class AluAnyRI<int digit, string to, Register accumulator>
    : Encoded<(oneof AluRI<digit, Reg<to>>.Inst,
                     (bytes (fixed to, accumulator), REX<unused, unused, unused>.Inst,
                            !add(!mul(digit, 8), 5), (operand "$n", 32)))>;
