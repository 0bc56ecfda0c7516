// Syntax errors say what was expected, and reading starts again at the next statement.
// RUN: --null-backend
def A { int n = 1 }
def B { list<int> l = [1 2]; }
def C { int n = ; }
def D : E<1;
class { }
def F { n = 1; }
let x = 1 in {
  def G { int 5; }
  def H;
}
def I {};
foreach i in 0...1 def J;
multiclass K {}
def L { dag d = (op, 1); }
def M { int n = 1; // and no closing brace
