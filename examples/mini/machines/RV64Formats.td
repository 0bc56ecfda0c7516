// RISC-V's formats, each of 32 bits. Each class gives an Inst, to inherit or to use as a part of
// another. A register is a dag: an operand's five bits, or a constant.
include "dagfold/Encodings.td"

class Encoded<dag parts> {
  dag Inst = parts;
}

defvar rd = (operand "$d", 5);
defvar rs1 = (operand "$a", 5);
defvar rs2 = (operand "$b", 5);
defvar x0 = (descend 0b00000);
defvar x1 = (descend 0b00001); // ra

// Major opcodes
defvar LOAD = 0b0000011;
defvar OP_IMM = 0b0010011;
defvar AUIPC = 0b0010111;
defvar OP_IMM_32 = 0b0011011;
defvar STORE = 0b0100011;
defvar OP = 0b0110011;
defvar LOAD_UPPER = 0b0110111;
defvar BRANCH = 0b1100011;
defvar JALR = 0b1100111;
defvar JAL = 0b1101111;

class Imm12<bits<12> n> : Encoded<(descend n)>;

class RType<bits<7> funct7, bits<3> funct3, dag a = rs1, dag b = rs2>
    : Encoded<(descend funct7, b, a, funct3, rd, OP)>;

class IType<bits<7> opcode, bits<3> funct3, dag n = (operand "$b", 12), dag a = rs1, dag d = rd>
    : Encoded<(descend n, a, funct3, d, opcode)>;

class SType<bits<3> funct3, string n, dag base, dag value>
    : Encoded<(descend (slice n, 11, 5), value, base, funct3, (slice n, 4, 0), STORE)>;

class UType<bits<7> opcode, dag n, dag d = rd> : Encoded<(descend n, d, opcode)>;

class BType<bits<3> funct3, dag a, dag b>
    : Encoded<(descend (slice "$to", 12, 12), (slice "$to", 10, 5), b, a, funct3,
                       (slice "$to", 4, 1), (slice "$to", 11, 11), BRANCH)>;

class JType
    : Encoded<(descend (slice "$to", 20, 20), (slice "$to", 10, 1), (slice "$to", 11, 11),
                       (slice "$to", 19, 12), x0, JAL)>;

//--- Pairs

// The opposite branch skips a jump, which reaches further.
class FarBType<bits<3> funct3, dag a, dag b>
    : Encoded<(bytes (descend 0b0000000, b, a, funct3{2...1}, !if(funct3{0}, 0b0, 0b1),
                              /*8 bytes*/ 0b01000, BRANCH),
                     JType<>.Inst)>;

// auipc adds the upper 20 bits of a distance to its own address, and the next instruction the rest.
class PcRelative<bits<7> opcode, string n, dag d>
    : Encoded<(bytes UType<AUIPC, (slice n, 31, 12), d>.Inst,
                     IType<opcode, 0b000, (slice n, 11, 0), d, d>.Inst)>;

// The lower 12 bits are signed, so the upper ones are rounded to the nearest.
def symbol : Operand<i64>, FromStart {
  let EncoderMethod = [{ return (Imm + 0x800) ^ 0x800; }];
  let DecoderMethod = [{ return (Field ^ 0x800) - 0x800; }];
}
