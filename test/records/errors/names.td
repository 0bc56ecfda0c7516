// Independent mistakes are all reported, with what was probably meant.
// RUN: --null-backend
class Register<int width> { int Width = width; }
multiclass Pair { def _lo : Register<8>; }
def Accumulator : Register<32>;
def A : Regsiter<8>;
def B { Register r = Acumulator; }
def C : Register<8> { let width = 1; }
def D { int n = Accumulator.Widht; }
def E { int n = !strconact("a", "b"); }
def F : Register<widht = 8>;
def G { Register r = !cast<Register>("Accumulater"); }
defm H : Register<8>;
def I : Pair;
def J { Register r = Register; }
def Accumulator;
