"""Compare dagfold with llvm-tblgen-22 on seeded random programs.

usage: programs.py DAGFOLD COUNT [FIRST_SEED]
"""

import random
import shutil
import subprocess
import sys

from expressions import Expressions

DEPTH = 3
SKIPPED = 77


class Program(Expressions):
    def __init__(self, seed):
        super().__init__(random.Random(seed))
        self.multiclasses = {}  # name: parameters
        self.globals = {}

    def parameters(self, scope):
        parameters, texts = [], []
        for _ in range(self.random.randrange(4)):
            name, kind, optional = self.fresh("p"), self.some_type(), self.random.random() < 0.3
            texts.append(f"{kind} {name}" + (f" = {self.value(kind, scope, 2)}" * optional))
            parameters.append((name, kind, optional))
            scope[name] = kind
        return parameters, f"<{', '.join(texts)}>" if texts else ""

    def parents(self, scope):
        """Gives the text, the fields and the ancestors."""
        texts, fields, ancestors = [], {}, set()
        for name in self.random.sample(list(self.classes), min(len(self.classes), 2)):
            parameters, own_fields, own_ancestors = self.classes[name]
            if name not in ancestors and self.random.random() < 0.7:
                texts.append(name + self.arguments(parameters, scope, 2))
                fields.update(own_fields)
                ancestors |= own_ancestors | {name}
        return " : " + ", ".join(texts) if texts else "", fields, ancestors

    def body(self, fields, scope):
        """A field sees only those declared before it, so that none depends on itself."""
        lines = []
        for name in self.random.sample(list(fields), min(len(fields), self.random.randrange(3))):
            earlier = {
                other: kind for other, kind in fields.items() if int(other[1:]) < int(name[1:])
            }
            part, kind = ("{2}", "bit") if fields[name] == "bits<4>" else ("", fields[name])
            lines.append(f"let {name}{part} = {self.value(kind, {**scope, **earlier}, DEPTH)};")
        for _ in range(self.random.randrange(4)):
            name, kind = self.fresh("f"), self.some_type()
            lines.append(f"{kind} {name} = {self.value(kind, {**scope, **fields}, DEPTH)};")
            fields[name] = kind
        return " {\n  " + "\n  ".join(lines) + "\n}" if lines else ";"

    def class_(self):
        name, scope = self.fresh("C"), dict(self.globals)
        parameters, heading = self.parameters(scope)
        parents, fields, ancestors = self.parents(scope)
        text = f"class {name}{heading}{parents}{self.body(fields, scope)}"
        self.classes[name] = parameters, fields, ancestors
        return text

    def multiclass(self):
        name, scope = self.fresh("M"), {**self.globals, "NAME": "string"}
        parameters, heading = self.parameters(scope)
        if self.multiclasses and self.random.random() < 0.3:
            heading += " : " + self.multiclass_reference(scope)
        text = f"multiclass {name}{heading} {self.block(scope, '', 2, False)}"
        self.multiclasses[name] = parameters
        return text

    def multiclass_reference(self, scope):
        name = self.random.choice(list(self.multiclasses))
        return name + self.arguments(self.multiclasses[name], scope, 2)

    def def_(self, scope, suffix, is_top):
        name = self.fresh("d") + suffix if self.random.random() < 0.7 else ""
        parents, fields, ancestors = self.parents(scope)
        text = f"def {name}{parents}{self.body(fields, scope)}"
        inherited = [field for parent in sorted(ancestors) for field in self.classes[parent][1]]
        if inherited and self.random.random() < 0.2:
            text = f"let {inherited[0]} = {self.value(fields[inherited[0]], {}, 1)} in {text}"
        if name and is_top:
            self.defs[name] = ancestors
        return text

    def block(self, scope, suffix, depth, is_top):
        scope = dict(scope)
        count = self.random.randrange(1, 4)
        return (
            "{\n"
            + "\n".join(self.statement(scope, suffix, depth, is_top) for _ in range(count))
            + "\n}"
        )

    def statement(self, scope, suffix, depth, is_top):
        """`suffix` pastes the enclosing loops' variables, to keep names apart."""
        form = self.random.choice(
            ["def", "def", "defm", "defvar"] + ["foreach", "if"] * (depth > 0)
        )
        if form == "defm" and self.multiclasses:
            name = self.fresh("m") + suffix + ' # "_"'
            extra = ", Extra" * (self.random.random() < 0.2 and "NAME" not in scope)
            return f"defm {name} : {self.multiclass_reference(scope)}{extra};"
        if form == "defvar":
            name, kind = self.fresh("g"), self.some_type()
            text = f"defvar {name} = {self.value(kind, scope, 2)};"
            scope[name] = kind
            return text
        if form == "foreach":
            name = self.fresh("i")
            items = self.random.choice(["0...1", "{2, 4-5}", "!range(!and(`int`, 3))"])
            body = self.block({**scope, name: "int"}, f'{suffix} # "_" # {name}', depth - 1, False)
            return f"foreach {name} = {self.fill(items, 'int', scope, 1)} in {body}"
        if form == "if":
            arms = [self.block(scope, suffix, depth - 1, False) for _ in "ab"]
            return f"if {self.value('bit', scope, 2)} then " + " else ".join(arms)
        return self.def_(scope, suffix, is_top)

    def text(self):
        def statement():
            return self.statement(self.globals, "", 2, True)

        forms = [self.class_, self.class_, self.multiclass, statement, statement, statement]
        statements = [self.random.choice(forms)() for _ in range(10)]
        return "\n".join(["def op;", "class Extra { int extra = 1; }", *statements, ""])


def run(program, text):
    command = [program, "--no-warn-on-unused-template-args"]
    done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=60)
    return done.returncode, done.stdout


def main(dagfold, count, first="0"):
    reference = shutil.which("llvm-tblgen-22")
    if not reference:
        print("skipped: llvm-tblgen-22 is not installed")
        return SKIPPED
    agreed = differed = refused = 0
    for seed in range(int(first), int(first) + int(count)):
        text = Program(seed).text()
        expected, actual = run(reference, text), run(dagfold, text)
        if expected[0] != 0 and actual[0] in (0, 1):
            refused += 1
        elif expected == actual:
            agreed += 1
        else:
            differed += 1
            print(f"seed {seed} differs; `programs.py --show {seed}` prints it")
    print(f"{agreed} passed, {differed} failed, {refused} skipped")
    # The reference refuses a few programs, but a test on the rest alone must stay a real one.
    return 1 if differed or refused > agreed else 0


if __name__ == "__main__":
    if sys.argv[1] == "--show":
        print(Program(int(sys.argv[2])).text())
    else:
        sys.exit(main(*sys.argv[1:]))
