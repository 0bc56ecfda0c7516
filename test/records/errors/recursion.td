// RUN: --null-backend
class Endless<int n> { int v = Endless<!add(n, 1)>.v; }
def A { int v = Endless<0>.v; }
class Guarded<int n> { bit stop = !lt(n, 0); int v = !if(stop, 0, Guarded<!add(n, 1)>.v); }
def B : Guarded<0>;
