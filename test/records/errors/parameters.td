// RUN: --null-backend
class Own<int n = n>;
class Later<int a = b, int b = 1>;

multiclass Wide<bits<6> tag> { def _slot { bits<6> key = tag; } }
multiclass Narrow<bits<2> tag> : Wide<tag>;
multiclass Worded : Wide<"six">;

// The argument is let through, and fails where it is used.
multiclass Counted<int n> { def _count { int count = n; } }
multiclass Named : Counted<"one">;
