// Just enough of four assembly dialects to name a symbol in each way. One of the macros picks one.
include "dagfold/Target.td"

def Dialect : Target;

#ifdef ATT
defvar registers = ["rax", "rip"];
defvar uses = ["call $s", "leaq $s(%rip), %rax", "movq $$$s, %rax", "jmp $s"];
#endif
#ifdef INTEL
defvar registers = ["rax", "rip"];
defvar uses = ["call $s", "lea rax, [rip + $s]", "mov rax, offset $s", "jmp $s"];
#endif
#ifdef RISCV
defvar registers = ["x0", "a0", "sp"];
defvar uses = ["jal $s", "lla a0, $s", "lui a0, %hi($s)", "j $s"];
#endif
#ifdef AARCH64
defvar registers = ["x0", "sp"];
defvar uses = ["bl $s", "adrp x0, $s", "add x0, x0, :lo12:$s", "b $s"];
#endif

foreach name = registers in
  def !toupper(name) : Register<name>;

class Inst<Operand kind, string text> : Instruction {
  let InOperandList = (ins kind:$s);
  let AsmString = text;
}

def CALL : Inst<i64imm, uses[0]>;
def ADDRESS : Inst<i64imm, uses[1]>;
def ABSOLUTE : Inst<i64imm, uses[2]>;
def JUMP : Inst<i64imm, uses[3]>;
def DOUBLE : Inst<f64imm, ".double $s">;
def FLOAT : Inst<f32imm, ".float $s">;
