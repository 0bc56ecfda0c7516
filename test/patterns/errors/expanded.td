// One mistake is reported once, however often its text is expanded or used.
// RUN: -I .. --print-patterns
include "Machine.inc"

multiclass Reversed<Operator operator> {
  def : Pat<(operator Word:$a, Real:$b), (ADD $b, $a)>;
}
defm : Reversed<add>;
defm : Reversed<sub>;
foreach operator = [mul, xor] in
  defm : Reversed<operator>;

class Simple<Operator operator, RegisterClass class_>
    : Pat<(operator class_:$a, class_:$b), (ADD $a, $b)>;
def : Simple<fadd, Word>;

def lacking : PatFrag<(ops node:$a, node:$b), (sub 0, node:$a)>;
def : Pat<(lacking Word:$a, Word:$b), (ADD $a, $b)>;
def : Pat<(lacking Long:$a, Long:$b), (ADDL $a, $b)>;
def endless : PatFrag<(ops node:$a), (sub (endless node:$a), 1)>;
def : Pat<(endless Word:$a), (MOVE $a)>;

class Reversing<Operator operator> : Pat<(operator Word:$a, Word:$b), (ADD $b, $c)>;
def : Reversing<sub>;
def : Reversing<mul>;
