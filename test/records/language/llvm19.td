// RUN:
// RUN: --llvm19
def op;
class Flag<int n> { int v = n; }
class Gate<int a, int b> { int v = !and(a, Flag<b>.v); dag d = (op:$self 1:$one); }
def Shut : Gate<0, 1>;
def : Flag<2>;
