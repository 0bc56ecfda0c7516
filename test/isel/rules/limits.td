// RUN: --check -DMOST
// RUN: --check -DTOO_MANY
// RUN: --gen-isel -DLARGE
// RUN: --gen-isel -DUSERS
include "Machine.inc"

#ifdef MOST
defvar count = 1024;
#else
#ifdef TOO_MANY
defvar count = 1025;
#else
defvar count = 0;
#endif
#endif
foreach i = !range(count) in {
  def n#i : Nonterminal<i32, 1>;
  def : Rule<!cast<Nonterminal>("n" # i), (i32 GPR:$a), (ops $a)>;
  def : Pat<(sub !dag(i32, [!cast<Nonterminal>("n" # i)], ["a"]), i), (MOV $a)>;
}

#ifdef LARGE
def wide : Nonterminal<i32, 129>;
def : Rule<wide, (i32 GPR:$a), !con((ops $a), !dag(ops, !listsplat(0, 128), ?))>;
def deep : Nonterminal<i32, 1>;
def : Rule<deep, !foldl((i32 (load GPR:$p)), !range(8), below, i, (abs below)), (ops $p)>;
#endif

#ifdef USERS
def loaded : Nonterminal<i32, 2>;
def : Rule<loaded, (i32 (load GPR:$p)), (ops $p, 0)>;
def : Pat<(sub loaded:$a, loaded:$b), (ADD (LOAD loaded:$a), (LOAD loaded:$b))>;
def made : Nonterminal<i32, 1>;
def : Rule<made, (i32 imm:$n), (ops (LI $n))>;
def : Pat<(adde GPR:$a, made:$b), (ADD $a, made:$b)>;
#endif
