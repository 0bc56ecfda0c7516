// RUN: --null-backend
defvar a = !match("", "");
defvar b = !match("", "(a|)");
defvar c = !match("", "a+?");
defvar d = !match("", "(a");
defvar e = !match("", "a)");
defvar f = !match("", "[a");
defvar g = !match("", "[b-a]");
defvar h = !match("", "[a-é]");
defvar i = !match("", "[[:<:]]");
defvar j = !match("", "[[.space.]]");
defvar k = !match("", "(a)\\1");
defvar l = !match("", "a{2,1}");
defvar m = !match("", "(a|$){2}");
class C;
defvar n = !instances<C>("a\\");
