// A machine on which nearly every operation is a feature of its own. An instruction's assembly
// string is the node or the condition that it computes.
include "dagfold/Features.td"
include "dagfold/Expansions.td"

def Sparse : Target;
def R0 : Register<"r0">;
def Real : RegisterClass<"Sparse", [f64], 64, (add R0)>;

defvar binary = [add, sub, mul, and, or, xor, sdiv, udiv, srem, urem, smin, smax, umin, umax,
                 shl, srl, sra, rotl, rotr];
defvar unary = [abs, ctpop, ctlz, cttz, bitreverse];
defvar integer_conditions = [SETEQ, SETNE, SETLT, SETLE, SETGT, SETGE, SETULT, SETULE, SETUGT, SETUGE];
defvar real_conditions = [SETOEQ, SETONE, SETOLT, SETOLE, SETOGT, SETOGE, SETUEQ, SETUNE, SETO, SETUO];

foreach name = !foreach(node, binary # unary # [select], !cast<string>(node)) #
               !foreach(condition, integer_conditions # real_conditions, !cast<string>(condition)) #
               ["fixed_shifts", "wide_constants"] in {
  def Feature_#name : SubtargetFeature<!tolower(name)>;
  def Has_#name : FeaturePredicate<(all_of !cast<SubtargetFeature>("Feature_" # name))>;
}

class Op<string name, RegisterClass result, dag inputs, dag value, string feature = name>
    : Instruction {
  let OutOperandList = (outs result:$d);
  let InOperandList = inputs;
  let AsmString = name;
  let Pattern = [(set result:$d, value)];
  let Predicates = !if(!empty(feature), [], [!cast<Predicate>("Has_" # feature)]);
}

multiclass Integers<ValueType type> {
  def _class : RegisterClass<"Sparse", [type], type.Size, (add R0)>;
  def _number : Operand<type>;
  def _byte : ImmLeaf<type, [{ return Imm >= -128 && Imm < 128; }]>;
  def _amount : ImmLeaf<type, "return Imm >= 0 && Imm < " # type.Size # ";">;
  defvar R = !cast<RegisterClass>(NAME # "_class");
  defvar Number = !cast<Operand>(NAME # "_number");
  defvar byte = !cast<ImmLeaf>(NAME # "_byte");
  defvar amount = !cast<ImmLeaf>(NAME # "_amount");

  def : Op<"imm", R, (ins Number:$n), (type byte:$n), "">;
  def : Op<"imm", R, (ins Number:$n), (type imm:$n), "wide_constants">;
  def : Op<"select", R, (ins R:$c, R:$a, R:$b), (select R:$c, R:$a, R:$b)>;
  foreach node = binary in
    def : Op<!cast<string>(node), R, (ins R:$a, R:$b), (node R:$a, R:$b)>;
  foreach node = [shl, srl, sra] in
    def : Op<!cast<string>(node), R, (ins R:$a, Number:$n), (node R:$a, amount:$n), "fixed_shifts">;
  foreach node = unary in
    def : Op<!cast<string>(node), R, (ins R:$a), (node R:$a)>;
  foreach condition = integer_conditions in {
    def : Op<!cast<string>(condition), R, (ins R:$a, R:$b), (setcc R:$a, R:$b, condition)>;
    def : Op<!cast<string>(condition), R, (ins R:$a, Number:$n), (setcc R:$a, byte:$n, condition)>;
  }
}

foreach type = [i8, i16, i32, i64] in
  defm Int#type.Size : Integers<type>;

foreach condition = integer_conditions # real_conditions in
  def : Op<!cast<string>(condition), Int64_class, (ins Real:$a, Real:$b),
           (setcc Real:$a, Real:$b, condition)>;
