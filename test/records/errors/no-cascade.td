// Each of the five mistakes gives one error, whatever depends on it.
// RUN: --null-backend
class Broken { int n = "text"; }
def FromBroken : Broken;
def User { int n = FromBroken.n; Broken b = !cast<Broken>("FromBroken"); }

defvar size = !div(1, 0);
def Sized { int n = size; }

class Unit<int n> { int value = n; }
multiclass Units<int n> { def _a : Unit<n>; }
defm Lost : Units<"text">;
def Finder { Unit u = Lost_a; }

multiclass Faulty<int n> { def _a : Unit<!shl(1, n)>; }
foreach n = 64...70 in defm F # n : Faulty<n>;

def Independent : Unit;
