// A machine that only adds. The instructions are in a file of their own, to show that a build
// follows includes.
include "dagfold/Target.td"

def Calc : Target;

foreach n = 0...3 in
  def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Calc", [i32], 32, (sequence "R%u", 0, 3)>;

def ret : SDNode<"Calc::RETURN", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPHasChain]>;

include "CalcInstructions.td"
