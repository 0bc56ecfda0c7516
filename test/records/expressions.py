"""Random TableGen expressions of a wanted type that evaluate without error.

A type is its own TableGen spelling. A scope maps names to types.
"""

SCALARS = ["int", "bit", "string", "bits<4>"]
WORDS = ["", "a", "ab", "Bc", "x_y", "abab"]


def element_of(kind):
    return kind[5:-1] if kind.startswith("list<") else None


class Expressions:
    def __init__(self, random):
        self.random = random
        self.classes = {}  # name: (parameters, fields, ancestors), each parameter (name, type, opt)
        self.defs = {}  # name: the classes that it derives from
        self.count = 0

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def some_type(self):
        kind = self.random.choice(SCALARS * 2 + ["dag"] + list(self.classes)[-2:])
        while self.random.random() < 0.25:
            kind = f"list<{kind}>"
        return kind

    def arguments(self, parameters, scope, depth):
        texts, named = [], False
        for name, kind, optional in parameters:
            if optional and self.random.random() < 0.5:
                named = True
                continue
            named |= self.random.random() < 0.1
            texts.append(f"{name} = " * named + self.value(kind, scope, depth))
        return f"<{', '.join(texts)}>"

    def value(self, kind, scope, depth):
        names = [name for name, other in scope.items() if other == kind]
        if names and self.random.random() < (0.4 if depth else 0.8):
            return self.random.choice(names)
        if depth == 0:
            return self.literal(kind, scope, 0)
        forms = [self.literal, self.any_typed, self.particular, self.particular]
        return self.random.choice(forms)(kind, scope, depth - 1)

    def literal(self, kind, scope, depth):
        pick, value = self.random.choice, self.value
        if element := element_of(kind):
            items = [value(element, scope, depth) for _ in range(self.random.randrange(4))]
            return f"[ {', '.join(items)} ]<{element}>"
        if kind in self.classes:
            known = [name for name, classes in self.defs.items() if kind in classes]
            if known and self.random.random() < 0.5:
                return (
                    f"!cast<{kind}>({pick(['{}', chr(34) + '{}' + chr(34)]).format(pick(known))})"
                )
            return kind + self.arguments(self.classes[kind][0], scope, depth)
        if kind == "dag":
            parts = [value(pick(SCALARS[:3]), scope, depth) + pick(["", ":$n"]) for _ in "ab"]
            return pick(["(op)", "(op ?:$m, {}, {})", "(op:$o $m, (op {}), {})"]).format(*parts)
        if kind == "bits<4>":
            bits = ", ".join(value("bit", scope, depth) for _ in range(4))
            return pick([f"0b{self.random.randrange(16):04b}", f"{{{bits}}}"])
        if kind == "string":
            return pick(['"{}"', '"{}"', "[{{{}}}]"]).format(pick(WORDS))
        if kind == "bit":
            return f"!cast<bit>({pick(['0', '1', 'true'])})"
        return str(pick([0, 1, 2, 3, 7, -1, -5, 100, 1 << 40, (1 << 63) - 1]))

    def fill(self, template, kind, scope, depth):
        """Replaces each `type` between back quotes; T is the wanted type and E its element."""
        known = {"T": kind, "E": element_of(kind)}
        parts = template.split("`")
        parts[1::2] = [self.value(known.get(part, part), scope, depth) for part in parts[1::2]]
        return "".join(parts)

    def any_typed(self, kind, scope, depth):
        owners = [(c, f) for c, info in self.classes.items() for f in info[1] if info[1][f] == kind]
        if owners and self.random.random() < 0.5:
            owner, field = self.random.choice(owners)
            return f"!cast<{owner}>({self.value(owner, scope, depth)}).{field}"
        if kind in ("int", "string") and self.random.random() < 0.3:
            total, item = self.fresh("t"), self.fresh("v")
            step = self.value(kind, {**scope, total: kind, item: "int"}, depth)
            start = self.fill("`T`, `list<int>`", kind, scope, depth)
            return f"!foldl({start}, {total}, {item}, !cast<{kind}>({step}))"
        if (kind == "string" or element_of(kind)) and self.random.random() < 0.15:
            return self.accumulation(kind, scope, depth)
        templates = [
            "!if(`bit`, `T`, `T`)",
            "!if(`int`, `T`, `T`)",
            "!cond(`bit`: `T`, `bit`: `T`, true: `T`)",
            f"!head(!listconcat([ `T` ]<{kind}>, `list<{kind}>`))",
        ]
        return self.fill(self.random.choice(templates), kind, scope, depth)

    def accumulation(self, kind, scope, depth):
        total, item = self.fresh("t"), self.fresh("v")
        join = "!strconcat" if kind == "string" else "!listconcat"
        sized = f"!cast<string>(!size({total}))" if kind == "string" else "`T`"
        empty = f'!eq({total}, "")' if kind == "string" else f"!lt(!size({total}), 3)"
        steps = [f"{join}({total}, `T`)", f"{join}(`T`, {total})"]
        steps.append(f"{join}(`T`, {total}, {sized})")
        for test in "`bit`", f"!empty({total})", empty:
            arms = self.random.sample([*steps[:3], total, f"!cast<{kind}>(`T`)"], 2)
            steps.append(f"!if({test}, {arms[0]}, {arms[1]})")
        step = self.fill(self.random.choice(steps), kind, {**scope, item: "int"}, depth)
        start = self.fill(f"!cast<{kind}>(`T`), `list<int>`", kind, scope, depth)
        return f"!foldl({start}, {total}, {item}, {step})"

    def particular(self, kind, scope, depth):
        element = element_of(kind)
        if element and self.random.random() < 0.4:
            return self.loop(element, scope, depth)
        templates = TEMPLATES.get(kind, []) + (TEMPLATES["list"] if element else [])
        if kind == "int" and self.classes and self.random.random() < 0.2:
            tested, given = (self.random.choice(list(self.classes)) for _ in "ab")
            templates = [f"!isa<{tested}>(`{given}`)", f'!exists<{tested}>("op")']
        if not templates:
            return self.literal(kind, scope, depth)
        return self.fill(self.random.choice(templates), kind, scope, depth)

    def loop(self, element, scope, depth):
        name = self.fresh("v")
        if self.random.random() < 0.4:
            test = self.value("bit", {**scope, name: element}, depth)
            return f"!filter({name}, {self.value(f'list<{element}>', scope, depth)}, {test})"
        source = self.random.choice(SCALARS[:3])
        body = self.value(element, {**scope, name: source}, depth)
        return f"!foreach({name}, {self.value(f'list<{source}>', scope, depth)}, {body})"


TEMPLATES = {
    "int": [
        *(f"!{op}(`int`, `int`)" for op in "add sub mul and or xor".split()),
        *(f"!{op}(`int`, !and(`int`, 63))" for op in "shl sra srl".split()),
        "!add(`bit`, `bits<4>`, `int`)",
        "!and(0, `int`)",
        "!or(-1, `int`)",
        "!div(`int`, 3)",
        "!not(`int`)",
        "!logtwo(!add(1, !and(`int`, 255)))",
        "!size(`string`)",
        "!size(`dag`)",
        "!empty(`list<int>`)",
        "!find(`string`, `string`)",
        "!initialized(`string`)",
        "!cast<int>(!listconcat([4, 5], `list<int>`)[1])",
        '!getdagarg<int>(!con((op `int`:$k), `dag`), "k")',
    ],
    "bit": [
        *(f"!{op}(`{kind}`, `{kind}`)" for op in "eq ne lt le gt ge".split() for kind in SCALARS),
        '!match(`string`, "^a.*b$")',
        "!cast<bit>(!not(`bit`))",
    ],
    "bits<4>": [
        "!cast<bits<4>>(!and(`int`, 15))",
        "`bits<4>`{0...3}",
        "{`bits<4>`{3-2}, `bits<4>`{0}, `bit`}",
    ],
    "string": [
        "!strconcat(`string`, `string`, `string`)",
        '!strconcat(`string` # "_" # !cast<string>(`int`), "")',
        "!interleave(`list<string>`, `string`)",
        '!interleave(`list<int>`, ",")',
        "!tolower(`string`)",
        "!toupper(`string`)",
        '!subst("ab", `string`, `string`)',
        '!substr(!strconcat(`string`, "xyz"), 1, 3)',
        "!repr(`list<int>`)",
        "!repr(`dag`)",
        "!cast<string>(`bits<4>`)",
    ],
    "dag": [
        "!con(`dag`, `dag`)",
        '!dag(op, [`int`, `int`], ["p", ?])',
        "!dag(op, `list<string>`, ?)",
        "!setdagop(`dag`, op)",
        '!setdagopname(`dag`, "q")',
        "!setdagarg(!con((op 1), `dag`), 0, `string`)",
        '!setdagname(!con((op 1), `dag`), 0, "r")',
    ],
    "list": [
        "!listconcat(`T`, `T`)",
        "!listconcat(`T`, `T`, `T`)",
        "!listremove(`T`, `T`)",
        "!tail(!listconcat(!listsplat(`E`, 2), `T`))",
        "!listflatten([ `T`, `T` ])",
        "!listsplat(`E`, 3)[2...1, 0]",
    ],
    "list<int>": ["!range(!and(`int`, 3))", "!range(`list<string>`)", "!range(5, 0, -2)"],
}
