"""Random grammars, and random graphs that are likely to match them."""

import itertools
from dataclasses import dataclass

from grammar import (FEATURES, MARKS, RANGES, TYPES, Apply, Build, Constant, Definition, Family,
                     Literal, Nonterminal, Operation, Register, Use, class_of, terms)

# Each is in about half of the descriptions, so that many have few of them.
TRAITS = ("nonterminals", "recursion", "loads", "builds", "features", "marks", "two types", "holes",
          "added", "part tests", "roots", "oddities")
MOST_NODES = 14  # so that a selection can remember each derivation


def shape(term):
    """Is the same for sources that commuting and regrouping can make alike."""
    return tuple(sorted(each.operation.name if isinstance(each, Apply)
                        else each.nonterminal.name if isinstance(each, Use)
                        else type(each).__name__ for each in terms(term)))


class Generator:
    def __init__(self, random, traits, is_cheapest):
        self.random, self.traits, self.is_cheapest = random, traits, is_cheapest
        self.types = TYPES if "two types" in traits else TYPES[:1]
        self.numbers = itertools.count()
        self.added = {}
        self.operations = []

    def chance(self, share, trait=None):
        return (trait is None or trait in self.traits) and self.random.random() < share

    def name(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def leaf(self, type, usable):
        uses = [each for each in usable if each.type == type]
        if uses and self.chance(0.6):
            return self.use(self.random.choice(uses))
        if self.chance(0.65):
            return Register(self.name("r"), type)
        if self.chance(0.3):
            return Literal(self.random.randrange(4), type)
        return Constant(self.name("c"), type, self.random.choice([None, *RANGES]))

    def use(self, nonterminal):
        if self.chance(0.25, "part tests") and nonterminal.slots[1] is None:
            return Use(nonterminal, self.name("u"), False, (1, self.random.choice(list(RANGES))))
        return Use(nonterminal, self.name("u"), self.chance(0.5))

    def apply(self, type, usable, depth, operation=None):
        operation = operation or self.random.choice(self.operations_of(type))
        inner = "i32" if operation.converts else type
        children = [self.apply(inner, usable, depth - 1) if depth > 1 and self.chance(0.45)
                    else self.leaf(inner, usable) for _ in range(operation.arity)]
        if operation.commutes:
            children.sort(key=lambda child: isinstance(child, (Constant, Literal)))
        has_mark = self.chance(0.15, "marks") and not operation.regroups
        return Apply(operation, type, children, self.random.randrange(MARKS) if has_mark else None)

    def operations_of(self, type):
        return [each for each in self.operations if type == "i64" or not each.converts]

    def add_oddity(self, source):
        """Repeats a name, or returns a register for the result to leave out. Which variants
        such a source has is too fine a point, so it has none."""
        registers = [each for each in terms(source) if isinstance(each, Register)]
        if (len(registers) < 2 or not self.chance(0.4, "oddities") or any(
                isinstance(each, Apply) and each.operation.commutes for each in terms(source))):
            return None
        one, other = self.random.sample(registers, 2)
        if one.type == other.type and self.chance(0.5):
            other.name = one.name
            return None
        return other.name

    def offered(self, source):
        """The source's operands, each with the slot that it fits. A whole use is its own."""
        found, left_out = {}, self.add_oddity(source)
        for term in terms(source):
            if isinstance(term, Register) and term.name != left_out:
                found[term.name] = (term.name, class_of(term.type))
            elif isinstance(term, Constant):
                found[term.name] = (term.name, f"{term.type}imm")
            elif isinstance(term, Use) and term.is_whole:
                found[term.name] = (term, term.nonterminal)
            elif isinstance(term, Use):
                found.update((part, (part, class_of(slot)))
                             for part, slot in zip(term.parts(), term.nonterminal.slots))
        return list(found.values())

    def build(self, type, offered, may_load=False):
        return Build(self.name("I"), type, [slot for _, slot in offered],
                     [operand for operand, _ in offered],
                     self.random.choice([0, 1, 1, 1, 2, 2, 3, 5]), may_load)

    def define(self, goal, source, operands, is_plain=False):
        features = [n for n in range(FEATURES) if not is_plain and self.chance(0.15, "features")]
        added = self.random.randint(-6, 6) if self.chance(0.3, "added") else 0
        if not self.is_cheapest:  # there a variant gives way to its twin, whatever their ranks
            added = self.added.setdefault(shape(source), added)
        cost = self.random.choice([0, 0, 0, 1, 1, 2]) if goal else 0
        return Definition(goal, source, operands, features, added, cost, next(self.numbers))

    def pattern(self, source, type, is_plain=False):
        offered = self.offered(source)
        if not is_plain and self.chance(0.15):
            cut = self.random.randint(0, len(offered))
            offered[:cut] = [(self.build(type, offered[:cut]), class_of(type))]
        return self.define(None, source, [self.build(type, offered, "loads" in self.traits)],
                           is_plain)

    def yields(self, goal, source):
        """Fits all the source's registers into the goal's operands, or returns None."""
        if isinstance(source, Use) and source.is_whole and source.nonterminal.slots == goal.slots:
            return [source]
        for term in terms(source):
            if isinstance(term, Use):
                term.is_whole = False
        offered = self.offered(source)
        numbers = [operand for operand, slot in offered if slot == "i32imm"]
        registers = [each for each in offered if not each[1].endswith("imm")]
        self.random.shuffle(registers)
        operands = [100 + next(self.numbers)]  # tells which rule it was
        for index, slot in enumerate(goal.slots[1:], 2):
            fitting = [each for each in registers if each[1] == class_of(slot)]
            if slot is None:
                operands.append(numbers[-1] if numbers else self.random.randrange(4))
            elif index == len(goal.slots) and "builds" in self.traits and (
                    registers != fitting[:1] or self.chance(0.2)):
                operands.append(self.build(slot, registers))
                registers = []
            elif fitting:
                registers.remove(fitting[0])
                operands.append(fitting[0][0])
            else:
                operands.append(None)
        return None if registers else operands

    def rule(self, goal, later, usable, is_operation):
        while True:
            source = (self.apply(goal.type, usable, self.random.choice([1, 1, 2]))
                      if is_operation or self.chance(0.6) else self.leaf(goal.type, later))
            operands = self.yields(goal, source)
            if operands:
                return self.define(goal, source, operands)

    def nonterminal(self):
        type = self.random.choice(self.types)
        slots = [None] * self.random.randint(1, 2) + [type] * self.random.randint(1, 3)
        return Nonterminal(self.name("n"), type, slots)

    def add_rules(self, nonterminals):
        for index, goal in enumerate(nonterminals):
            later = nonterminals[index + 1:]
            usable = nonterminals if "recursion" in self.traits else later
            goal.rules += [self.rule(goal, later, usable, count == 0)
                           for count in range(self.random.randint(1, 5))]
            if self.chance(0.7):
                source = Register(self.name("r"), goal.type)
                goal.rules.append(self.define(goal, source, self.yields(goal, source)))

    def plain_patterns(self):
        for type in self.types:
            for operation in self.operations_of(type):
                inner = "i32" if operation.converts else type
                children = [Register(self.name("r"), inner) for _ in range(operation.arity)]
                if not self.chance(0.2, "holes"):
                    yield self.pattern(Apply(operation, type, children), type, True)

    def constant_patterns(self):
        for type in self.types:
            if not self.chance(0.3, "holes"):
                yield self.pattern(Constant(self.name("c"), type), type, True)
            if self.chance(0.5):
                yield self.pattern(Constant(self.name("c"), type, "high"), type)
            if self.chance(0.5):
                yield self.pattern(Literal(0, type), type)

    def family(self, has_constants):
        name = self.name
        self.operations = [Operation(name("sum"), 2, True, self.chance(0.5)),
                           Operation(name("pair"), 2, self.chance(0.3))]
        self.operations += [Operation(name("one"), 1)] * self.chance(0.7)
        self.operations += [Operation(name("three"), 3)] * self.chance(0.15)
        self.operations += [Operation(name("get"), 1, loads=True)] * ("loads" in self.traits)
        self.operations += [Operation(name("widen"), 1, converts=True)] * (len(self.types) - 1)
        count = self.random.randint(1, 3) if "nonterminals" in self.traits else 0
        nonterminals = [self.nonterminal() for _ in range(count)]
        self.add_rules(nonterminals)
        definitions = [rule for each in nonterminals for rule in each.rules]
        definitions += self.plain_patterns()
        definitions += self.constant_patterns() if has_constants else []
        for _ in range(self.random.randint(3, 10)):
            type = self.random.choice(self.types)
            source = self.apply(type, nonterminals, self.random.choice([1, 1, 2, 2, 3]))
            definitions.append(self.pattern(source, type))
        definitions += [self.pattern(self.use(each), each.type)
                        for each in nonterminals if self.chance(0.5, "roots")]
        is_exact = not any(isinstance(term, Use) and term.test
                           for each in definitions for term in terms(each.source))
        return Family(self.operations, nonterminals, definitions, is_exact)


@dataclass(eq=False)
class Node:
    kind: str  # "value", "constant" or "operation"
    type: str
    operation: Operation = None
    operands: tuple = ()
    value: int = 0
    marks: int = 0
    is_pinned: bool = False  # the host will not fold it
    uses: int = 0
    id: int = 0


class GraphMaker:
    """Grows a graph from the sources of a family. A plain one has nothing that --explain lacks."""

    def __init__(self, random, family, is_shared, is_plain):
        self.random, self.family, self.is_shared, self.is_plain = (
            random, family, is_shared, is_plain)
        self.nodes = []

    def add(self, node):
        node.id = len(self.nodes)
        if not self.is_plain:
            node.marks = self.random.choice([3, 3, 0, 1, 2])
            node.is_pinned = self.random.random() < 0.05
        self.nodes.append(node)
        for operand in node.operands:
            operand.uses += 1
        return node

    def constant(self, type, value):
        same = [node for node in self.nodes
                if (node.kind, node.type, node.value) == ("constant", type, value)]
        return same[0] if same and self.is_plain else self.add(Node("constant", type, value=value))

    def any(self, type, depth):
        old = [node for node in self.nodes if node.type == type]
        if old and self.is_shared and self.random.random() < 0.2:
            return self.random.choice(old)
        sources = [each.source for each in self.family.definitions
                   if isinstance(each.source, Apply) and each.source.type == type]
        if sources and depth > 0 and len(self.nodes) < MOST_NODES // 2:
            return self.like(self.random.choice(sources), depth - 1)
        if self.random.random() < 0.4:
            return self.constant(type, self.random.randrange(5))
        return self.add(Node("value", type))

    def like(self, term, depth):
        if isinstance(term, Use):
            if depth < -1 or self.random.random() < 0.15:
                return self.any(term.nonterminal.type, depth)
            return self.like(self.random.choice(term.nonterminal.rules).source, depth - 1)
        if isinstance(term, Register) or self.random.random() < 0.08:
            return self.any(term.type, depth - self.random.randrange(2))
        if isinstance(term, Literal):
            return self.constant(term.type, term.value)
        if isinstance(term, Constant):
            return self.constant(term.type, self.random.randrange(5))
        operands = [self.like(child, depth) for child in term.children]
        if term.operation.commutes:
            self.random.shuffle(operands)
        return self.add(Node("operation", term.type, term.operation, tuple(operands)))


def random_graph(random, family, is_shared, is_plain=False):
    """Its nodes, operands first. The last is its root."""
    while True:
        maker = GraphMaker(random, family, is_shared, is_plain)
        root = maker.like(random.choice(family.definitions).source, random.randint(0, 3))
        if root.kind != "value" and len(maker.nodes) <= MOST_NODES:
            break
    for node in maker.nodes if is_shared and not is_plain else ():
        node.uses += random.random() < 0.08  # by a node outside the graph
    return maker.nodes
