// RUN: --null-backend
// A block that fails hides only the uses of what it would have defined.
class Base { int v = 0; }
foreach i = no_list in { def Reg#i; def Fixed { int v = in_the_loop; } }
if no_condition then def Yes; else def No;
let v = no_value in def Valued : Base { int w = in_the_let; }
defset list<NoClass> Set = { def Member : Base; }
foreach i = [0] in { foreach j = !range(!div(1, i)) in def Deep#i#_#j; dump i; def Last { int v = !div(2, i); } }
multiclass Pair<int n> { def _lo { int v = n; } def hi_#NAME; }
defm Wide : Pair<"one">;
multiclass Guarded<int n> { if !div(3, n) then def _on; def _off { int v = !div(4, n); } }
defm Switch : Guarded<0>;

defvar quiet = [Reg7];
defvar quiet2 = [Yes];
defvar quiet3 = [Valued];
defvar quiet4 = [Member];
defvar quiet5 = [Deep0_3];
defvar quiet6 = [Wide_lo];
defvar quiet7 = [hi_Wide];
defvar quiet8 = [Switch_on];
defvar loud = MyReg7;
defvar loud2 = Wide_mid;
defvar loud3 = Switch_of;
def Loud4 : Reg7;
