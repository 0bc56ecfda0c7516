class Ratio<int a, int b> { int value = !div(a, b); }
