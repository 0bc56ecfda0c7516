// More than a thousand of everything that a selector describes, so that all its tables are packed.
include "dagfold/Target.td"

defvar types = [i8, i16, i32, i64, f32, f64];

foreach n = 0...1099 in {
  def part#n : SubRegIndex<16, n>;
  def L#n : Register<"l"#n>;
  def R#n : RegisterWithSubRegs<"r"#n, [!cast<Register>("L"#n)]> {
    let SubRegIndices = [!cast<SubRegIndex>("part"#n)];
  }
  def C#n : RegisterClass<"W", [i32], !mul(8, !add(n, 1)), (add !cast<Register>("R"#n))>;

  // The digits of n pick its operands' types.
  def node#n : SDNode<"W::"#n, SDTypeProfile<1, 4, !listconcat([SDTCisVT<0, i32>],
      !foreach(place, [[1, 1], [2, 6], [3, 36], [4, 216]],
               SDTCisVT<place[0], types[!sub(!div(n, place[1]),
                                             !mul(6, !div(n, !mul(6, place[1]))))]>))>>;

  defvar own = !cast<RegisterClass>("C"#n);
  def I#n : Instruction {
    let OutOperandList = (outs own:$d);
    let InOperandList = (ins own:$a, i32imm:$b);
    let Constraints = !if(!and(n, 1), "$a = $d", "@earlyclobber $d");
    let Size = !add(n, 1);
  }
  def : Pat<(add own:$a, (i32 !mul(n, 40503))), (!cast<Instruction>("I"#n) $a, n)>;
}
