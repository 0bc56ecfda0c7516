// x86-64, in AT&T syntax. Each comparison is one with the instruction that reads its flags, so
// the flags are never live between instructions.
include "Mini.td"
include "dagfold/Rules.td"

def X86 : Target;

//--- Registers

foreach name = ["AX", "BX", "CX", "DX", "SI", "DI", "BP"] in
  def R#name : Register<"r" # !tolower(name)>;
foreach n = 8...15 in
  def R#n : Register<"r"#n>;

def Arguments : Words<(add RDI, RSI, RDX, RCX, R8, R9)>;
def Scratch : Words<(add R11, R10, RAX)>;
def CalleeSaved : Words<(add RBX, RBP, (sequence "R%u", 12, 15))>;
def Allocatable : Words<(add Arguments, CalleeSaved)>;
def GPR : Words<(add Allocatable, Scratch)>;

//--- Addresses: base + index * scale + displacement

def simm32 : Between<-2147483648, 2147483647>;
def bias : Between<-268435456, 268435455>; // fits a displacement at any scale

def index : Nonterminal<i64, 2>;
def address : Nonterminal<i64, 4>;

// For --prove, which checks each rule against these.
def : Means<(index $x, $scale), (mul $x, $scale)>;
def : Means<(address $base, $x, $scale, $n), (add (add $base, (index $x, $scale)), $n)>;

def : Rule<index, (i64 GPR:$x), (ops $x, 1)>;
def : Rule<address, (i64 GPR:$b), (ops $b, zero_reg, 1, 0)>;
def : Rule<address, (add GPR:$b, simm32:$n), (ops $b, zero_reg, 1, $n)>;
def : Rule<address, (add GPR:$b, (index $x, $s)), (ops $b, $x, $s, 0)>;
def : Rule<address, (add (add GPR:$b, (index $x, $s)), simm32:$n), (ops $b, $x, $s, $n)>;

foreach shift = 1...3 in {
  defvar scale = !shl(1, shift);
  def : Rule<index, (shl GPR:$x, (i64 shift)), (ops $x, scale)>;
  // As in a[i + 1].
  defvar scaled = SDNodeXForm<imm, "return Imm * " # scale # ";">;
  def : Rule<address, (add GPR:$b, (shl (add GPR:$x, bias:$n), (i64 shift))),
             (ops $b, $x, scale, (scaled $n))>;
}

def : SelectorPreamble<[{
static bool print_address(const DfgPrinted *operand) {
  enum { BASE, INDEX, SCALE, DISPLACEMENT };
  if (strcmp(operand->method, "print_address") != 0)
    return false;
  const bool has_index = dfg_printed_input(operand, INDEX)->as.literal.as.number != 0;
  dfg_print_part(operand, DISPLACEMENT);
  for (unsigned part = BASE; part <= (has_index ? SCALE : BASE); part++) {
    fputc(part == BASE ? '(' : ',', operand->output);
    dfg_print_part(operand, part);
  }
  fputc(')', operand->output);
  return true;
}

const DfgSyntax x86_syntax = {.register_prefix = "%", .print_operand = print_address};
}]>;

def memory : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, GPR:$index, i64imm:$scale, i64imm:$displacement);
  let PrintMethod = "print_address";
}

//--- Moves

def MOVri : Inst<(outs GPR:$d), (ins i64imm:$n), "movq $$$n, $d", [(set GPR:$d, imm:$n)]>;
let Cost = 2 in {
  def MOVrm : Inst<(outs GPR:$d), (ins memory:$m), "movq $m, $d",
                   [(set GPR:$d, (load address:$m))]>;
  def MOVmr : Inst<(outs), (ins memory:$m, GPR:$s), "movq $s, $m",
                   [(store GPR:$s, address:$m)]>;
  def MOVmi : Inst<(outs), (ins memory:$m, simm32:$n), "movq $$$n, $m",
                   [(store simm32:$n, address:$m)]>;
}
def GLOBAL : Inst<(outs GPR:$d), (ins i64imm:$g), "leaq $g(%rip), $d",
                  [(set GPR:$d, globaladdr:$g)]>;
def LOCAL : Inst<(outs GPR:$d), (ins i64imm:$n), "leaq $n(%rsp), $d",
                 [(set GPR:$d, frameindex:$n)]>;

//--- Arithmetic

// The result overwrites the operand $a.
let Constraints = "$a = $d" in
class InPlace<dag others, string text, dag expression>
    : Inst<(outs GPR:$d), !con((ins GPR:$a), others), text, [(set GPR:$d, expression)]>;

multiclass IntoRegister<string name, SDNode op, int cost = 1> {
  let Cost = cost in {
    def rr : InPlace<(ins GPR:$b), name # " $b, $d", (op GPR:$a, GPR:$b)>;
    def ri : InPlace<(ins simm32:$n), name # " $$$n, $d", (op GPR:$a, simm32:$n)>;
  }
  let Cost = !add(cost, 1) in
  def rm : InPlace<(ins memory:$m), name # " $m, $d", (op GPR:$a, (load address:$m))>;
}

multiclass Arithmetic<string name, SDNode op> : IntoRegister<name, op> {
  let Cost = 3 in {
    def mr : Inst<(outs), (ins memory:$m, GPR:$b), name # " $b, $m",
                  [(store (op (load address:$m), GPR:$b), address:$m)]>;
    def mi : Inst<(outs), (ins memory:$m, simm32:$n), name # " $$$n, $m",
                  [(store (op (load address:$m), simm32:$n), address:$m)]>;
  }
}

defm ADD : Arithmetic<"addq", add>;
defm SUB : Arithmetic<"subq", sub>;
defm AND : Arithmetic<"andq", and>;
defm OR : Arithmetic<"orq", or>;
defm XOR : Arithmetic<"xorq", xor>;
defm IMUL : IntoRegister<"imulq", mul, 3>;
def NEG : InPlace<(ins), "negq $d", (ineg GPR:$a)>;
def NOT : InPlace<(ins), "notq $d", (not GPR:$a)>;

multiclass Shift<string name, SDNode op> {
  def ri : InPlace<(ins amount:$n), name # " $$$n, $d", (op GPR:$a, amount:$n)>;
  let Uses = [RCX] in
  def rCL : InPlace<(ins), name # " %cl, $d", (op GPR:$a, RCX)>;
}
defm SHL : Shift<"shlq", shl>;
defm SAR : Shift<"sarq", sra>;
let AddedComplexity = 1 in
def : Pat<(mul GPR:$a, power_of_two:$n), (SHLri GPR:$a, power_of_two:$n)>;

def LEA : Inst<(outs GPR:$d), (ins memory:$m), "leaq $m, $d", [(set GPR:$d, address:$m)]>;

// The first register that an instruction defines is its result.
let Uses = [RAX], Cost = 25 in {
  let Defs = [RAX, RDX] in
  def IDIV : Inst<(outs), (ins GPR:$b), "cqto\nidivq $b", [(set RAX, (sdiv RAX, GPR:$b))]>;
  let Defs = [RDX, RAX] in
  def IREM : Inst<(outs), (ins GPR:$b), "cqto\nidivq $b", [(set RDX, (srem RAX, GPR:$b))]>;
}

//--- Comparisons and control

multiclass Compare<string cc, dag operands, string compare, dag condition, int loads = 0> {
  let Defs = [RAX], Cost = !add(3, loads) in
  def _SET : Inst<(outs GPR:$d), operands, compare # "\nset" # cc # " %al\nmovzbq %al, $d",
                  [(set GPR:$d, condition)]>;
  let isTerminator = true, isBranch = true, Cost = !add(2, loads) in
  def _JUMP : Inst<(outs), !con(operands, (ins label:$to)), compare # "\nj" # cc # " $to",
                   [(brcond (i64 condition), bb:$to)]>;
}

multiclass Condition<string cc, PatFrag holds> {
  defm rr : Compare<cc, (ins GPR:$a, GPR:$b), "cmpq $b, $a", (holds GPR:$a, GPR:$b)>;
  defm ri : Compare<cc, (ins GPR:$a, simm32:$n), "cmpq $$$n, $a", (holds GPR:$a, simm32:$n)>;
  defm mi : Compare<cc, (ins memory:$m, simm32:$n), "cmpq $$$n, $m",
                    (holds (load address:$m), simm32:$n), 1>;
}
defm EQ : Condition<"e", seteq>;
defm NE : Condition<"ne", setne>;
defm LT : Condition<"l", setlt>;
defm GE : Condition<"ge", setge>;
defm GT : Condition<"g", setgt>;
defm LE : Condition<"le", setle>;
def : Pat<(brcond GPR:$a, bb:$to), (NEri_JUMP GPR:$a, 0, bb:$to)>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def JMP : Inst<(outs), (ins label:$to), "jmp $to", [(br bb:$to)]>;
  let isReturn = true, Uses = [RAX] in
  def RET : Inst<(outs), (ins), "ret", [(ret RAX)]>;
}

let isCall = true, Defs = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11] in
def CALL : Inst<(outs), (ins i64imm:$f, variable_ops), "call $f",
                [(set RAX, (call globaladdr:$f))]>;

//--- The frame

def MOVE : Inst<(outs GPR:$d), (ins GPR:$s), "movq $s, $d">;
def SPILL : Inst<(outs), (ins GPR:$s, i64imm:$n), "movq $s, $n(%rsp)">;
def RELOAD : Inst<(outs GPR:$d), (ins i64imm:$n), "movq $n(%rsp), $d">;
def ENTER : Inst<(outs), (ins i64imm:$n), "subq $$$n, %rsp">;
def LEAVE : Inst<(outs), (ins i64imm:$n), "addq $$$n, %rsp">;
