// Folding.td, with nonterminals whose rules fold effects and build instructions.
include "Folding.td"
include "dagfold/Rules.td"

def HasModes : Feature<8>;
def HasOffsets : Feature<9>;

// A base and an offset.
def address : Nonterminal<i64, 2>;
def : Rule<address, (i64 Ini64:$p), (ops $p, 0)>;
let Predicates = [HasOffsets] in {
  def : Rule<address, (add Ini64:$p, imm:$n), (ops $p, $n)>;
  def : Rule<address, (add (address $p, $n), Ini64:$q), (ops (i64ADD $p, $q), $n)>;
  def : Rule<address, (i64 imm:$n), (ops (i64LI 0), $n)> { let Cost = 1; }
}

multiclass Modes<ValueType T, RegisterClass R = !cast<RegisterClass>("In" # T)> {
  // The sum of its first two parts, or if the third is set, what that sum points to.
  def _mode : Operand<T> { let MIOperandInfo = (ops unknown, i64imm, i64imm); }
  def _memory : Nonterminal<T, 3>;
  def _source : Nonterminal<T, 3>;
  defvar mode = !cast<Operand>(NAME # "_mode");
  defvar memory = !cast<Nonterminal>(NAME # "_memory");
  defvar source = !cast<Nonterminal>(NAME # "_source");
  def : Rule<memory, (T (load (address $p, $n))), (ops $p, $n, 1)>;
  def : Rule<memory, (T (atomic_load_nonext (address $p, $n))), (ops $p, $n, 1)>;
  def : Rule<source, (T R:$a), (ops $a, 0, 0)>;
  def : Rule<source, (T memory:$m), (ops memory:$m)>;
  def : Rule<source, (or source:$a, 0), (ops source:$a)>;

  defvar first = " i64 0 1 add " # T # " ?2 load ";
  defvar second = " i64 3 4 add " # T # " ?5 load ";
  let Predicates = [HasModes], AddedComplexity = 2, mayLoad = true, hasSideEffects = false in {
    def GET : Does<first, (outs R:$d), (ins mode:$a), [(set R:$d, memory:$a)]>;
    foreach op = [sub, mul, udiv] in
      def op # _MODES : Does<first # second # op, (outs R:$d), (ins mode:$a, mode:$b),
                             [(set R:$d, (op source:$a, source:$b))]>;
    def ANDXOR : Does<first # "3 xor 4 and", (outs R:$d), (ins mode:$a, R:$b, R:$c),
                      [(set R:$d, (and (xor source:$a, R:$b), R:$c))]>;
    def PUT : Does<first # "3 store", (outs), (ins mode:$a, Ini64:$p),
                   [(store (T source:$a), Ini64:$p)]>;
    let Defs = [FLAGS] in {
      def CMP : Does<first # "3 compare", (outs), (ins mode:$a, R:$b),
                     [(set FLAGS, (compare source:$a, R:$b))]>;
      def GCMP : Does<first # "3 compare", (outs), (ins mode:$a, R:$b),
                      [(glued_compare source:$a, R:$b)]>;
    }
    let Uses = [FLAGS] in
    def CMOV : Does<"3" # first # "4 choose", (outs R:$d), (ins mode:$b, R:$a, i32imm:$cc),
                    [(set R:$d, (choose R:$a, source:$b, imm:$cc, FLAGS))]>;
    let isTerminator = true, isBranch = true in
    def BNZ : Does<first # "branch", (outs), (ins mode:$a, label:$to),
                   [(brcond (T source:$a), bb:$to)]>;
  }

  // A dividend and a divisor, so the instruction may take over a trap.
  def _quotient : Nonterminal<T, 2>;
  defvar quotient = !cast<Nonterminal>(NAME # "_quotient");
  def : Rule<quotient, (sdiv R:$a, R:$b), (ops $a, $b)>;
  def : Rule<quotient, (T R:$a), (ops $a, (T (!cast<Instruction>(T # "LI") 1)))>;
  let hasSideEffects = false in
  def DIVOR : Does<T # " 0 1 sdiv 2 or", (outs R:$d), (ins R:$a, R:$b, R:$c)>;
  def : Pat<(or (quotient $a, $b), R:$c), (!cast<Instruction>(NAME # "DIVOR") $a, $b, $c)>,
        Needs<HasModes, 1>;

  // An inner instruction takes the nonterminal's effect.
  let Predicates = [HasModes, SplitsAccesses], AddedComplexity = 3 in
  def : Pat<(xor source:$a, R:$b),
            (!cast<Instruction>(T # "XOR") (T (!cast<Instruction>(NAME # "GET") source:$a)), $b)>;
}

foreach T = [i32, i64] in
  defm Ruled#T : Modes<T>;
