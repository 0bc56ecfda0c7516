// RUN: --null-backend
def Bit { bits<4> c; bits<1> Inst; let Inst{0} = !xor(c{0}, 1); }
def Own { bits<2> Inst; let Inst{1} = !xor(Inst{0}, 1); }
def Passed { bits<2> c; bits<2> d = c; bits<2> Inst = !add(d, 1); }
def Relayed { bits<2> c; bits<2> d = c; bits<1> Inst = !xor(d{1}, 1); }
def Whole { bits<4> c; int n = c; }
def Part { bits<2> c = {?, 1}; int n = !add(c, 1); }
def Plain { int c; int n = !add(c, 1); }
def Single { bit c; bits<2> n = {!not(c), 0}; }
def Cycle { int a; int b = !add(a, 1); let a = b; }
def BitCycle { bits<2> a; let a{0} = !not(a{1}); let a{1} = a{0}; }
