"""What docs/rules.md says of the choice of a cover, worked out by brute force."""

import itertools
import math
from dataclasses import dataclass
from functools import cache

from grammar import RANGES, Apply, Build, Constant, Literal, Register, Use, builds

UNCOVERED = 10 ** 9
MOST_FOLDED = 8


class Unsettled(Exception):
    """The documents leave the choice open, or it lies past a limit."""


def complexity(term):
    if isinstance(term, Apply):
        return 3 + (term.mark is not None) + sum(map(complexity, term.children))
    if isinstance(term, Constant):
        return 3 + bool(term.range)
    return 5 if isinstance(term, Literal) else 0


def nest_operands(term):
    for child in term.children:
        if isinstance(child, Apply) and child.operation is term.operation:
            yield from nest_operands(child)
        else:
            yield child


def variants(term):
    """Each way to write the source, the written one first."""
    if not isinstance(term, Apply):
        return [term]

    def node(*children):
        return Apply(term.operation, term.type, list(children), term.mark)

    found = [node(*children) for children in itertools.product(*map(variants, term.children))]
    nest = list(nest_operands(term))
    if term.operation.regroups and len(nest) == 3:
        for order in itertools.permutations(nest):
            for a, b, c in itertools.product(*map(variants, order)):
                found += [node(node(a, b), c), node(a, node(b, c))]
    elif term.operation.commutes:
        found += [node(*each.children[::-1]) for each in found]
    return found


@cache
def variants_of(definition):
    return variants(definition.source)


@dataclass(frozen=True)
class Cover:
    """A way to match a rule or a pattern. An operand is a number, None for zero_reg, a node, or a
    tuple of an instruction's name and its operands."""
    operands: tuple
    cost: int  # without that of its inputs
    complexity: int
    loads: frozenset
    folded: int  # the nodes at or above those
    definitions: frozenset


@dataclass
class Partial:
    names: dict
    cost: int = 0
    complexity: int = 0
    loads: frozenset = frozenset()
    folded: int = 0
    definitions: frozenset = frozenset()

    def join(self, other):
        if any(self.names.get(name, value) is not value for name, value in other.names.items()):
            return None
        return Partial({**self.names, **other.names}, self.cost + other.cost,
                       self.complexity + other.complexity, self.loads | other.loads,
                       self.folded + other.folded, self.definitions | other.definitions)


def inputs(operands):
    for operand in operands:
        if isinstance(operand, tuple):
            yield from inputs(operand[1:])
        elif operand is not None and not isinstance(operand, int):
            yield operand


def evaluate(operands, names):
    for operand in operands:
        if isinstance(operand, Build):
            yield (operand.name, *evaluate(operand.operands, names))
        elif isinstance(operand, Use):
            yield from (names[part] for part in operand.parts())
        else:
            yield names[operand] if isinstance(operand, str) else operand


def is_in(value, name):
    return isinstance(value, int) and (not name or RANGES[name][0] <= value <= RANGES[name][1])


class Search:
    """Finds every cover of a node, with any rule for each nonterminal."""

    def __init__(self, patterns, features, is_cheapest):
        self.patterns, self.features, self.is_cheapest = patterns, features, is_cheapest
        self.derivations, self.covers, self.label = map(
            cache, (self.derivations, self.covers, self.label))

    def match(self, term, node, root, may_load):
        """`may_load` says that each node above, up to the root, would die with the root."""
        if isinstance(term, Use):
            return self.match_use(term, node, root, may_load)
        if node.type != term.type:
            return []
        if isinstance(term, Register):
            return [Partial({term.name: node})]
        if isinstance(term, Apply):
            return self.match_apply(term, node, root, may_load)
        if node.kind != "constant":
            return []
        if isinstance(term, Literal):
            return [Partial({})] * (node.value == term.value)
        return [Partial({term.name: node.value})] * is_in(node.value, term.range)

    def match_apply(self, term, node, root, may_load):
        may_load = may_load and (node is root or node.uses == 1)
        if (node.operation is not term.operation or (node.is_pinned and node is not root)
                or (term.mark is not None and not node.marks >> term.mark & 1)
                or (node.operation.loads and not may_load)):
            return []
        found = [Partial({}, loads=frozenset([node] * node.operation.loads))]
        for child, operand in zip(term.children, node.operands):
            others = self.match(child, operand, root, may_load) if found else []
            found = [both for one in found for other in others if (both := one.join(other))]
        for each in found:
            each.folded += bool(each.loads)
        return found

    def match_use(self, use, node, root, may_load):
        found = self.derivations(use.nonterminal, node, root, may_load)
        if use.test:
            passes = {is_in(each.operands[use.test[0]], use.test[1]) for each in found}
            if len(passes) > 1:
                raise Unsettled
            if not all(passes):
                return self.match_without_loads(use, node, root, found)
        return [Partial(dict(zip(use.parts(), each.operands)), each.cost, each.complexity,
                        each.loads, each.folded, each.definitions) for each in found]

    def match_without_loads(self, use, node, root, refused):
        has_loads = {bool(each.loads) for each in refused}
        if len(has_loads) > 1:
            raise Unsettled
        return self.match_use(use, node, root, False) if all(has_loads) else []

    def candidates(self, definitions, node, root, may_load):
        """Each cover, with its definition and whether the source matched as it is written."""
        for definition in definitions:
            if not set(definition.features) <= self.features:
                continue
            cost = definition.cost + sum(each.cost for each in builds(definition.operands))
            own = complexity(definition.source) + definition.added
            for index, source in enumerate(variants_of(definition)):
                for found in self.match(source, node, root, may_load):
                    operands = tuple(evaluate(definition.operands, found.names))
                    if definition.goal and found.folded > MOST_FOLDED:
                        raise Unsettled
                    if root not in inputs(operands):
                        yield definition, index == 0, Cover(
                            operands, cost + found.cost, own + found.complexity, found.loads,
                            found.folded, found.definitions | {definition})

    def choose(self, candidates, node, root):
        return {cover for _, _, cover in candidates}

    def derivations(self, nonterminal, node, root, may_load):
        return self.choose(list(self.candidates(nonterminal.rules, node, root, may_load)),
                           node, root)

    def covers(self, node):
        patterns = self.patterns.get(node.operation, [])
        return self.choose(list(self.candidates(patterns, node, node, True)), node, node)

    def total(self, cover, node, root):
        """With each input that has one use, and lies under no value with several."""
        left = set(inputs(cover.operands))

        def under(node):
            if node is not root and (node.kind == "value" or node.uses > 1):
                return 0
            return self.label(node) if node in left else sum(map(under, node.operands))

        return cover.cost + under(node)

    def label(self, node):
        return min((self.total(cover, node, node) for cover in self.covers(node)),
                   default=UNCOVERED)


def places_in_listing(definition, is_written):
    """The earliest and the latest that it can have. A variant may give way to an equal one."""
    own = -complexity(definition.source) - definition.added
    earliest = (own, len(list(builds(definition.operands))), definition.order)
    return earliest, earliest if is_written else (own, math.inf)


class Documented(Search):
    """Keeps only those that the selector may choose, for each nonterminal and for the node."""

    def score(self, cover, node, root):
        return self.total(cover, node, root) if self.is_cheapest else 0, -cover.complexity

    def choose(self, candidates, node, root):
        scores = [self.score(cover, node, root) for _, _, cover in candidates]
        least = min(scores, default=None)
        if least and least[0] >= UNCOVERED:
            if any(definition.goal for definition, _, _ in candidates) and len(set(scores)) > 1:
                raise Unsettled
            return super().choose(candidates, node, root)
        best = [(*places_in_listing(definition, is_written), cover)
                for score, (definition, is_written, cover) in zip(scores, candidates)
                if score == least]
        deadline = min((latest for _, latest, _ in best), default=None)
        return {cover for earliest, _, cover in best if earliest <= deadline}
