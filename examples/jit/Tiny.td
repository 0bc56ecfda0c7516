// As much of x86-64 as power.c needs. docs/jit.md explains both.
include "dagfold/Target.td"
include "dagfold/Encodings.td"

def Tiny : Target;

def RAX : Register<"rax"> { let HWEncoding = 0; }
def RDI : Register<"rdi"> { let HWEncoding = 7; }
def GPR : RegisterClass<"Tiny", [i64], 64, (add RAX, RDI)>;

def number : Operand<i64>, Signed;
def label : Operand<OtherVT>, FromEnd;

class Op<dag results, dag operands, string text, dag encoding> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  dag Inst = encoding;
}

// 0x48 asks for 64 bits. The byte after the opcode names two registers, or one and a constant.
def MOV : Op<(outs GPR:$d), (ins number:$n), "mov $d, $n",
             (bytes 0x48, 0xc7, (descend 0b11, 0b000, (operand "$d", 3)), (operand "$n", 32))>;

let Constraints = "$a = $d" in
def DEC : Op<(outs GPR:$d), (ins GPR:$a), "dec $d",
             (bytes 0x48, 0xff, (descend 0b11, 0b001, (operand "$d", 3)))>;

defvar d_and_a = (descend 0b11, (operand "$d", 3), (operand "$a", 3));
def IMUL : Op<(outs GPR:$d), (ins GPR:$a, number:$n), "imul $d, $a, $n",
              (oneof (bytes 0x48, 0x6b, d_and_a, (operand "$n", 8)),
                     (bytes 0x48, 0x69, d_and_a, (operand "$n", 32)))>;

def JMP : Op<(outs), (ins label:$to), "jmp $to",
             (oneof (bytes 0xeb, (operand "$to", 8)), (bytes 0xe9, (operand "$to", 32)))>;
def JNS : Op<(outs), (ins label:$to), "jns $to",
             (oneof (bytes 0x79, (operand "$to", 8)), (bytes 0x0f, 0x89, (operand "$to", 32)))>;
def RET : Op<(outs), (ins), "ret", (bytes 0xc3)>;
