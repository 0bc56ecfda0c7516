// x86-64, in AT&T syntax. Each comparison is one with the instruction that reads its flags, so
// the flags are never live between instructions.
include "Mini.td"
include "X86Formats.td"
include "dagfold/Rules.td"

def X86 : Target;

//--- Registers

def RAX : Numbered<"rax", 0>;
def RBX : Numbered<"rbx", 3>;
def RCX : Numbered<"rcx", 1>;
def RDX : Numbered<"rdx", 2>;
def RSI : Numbered<"rsi", 6>;
def RDI : Numbered<"rdi", 7>;
def RBP : Numbered<"rbp", 5>;
foreach n = 8...15 in
  def R#n : Numbered<"r"#n, n>;

def Arguments : Words<(add RDI, RSI, RDX, RCX, R8, R9)>;
def Scratch : Words<(add R11, R10, RAX)>;
def CalleeSaved : Words<(add RBX, RBP, (sequence "R%u", 12, 15))>;
def Allocatable : Words<(add Arguments, CalleeSaved)>;
def GPR : Words<(add Allocatable, Scratch)>;

//--- Addresses: base + index * scale + displacement

def simm32 : Between<-2147483648, 2147483647>, Signed;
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

def number : Operand<i64>, Signed;
def factor : Operand<i64>, OneOf<[1, 2, 4, 8]>;
def symbol : Operand<i64>, FromEnd;
def label : Operand<OtherVT>, FromEnd;

def memory : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, GPR:$index, factor:$scale, number:$displacement);
  let PrintMethod = "print_address";
}

//--- Moves

def MOVri : Inst<(outs GPR:$d), (ins number:$n), "movq $$$n, $d", [(set GPR:$d, imm:$n)]>,
            Encoded<(oneof (bytes Direct<[0xc7], Digit<0>, Reg<"$d">>.Inst, (operand "$n", 32)),
                           (bytes REX<unused, unused, Reg<"$d">>.Inst,
                                  (descend 0b10111, Reg<"$d">.Low), (operand "$n", 64)))>;
let Cost = 2 in {
  def MOVrm : Inst<(outs GPR:$d), (ins memory:$m), "movq $m, $d",
                   [(set GPR:$d, (load address:$m))]>, Indirect<[0x8b], Reg<"$d">>;
  def MOVmr : Inst<(outs), (ins memory:$m, GPR:$s), "movq $s, $m",
                   [(store GPR:$s, address:$m)]>, Indirect<[0x89], Reg<"$s">>;
  def MOVmi : Inst<(outs), (ins memory:$m, simm32:$n), "movq $$$n, $m",
                   [(store simm32:$n, address:$m)]>,
              Encoded<(bytes Indirect<[0xc7], Digit<0>>.Inst, (operand "$n", 32))>;
}
def GLOBAL : Inst<(outs GPR:$d), (ins symbol:$g), "leaq $g(%rip), $d",
                  [(set GPR:$d, globaladdr:$g)]>, Relative<[0x8d], Reg<"$d">, "$g">;
def LOCAL : Inst<(outs GPR:$d), (ins number:$n), "leaq $n(%rsp), $d",
                 [(set GPR:$d, frameindex:$n)]>, OnStack<[0x8d], Reg<"$d">>;

//--- Arithmetic

// The result overwrites the operand $a.
let Constraints = "$a = $d" in
class InPlace<dag others, string text, dag expression>
    : Inst<(outs GPR:$d), !con((ins GPR:$a), others), text, [(set GPR:$d, expression)]>;

multiclass IntoRegister<string name, SDNode op, Encoded by_register, Encoded by_number,
                        Encoded by_memory, int cost = 1> {
  let Cost = cost in {
    def rr : InPlace<(ins GPR:$b), name # " $b, $d", (op GPR:$a, GPR:$b)>,
             Encoded<by_register.Inst>;
    def ri : InPlace<(ins simm32:$n), name # " $$$n, $d", (op GPR:$a, simm32:$n)>,
             Encoded<by_number.Inst>;
  }
  let Cost = !add(cost, 1) in
  def rm : InPlace<(ins memory:$m), name # " $m, $d", (op GPR:$a, (load address:$m))>,
           Encoded<by_memory.Inst>;
}

multiclass Arithmetic<string name, SDNode op, int digit>
    : IntoRegister<name, op, AluRR<digit, Reg<"$d">, Reg<"$b">>, AluAnyRI<digit, "$d", RAX>,
                   AluRM<digit, Reg<"$d">>> {
  let Cost = 3 in {
    def mr : Inst<(outs), (ins memory:$m, GPR:$b), name # " $b, $m",
                  [(store (op (load address:$m), GPR:$b), address:$m)]>, AluMR<digit, Reg<"$b">>;
    def mi : Inst<(outs), (ins memory:$m, simm32:$n), name # " $$$n, $m",
                  [(store (op (load address:$m), simm32:$n), address:$m)]>, AluMI<digit>;
  }
}

defm ADD : Arithmetic<"addq", add, 0>;
defm SUB : Arithmetic<"subq", sub, 5>;
defm AND : Arithmetic<"andq", and, 4>;
defm OR : Arithmetic<"orq", or, 1>;
defm XOR : Arithmetic<"xorq", xor, 6>;
defm IMUL : IntoRegister<"imulq", mul, Direct<[0x0f, 0xaf], Reg<"$d">, Reg<"$b">>,
                         Short<Direct<[0x6b], Reg<"$d">, Reg<"$a">>,
                               Direct<[0x69], Reg<"$d">, Reg<"$a">>>,
                         Indirect<[0x0f, 0xaf], Reg<"$d">>, 3>;
def NEG : InPlace<(ins), "negq $d", (ineg GPR:$a)>, Direct<[0xf7], Digit<3>, Reg<"$d">>;
def NOT : InPlace<(ins), "notq $d", (not GPR:$a)>, Direct<[0xf7], Digit<2>, Reg<"$d">>;

multiclass Shift<string name, SDNode op, Digit digit> {
  def ri : InPlace<(ins amount:$n), name # " $$$n, $d", (op GPR:$a, amount:$n)>,
           Encoded<(oneof (bytes Direct<[0xd1], digit, Reg<"$d">>.Inst, (fixed "$n", 1)),
                          (bytes Direct<[0xc1], digit, Reg<"$d">>.Inst, (operand "$n", 8)))>;
  let Uses = [RCX] in
  def rCL : InPlace<(ins), name # " %cl, $d", (op GPR:$a, RCX)>, Direct<[0xd3], digit, Reg<"$d">>;
}
defm SHL : Shift<"shlq", shl, Digit<4>>;
defm SAR : Shift<"sarq", sra, Digit<7>>;
let AddedComplexity = 1 in
def : Pat<(mul GPR:$a, power_of_two:$n), (SHLri GPR:$a, power_of_two:$n)>;

def LEA : Inst<(outs GPR:$d), (ins memory:$m), "leaq $m, $d", [(set GPR:$d, address:$m)]>,
          Indirect<[0x8d], Reg<"$d">>;

class Divide<dag pattern>
    : Inst<(outs), (ins GPR:$b), "cqto\nidivq $b", [pattern]>,
      Encoded<(bytes 0x48, 0x99, Direct<[0xf7], Digit<7>, Reg<"$b">>.Inst)>;

// The first register that an instruction defines is its result.
let Uses = [RAX], Cost = 25 in {
  let Defs = [RAX, RDX] in
  def IDIV : Divide<(set RAX, (sdiv RAX, GPR:$b))>;
  let Defs = [RDX, RAX], isCodeGenOnly = true in
  def IREM : Divide<(set RDX, (srem RAX, GPR:$b))>;
}

//--- Comparisons and control

defvar al = Digit<0>;

multiclass Compare<string cc, bits<4> test, dag operands, string compare, Encoded cmp,
                   dag condition, int loads = 0> {
  let Defs = [RAX], Cost = !add(3, loads) in
  def _SET : Inst<(outs GPR:$d), operands, compare # "\nset" # cc # " %al\nmovzbq %al, $d",
                  [(set GPR:$d, condition)]>,
             Encoded<(bytes cmp.Inst, 0x0f, (descend 0b1001, test), ModRM<0b11, unused, al>.Inst,
                            Direct<[0x0f, 0xb6], Reg<"$d">, al>.Inst)>;
  let isTerminator = true, isBranch = true, Cost = !add(2, loads) in
  def _JUMP : Inst<(outs), !con(operands, (ins label:$to)), compare # "\nj" # cc # " $to",
                   [(brcond (i64 condition), bb:$to)]>,
              Encoded<(bytes cmp.Inst, Jump<(descend 0b0111, test),
                                            (bytes 0x0f, (descend 0b1000, test))>.Inst)>;
}

multiclass Condition<string cc, bits<4> test, PatFrag holds> {
  defm rr : Compare<cc, test, (ins GPR:$a, GPR:$b), "cmpq $b, $a", AluRR<7, Reg<"$a">, Reg<"$b">>,
                    (holds GPR:$a, GPR:$b)>;
  defm ri : Compare<cc, test, (ins GPR:$a, simm32:$n), "cmpq $$$n, $a", AluAnyRI<7, "$a", RAX>,
                    (holds GPR:$a, simm32:$n)>;
  defm mi : Compare<cc, test, (ins memory:$m, simm32:$n), "cmpq $$$n, $m", AluMI<7>,
                    (holds (load address:$m), simm32:$n), 1>;
}
defm EQ : Condition<"e", 0x4, seteq>;
defm NE : Condition<"ne", 0x5, setne>;
defm LT : Condition<"l", 0xc, setlt>;
defm GE : Condition<"ge", 0xd, setge>;
defm GT : Condition<"g", 0xf, setgt>;
defm LE : Condition<"le", 0xe, setle>;
def : Pat<(brcond GPR:$a, bb:$to), (NEri_JUMP GPR:$a, 0, bb:$to)>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def JMP : Inst<(outs), (ins label:$to), "jmp $to", [(br bb:$to)]>,
            Jump<(bytes 0xeb), (bytes 0xe9)>;
  let isReturn = true, Uses = [RAX] in
  def RET : Inst<(outs), (ins), "ret", [(ret RAX)]>, Encoded<(bytes 0xc3)>;
}

let isCall = true, Defs = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11] in
def CALL : Inst<(outs), (ins symbol:$f, variable_ops), "call $f",
                [(set RAX, (call globaladdr:$f))]>, Encoded<(bytes 0xe8, (operand "$f", 32))>;

// C needs the stack aligned to 16 bytes, and Mini does not keep it so.
def FOREIGN : Inst<(outs), (ins number:$n),
                   "enter $$0, $$0\nandq $$-16, %rsp\nmovabsq $$$n, %rax\ncall *%rax\nleave\nret">,
              Encoded<(bytes 0xc8, 0, 0, 0, Direct<[0x83], Digit<4>, stack_pointer>.Inst, 0xf0,
                             0x48, 0xb8, (operand "$n", 64), 0xff, 0xd0, 0xc9, 0xc3)>;

//--- The frame

def MOVE : Inst<(outs GPR:$d), (ins GPR:$s), "movq $s, $d">,
           Direct<[0x89], Reg<"$s">, Reg<"$d">>;
def SPILL : Inst<(outs), (ins GPR:$s, number:$n), "movq $s, $n(%rsp)">, OnStack<[0x89], Reg<"$s">>;
def RELOAD : Inst<(outs GPR:$d), (ins number:$n), "movq $n(%rsp), $d">,
             OnStack<[0x8b], Reg<"$d">>;
def ENTER : Inst<(outs), (ins number:$n), "subq $$$n, %rsp">, AluRI<5, stack_pointer>;
def LEAVE : Inst<(outs), (ins number:$n), "addq $$$n, %rsp">, AluRI<0, stack_pointer>;
