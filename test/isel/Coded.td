// A target on the prelude, with each kind of C, and with names and strings that are hard on C.
include "dagfold/Target.td"

def Coded : Target;
def : SelectorPreamble<[{ static int limit(void) { return 100; } // no newline follows}]>;

def "while" : Register<"*/ \"??/">;
def "a-b" : Register<"line\nbreak\\">;
def a_b : Register<"é0">;
def "a+b" : Register<"">;
def GPR : RegisterClass<"C", [i32], 32, (add !cast<Register>("while"), !cast<Register>("a-b"), a_b)>;
def Long : RegisterClass<"C", [i64], 64, (add a_b)>;

def "Has*/Fast\n#error" : Predicate<"((Graph *)host)->failing_build == 7 // a comment">;
def Never : Predicate<"0">;

def small : ImmLeaf<i32, [{ return Imm < limit(); }]>;
def doubled : SDNodeXForm<imm, [{ return 2 * Imm; }]>;
def as_leaf : SDNodeXForm<frameindex, [{ return dagfold_leaf(call->value); }]>;
def of_twins : PatFrag<(ops node:$a, node:$b), (xor node:$a, node:$b), [{
  return host_operand(host, N, 0).node == host_operand(host, N, 1).node;
}]>;
def plain : ComplexPattern<i32, 2, [{
  Out[0] = dagfold_use(call->value);
  Out[1] = dagfold_register(CODED_REG_while, call->type);
  return true;
}]>;
def named : ComplexPattern<i32, 1, "select_named">;

class I<dag operands, string text = ""> : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = operands;
  let AsmString = text;
}
def "int" : I<(ins GPR:$a, i32imm:$n), "??= ??( \" \\ \t1 %s */ /*">;
def "0\"; #error \\" : I<(ins)>;
def LONG : I<(ins GPR:$a, GPR:$b), !interleave(!listsplat("0123456789", 1000), "")>;
def FAST : I<(ins GPR:$a, GPR:$b), "0">;
def ONE : I<(ins GPR:$a)>;

def : Pat<(add GPR:$a, small:$n), (!cast<Instruction>("int") $a, (doubled $n))>;
def : Pat<(add GPR:$a, GPR:$b), (FAST $a, $b)>, Requires<[!cast<Predicate>("Has*/Fast\n#error")]>;
def : Pat<(add GPR:$a, GPR:$b), (LONG $a, $b)>;
def : Pat<(i32 (of_twins srcvalue, srcvalue)), (!cast<Instruction>("0\"; #error \\"))>;
def : Pat<(i32 frameindex:$f), (ONE (as_leaf $f))>;
def : Pat<(abs (plain GPR:$a, GPR:$b)), (LONG $a, $b)>;
def : Pat<(bswap named:$a), (ONE $a)>;
def : Pat<(i32 (ctpop (i64 0x8000000000000000))), (ONE (i32 a_b))>, Requires<[Never]>;
def : Pat<(add GPR:$x, GPR:$y), (LONG $y, $x)>;
