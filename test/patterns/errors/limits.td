// Past a limit, the refusal is quick and located.
// RUN: -I .. --print-patterns
include "Machine.inc"

defvar pair = (mul (sub Word:$a, 1), (sub Word:$a, 2));
def deep : Pat<!foldl(pair, !range(300), tree, n, (sub tree, 1)), (MOVE $a)>;
def wide : Pat<!foldl(pair, !range(40), tree, n, (sub tree, tree)), (MOVE $a)>;
def either : PatFrags<(ops node:$x), [(sub node:$x, 1), (sub node:$x, 2)]>;
def choosy : Pat<!foldl(pair, !range(20), tree, n, (either tree)), (MOVE $a)>;
