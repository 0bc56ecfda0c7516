// RUN:
// A parameter comes into scope after its own default.
class Action;
def whip : Action;
defvar times = 3;
class Recipe<Action whip = whip, int times = times, int twice = !add(times, times)> {
  dag steps = (whip times, twice);
}
def Cake : Recipe;
def Pie { Recipe how = Recipe<times = 4>; }
multiclass Menu<int times = !add(times, 1)> { def _soup { int stirs = times; } }
defm Lunch : Menu;

// A parent multiclass takes its arguments as they are.
class Whisk : Action;
multiclass Mixer<Whisk tool, dag unread, bits<2> speed> {
  def _run { dag steps = (tool); bits<2> setting = speed; }
  if 0 then def _idle { dag steps = unread; }
}
multiclass Blender<bits<4> speed> : Mixer<whip, whip, speed>;
defm Home : Blender<6>;
