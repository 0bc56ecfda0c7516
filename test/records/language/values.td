// Literals, conversions, bit ranges, slices and pastes.
// RUN:
def op;
def Literals {
  int decimal = -12;
  int hex = 0xffffffffffffffff;
  int large = 0x123456789;
  bits<3> binary = 0b011;
  string joined = "a\t" "b\"\\";
  code block = [{ keeps } and "quotes" }];
  list<list<int>> nested = [[1], [], [2, 3,]];
  dag graph = (op:$root 1:$a, ?:$b, $c, (op "s"));
  bit yes = true;
}
def Conversions {
  bits<4> negative = -3;
  bits<66> wide = -1;
  int number = {1, 0, 1};
  bit one = 0b1;
  list<bit> flags = [0, 1];
}
def Parts {
  bits<8> byte = 0xa5;
  bits<4> high = byte{7-4};
  bits<4> mirrored = byte{0...3};
  bits<3> mixed = {byte{0}, 0b10};
  bits<4> ofInt = 0x5c{5...2};
  list<int> all = [10, 11, 12, 13];
  int item = all[2];
  list<int> single = all[2,];
  list<int> slice = all[3...1, 0, [1, 1]];
}
foreach i = 1...2 in
  def 8i#i#_ {
    string text = "n" # i # plain # op;
    string trailing = "x" # ;
    list<int> lists = [i] # [0];
  }
