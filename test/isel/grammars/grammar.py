"""Tree grammars as plain data, and their text as a description."""

from dataclasses import dataclass, field

TYPES = ("i32", "i64")
FEATURES, MARKS = 2, 2
RANGES = {"tiny": (0, 1), "low": (0, 3), "high": (2, 9)}


@dataclass(eq=False)
class Operation:
    name: str
    arity: int
    commutes: bool = False
    regroups: bool = False
    loads: bool = False
    converts: bool = False  # from i32 to i64; the others keep their type


@dataclass(eq=False)
class Nonterminal:
    name: str
    type: str
    slots: list  # for each operand, its type, or None for an immediate
    rules: list = field(default_factory=list)


# The terms of a source.


@dataclass
class Register:
    name: str
    type: str


@dataclass
class Constant:
    name: str
    type: str
    range: str = None


@dataclass
class Literal:
    value: int
    type: str


@dataclass
class Apply:
    operation: Operation
    type: str
    children: list
    mark: int = None  # the bit that a predicate asks of the node


@dataclass
class Use:
    nonterminal: Nonterminal
    name: str
    is_whole: bool  # whether it is written with one name, or with one for each operand
    test: tuple = None  # the index of an operand, and the range that it must lie in

    def parts(self):
        return [f"{self.name}_{i}" for i in range(len(self.nonterminal.slots))]


# A result holds these, names, numbers, and None for zero_reg.


@dataclass(eq=False)
class Build:
    name: str
    type: str
    slots: list
    operands: list  # a Use stands for all its operands
    cost: int
    may_load: bool = False


@dataclass(eq=False)
class Definition:
    """A rule, or a pattern if it has no goal. The operands of a pattern are its one instruction."""
    goal: Nonterminal
    source: object
    operands: list
    features: list
    added: int
    cost: int
    order: int


@dataclass
class Family:
    """One grammar. A description holds several, each with its own operations."""
    operations: list
    nonterminals: list
    definitions: list
    is_exact: bool  # whether each best rule is the best for its user too


def terms(term):
    yield term
    for child in term.children if isinstance(term, Apply) else ():
        yield from terms(child)


def builds(operands):
    for operand in operands:
        if isinstance(operand, Build):
            yield from builds(operand.operands)
            yield operand


def class_of(slot):
    return f"R{slot}" if slot else "i32imm"


def names_in(operands):
    for operand in operands:
        if isinstance(operand, Build):
            yield from names_in(operand.operands)
        elif isinstance(operand, (str, Use)):
            yield getattr(operand, "name", operand)


def source_text(term, used):
    """Only what the result uses may have a name."""
    def named(test, name):
        if name not in used:
            return test or "srcvalue"
        return f"{test}:${name}" if test else f"${name}"

    if isinstance(term, Register):
        return f"({term.type} {named(class_of(term.type) * (term.name in used), term.name)})"
    if isinstance(term, Constant):
        test = f"{term.range}_{term.type}" if term.range else "imm"
        return f"({term.type} {named(test, term.name)})"
    if isinstance(term, Literal):
        return f"({term.type} {term.value})"
    if isinstance(term, Apply):
        name = term.operation.name + ("" if term.mark is None else f"_mark{term.mark}")
        children = ", ".join(source_text(child, used) for child in term.children)
        return f"({term.type} ({name} {children}))"
    if term.is_whole:
        return f"({term.nonterminal.type} {term.nonterminal.name}:${term.name})"
    parts = [named(f"{term.test[1]}_i32" if term.test and term.test[0] == i else "", part)
             for i, part in enumerate(term.parts())]
    return f"({term.nonterminal.name} {', '.join(parts)})"


def result_text(operand):
    if isinstance(operand, Build):
        return f"({' '.join([operand.name, results_text(operand.operands)]).strip()})"
    if isinstance(operand, Use):
        return f"{operand.nonterminal.name}:${operand.name}"
    if isinstance(operand, int):
        return f"(i32 {operand})"
    return f"${operand}" if operand else "zero_reg"


def results_text(operands):
    return ", ".join(map(result_text, operands))


def instruction_text(build):
    inputs = ", ".join(
        f"{slot.name}_operand:$a{i}" if isinstance(slot, Nonterminal) else f"{slot}:$a{i}"
        for i, slot in enumerate(build.slots))
    return (f"def {build.name} : Op<R{build.type}, (ins {inputs}), {build.cost}, "
            f"{int(build.may_load)}>;")


def definition_lines(definition):
    yield from map(instruction_text, builds(definition.operands))
    source = source_text(definition.source, set(names_in(definition.operands)))
    result = results_text(definition.operands)
    lets = f"let Predicates = [{', '.join(f'F{n}' for n in definition.features)}];"
    lets += f" let AddedComplexity = {definition.added};"
    if definition.goal:
        yield (f"def D{definition.order} : Rule<{definition.goal.name}, {source}, (ops {result})>"
               f" {{ {lets} let Cost = {definition.cost}; }}")
    else:
        yield f"def D{definition.order} : Pat<{source}, {result}> {{ {lets} }}"


def operation_lines(operation):
    same = ", ".join(f"SDTCisSameAs<0, {i + 1}>" for i in range(operation.arity))
    types = "SDTCisVT<0, i64>, SDTCisVT<1, i32>" if operation.converts else same
    properties = (["SDNPCommutative"] * operation.commutes
                  + ["SDNPAssociative"] * operation.regroups
                  + ["SDNPHasChain", "SDNPMayLoad", "SDNPMemOperand"] * operation.loads)
    yield (f'def {operation.name} : SDNode<"T::{operation.name}", '
           f"SDTypeProfile<1, {operation.arity}, [{types}]>, [{', '.join(properties)}]>;")
    operands = ", ".join(f"node:$a{i}" for i in range(operation.arity))
    for mark in range(MARKS):
        yield (f"def {operation.name}_mark{mark} : PatFrag<(ops {operands}), "
               f"({operation.name} {operands}), [{{ return has_mark(N, {mark}); }}]>;")


def description(families, is_llvm):
    lines = ['include "Llvm.inc"' if is_llvm else 'include "dagfold/Target.td"',
             'include "dagfold/Rules.td"', 'include "Machine.inc"']
    if not is_llvm:
        lines += ['def : SelectorPreamble<"bool has_mark(const void *node, unsigned mark);">;']
    lines += [f'def F{n} : Predicate<"((bool *)host)[{n}]">;' for n in range(FEATURES)]
    lines += [f"def {name}_{type} : ImmLeaf<{type}, [{{ return Imm >= {low} && Imm <= {high}; }}]>;"
              for name, (low, high) in RANGES.items() for type in TYPES]
    for family in families:
        for operation in family.operations:
            lines += operation_lines(operation)
        for each in family.nonterminals:
            parts = ", ".join(map(class_of, each.slots))
            lines += [f"def {each.name} : Nonterminal<{each.type}, {len(each.slots)}>;",
                      f"def {each.name}_operand : Operand<{each.type}> "
                      f"{{ let MIOperandInfo = (ops {parts}); }}"]
        for definition in family.definitions:
            lines += definition_lines(definition)
    return "\n".join(lines) + "\n"
