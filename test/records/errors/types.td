// RUN: --null-backend
class Reg<bits<2> n> { bits<2> number = n; }
class Other;
def o : Other; def Plus;
def A : Reg<7>;
def B : Reg<"x">;
def C : Reg<1, 2>;
def D : Reg<1> { let number{2} = 1; }
def E : Reg<1> { let number{0, 0} = 1; }
def F { list<int> l = [1, "two"]; }
def G { int n = !add(1,
                     "two"); }
def H { int n = !if(1, 2); }
def I { Reg r = !cast<Reg>("o"); }
def J { int n = [1, 2, 3][3]; }
def K { int a; int b = !add(a, 1); }
def L { int a; int b = a; let a = b; }
def M : Other, Other;
let missing = 1 in def N;
def O { int n = !cond(0: 1); }
def P { dag d = !con((o), (Plus)); }
def Q : Reg<1> { let append number = 1; }
defset list<Reg> Set = { def R : Other; }
foreach i = 0...1 in class S;
class TooWide<bit b> { bits<3> v = !cond(b: 100, true: 0b110); }
def NotCutShort : TooWide<1>;
