// RUN:
class Fruit { list<int> sizes = [1, 2]; }
defvar early = !cast<Fruit>("Fig");
def Fig : Fruit;

assert !not(!exists<Fruit>("Durian")), "no durian yet";
assert !eq(!size(early.sizes), 2), "the look-up was kept";
dump !if(!exists<Fruit>("Durian"), "durian", "no durian");
foreach name = !filter(n, ["Fig", "Kiwi"], !exists<Fruit>(n)) in def Ripe#name;
foreach size = early.sizes in def Size#size;
foreach i = 0...!exists<Fruit>("Kiwi") in def Range#i;
multiclass Grow {
  assert !not(!exists<Fruit>(NAME)), "not before";
  def "" : Fruit;
  assert !exists<Fruit>(NAME), "but after";
}
defm Plum : Grow;
def Basket { list<string> held = !filter(n, ["Kiwi", "Plum"], !exists<Fruit>(n)); }

// A def is shown however it is reached.
class Bowl<Fruit first> { Fruit top = first; dump top; }
def Blue : Bowl<Fig>;
foreach fruit = [Plum] in dump fruit;

foreach i = [1] in { def Lime : Fruit; dump !repr(!exists<Fruit>("Lime")); }

class Word { bits<4> f = 0; }
let f{1-0} = 1, f<3> = 1 in def Braced : Word;
