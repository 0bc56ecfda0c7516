// RUN:
def Matches {
  list<bit> escaped_letter = [!match("x", "^\\w$"), !match("w", "^\\w$")];
  list<bit> counted = !foreach(t, ["a", "abab", "ababab", "abababab"], !match(t, "^(ab){2,3}$"));
  list<bit> brackets = !foreach(t, ["]", "-", "7", "b"], !match(t, "[][:digit:]-]"));
  list<bit> newline = [!match("a\nb", "a.b"), !match("a\nb", "^b")];
  list<bit> bytes = [!match("é", "^.$"), !match("é", "^..$"), !match("é", "[[:alpha:]]")];
}
