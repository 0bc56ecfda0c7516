// What each random description has besides its grammars.
def R0 : Register<"r0">;
def R1 : Register<"r1">;
def Ri32 : RegisterClass<"T", [i32], 32, (add R0)>;
def Ri64 : RegisterClass<"T", [i64], 64, (add R1)>;

class Op<RegisterClass output, dag inputs, int cost, bit may_load> : Instruction {
  let OutOperandList = (outs output:$d);
  let InOperandList = inputs;
  let Cost = cost;
  let mayLoad = may_load;
  let mayStore = false;
  let hasSideEffects = false;
}
