// Fields of other defs and of instances, a defset, arms that are not taken, and later defs.
// RUN: --why=User.Bits --why=User.Count --why=User.Pick --why=User.Sum --why=anonymous_0.ret
// RUN: --why=User.Sees --why=User.Lost --why=User.Text
class Type<int width> { int Bits = width; }
class Double<int n> { int ret = !mul(n, 2); }
defset list<Type> Types = {
  def i8 : Type<8>;
  def i16 : Type<0> { let Bits = 16; }
}
defvar low = 1;
defvar high = 2;
class Uses<Type type, bit flag> {
  int Bits = Double<type.Bits>.ret;
  int Count = !size(Types);
  int Pick = !cond(!not(flag): low, true: !if(flag, high, low));
  int Sum = !foldl(low, Types, sum, t, !add(sum, t.Bits));
  bit Sees = !exists<Type>("later");
  int Lost = !div(type.Bits, Count);
  string Text = "a\tb";
}
def User : Uses<i16, true> { let Count = 0; let Lost = 3; }
def later : Type<1>;
