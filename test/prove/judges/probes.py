"""The nodes and types that nodes.py tries, each with its model."""

import re
from collections import namedtuple
from functools import partial

import model
from model import Partly, ones


class Type(str):
    def __init__(self, name):
        count, self.lane = re.fullmatch(r"(?:v(\d+))?(\w+)", name).groups()
        self.is_vector, self.count = bool(count), int(count or 1)
        self.is_float = "f" in self.lane
        self.width = int(self.lane.lstrip("ibf"))

    def of(self, lane):
        """As many lanes of another type."""
        return Type(f"v{self.count}{lane}" if self.is_vector else lane)


# `text` is a source with the operands $a, $b and so on; `function` maps their lanes to its lanes.
# With `in_result`, it is a result instead, and {} in `needs` stands for a name of its own.
Probe = namedtuple("Probe", "text result operands function in_result needs")

SCALARS = [Type(name) for name in ("i8", "i16", "i32", "i64")]
VECTORS = [Type(name) for name in ("v2i8", "v4i16", "v2i32", "v2i64")]
FLOATS = [Type(name) for name in ("f16", "bf16", "f32", "f64", "v2f32")]


def probe(text, result, operands, function, in_result=False, needs=""):
    return Probe(text, Type(result), [Type(each) for each in operands], function, in_result, needs)


def lanewise(text, result, operands, function, **rest):
    return probe(text, result, operands, lambda *values: list(map(function, *values)), **rest)


def node(opcode, count):
    return f"({opcode}_{count} {', '.join('$' + name for name in 'abcd'[:count])})"


def arithmetic():
    for kind in SCALARS + VECTORS:
        for opcode in [*model.UNSIGNED, *model.SIGNED]:
            count = model.arity(opcode)
            if opcode != "BSWAP" or kind.width > 8:
                yield lanewise(node(opcode, count), kind, [kind] * count,
                               partial(model.integer, opcode, kind.width))
        for opcode, halves in model.TWO_RESULTS.items():
            for half, outputs in zip(halves, ("$x, C{0}:$y", "$y, C{0}:$x")):
                yield lanewise("({} $a, $b)", kind, [kind] * 2,
                               partial(model.integer, half, kind.width), in_result=True,
                               needs=f"def {{}} : Op<(outs C{kind}:$x, C{kind}:$y), "
                               f"(ins C{kind}:$a, C{kind}:$b), [(set C{kind}:{outputs.format(kind)}"
                               f", ({opcode} C{kind}:$a, C{kind}:$b))]>; ")
    for kind, amount in ("i8", "i32"), ("i32", "i8"), ("i64", "i8"), ("i16", "i64"):
        for opcode in "SHL", "SRL", "SRA", "ROTL", "ROTR":
            yield lanewise(node(opcode, 2), kind, [kind, amount],
                           partial(model.integer, opcode, Type(kind).width))


def widths():
    for narrow, wide in (("i1", "i8"), ("i8", "i16"), ("i8", "i64"), ("i16", "i32"),
                         ("i32", "i64"), ("v2i8", "v2i32")):
        narrow, wide = Type(narrow), Type(wide)
        for opcode, function in model.RESIZE.items():
            old, new = (narrow, wide) if "EXTEND" in opcode else (wide, narrow)
            yield lanewise(node(opcode, 1), new, [old], partial(function, old.width, new.width))
        extend = partial(model.sign_extend_in_register, wide.width, narrow.width)
        yield lanewise(f"(sext_inreg $a, {narrow})", wide, [wide], extend)
    for kind in "i32", "v2i32":
        yield lanewise("(AssertSext_2 $a, i8)", kind, [kind],
                       lambda a: a if -128 <= model.signed(32, a) < 128 else None)
        yield lanewise("(AssertZext_2 $a, i8)", kind, [kind], lambda a: a if a < 256 else None)
    for old, new in ("v4i16", "v2i32"), ("v8i8", "v2i32"), ("v4i8", "v2i64"):
        for opcode in "SIGN_EXTEND", "ZERO_EXTEND", "ANY_EXTEND":
            extend = partial(model.RESIZE[opcode], Type(old).width, Type(new).width)
            yield probe(node(opcode + "_VECTOR_INREG", 1), new, [old],
                        lambda a, extend=extend: [extend(lane) for lane in a[:2]])
    for old, new in (("i16", "v2i8"), ("v4i16", "i64"), ("v4i16", "v2i32"), ("v2i32", "v8i8"),
                     ("f32", "i32"), ("i64", "f64")):
        yield probe("(bitconvert $a)", new, [old], lambda a, old=Type(old), new=Type(new):
                    model.split(new.width, new.count, model.join(old.width, a)))


def comparisons():
    for kind in SCALARS + VECTORS + FLOATS:
        result = kind.of(f"i{kind.width}")
        true = ones(kind.width) if kind.is_vector else 1
        for code in model.FLOAT_CODES if kind.is_float else model.INTEGER_CODES:
            holds = (partial(model.compare_floats, code, kind.lane) if kind.is_float
                     else partial(model.compare, code, kind.width))
            yield lanewise(f"(setcc $a, $b, SET{code})", result, [kind] * 2,
                           lambda a, b, holds=holds, true=true:
                           {True: true, False: 0, None: Either((0, true))}[holds(a, b)])
            if kind in ("i8", "i64", "f32"):
                yield lanewise(f"(SELECT_CC $a, $b, $c, $d, SET{code})", result,
                               [kind, kind, result, result], lambda a, b, c, d, holds=holds:
                               {True: c, False: d, None: Either((c, d))}[holds(a, b)])
    for kind in SCALARS + VECTORS + FLOATS:
        yield probe("(select $a, $b, $c)", kind, ["i8", kind, kind],
                    lambda a, b, c: b if a[0] else c)
    for kind in VECTORS:
        yield lanewise("(vselect $a, $b, $c)", kind, [kind] * 3,
                       lambda a, b, c, true=ones(kind.width): {true: b, 0: c}.get(a))
        yield lanewise("(vselect $a, $b, $c)", kind, [kind.of("i1"), kind, kind],
                       lambda a, b, c: b if a else c)


class Either(tuple):
    """A lane that holds one of these values."""


def undefined():
    shift = partial(model.integer, "SHL", 8)
    for kind in "i8", "v2i8":
        shifted = f"({kind} (SHL_2 $a, $b))"
        yield lanewise(f"(or {shifted}, $c)", kind, [kind] * 3,
                       lambda a, b, c: model.integer("OR", 8, shift(a, b), c))
        yield lanewise(f"(and ({kind} (FREEZE_1 {shifted})), $c)", kind, [kind] * 3,
                       lambda a, b, c: Partly(0, ~c & 255) if b > 7 else shift(a, b) & c)
        yield lanewise("(and undef, $a)", kind, [kind], lambda a: Partly(0, ~a & 255))
    yield lanewise("(select $c, (SHL_2 $a, $b), $a)", "i8", ["i8"] * 3,
                   lambda a, b, c: shift(a, b) if c else a)
    yield lanewise("(select $c, (UDIV_2 $a, $b), $a)", "i8", ["i8"] * 3,
                   lambda a, b, c: [a, model.integer("UDIV", 8, a, b)][c != 0])
    yield lanewise("(select $a, $b, (POISON_0))", "i8", ["i8"] * 2, lambda a, b: b if a else None)


def vectors():
    for kind, scalar in ("v2i8", "i8"), ("v4i16", "i16"), ("v4i16", "i32"), ("v2f32", "f32"):
        kind = Type(kind)
        count, mask = kind.count, ones(kind.width)
        yield probe("(splat_vector $a)", kind, [scalar],
                    lambda a, count=count, mask=mask: [a[0] & mask] * count)
        yield probe("(scalar_to_vector $a)", kind, [scalar],
                    lambda a, count=count, mask=mask: [a[0] & mask] + [None] * (count - 1))
        yield probe(node("BUILD_VECTOR", count), kind, [scalar] * count,
                    lambda *lanes, mask=mask: [lane & mask for lane, in lanes])
        yield probe(node("EXTRACT_VECTOR_ELT", 2), scalar, [kind, "i8"], lambda a, b, mask=mask:
                    [lane if lane is None else Partly(lane, mask)
                     for lane in model.extract(a, b[0], 1)])
        yield probe(node("INSERT_VECTOR_ELT", 3), kind, [kind, scalar, "i8"],
                    lambda a, b, c, mask=mask: model.insert(a, [b[0] & mask], c[0]))
    yield probe(node("CONCAT_VECTORS", 2), "v4i8", ["v2i8"] * 2, lambda a, b: a + b)
    yield probe(node("CONCAT_VECTORS", 4), "v8i8", ["v2i8"] * 4, lambda *parts: sum(parts, []))
    for index in 0, 2, 6:
        yield probe(f"(EXTRACT_SUBVECTOR_2 $a, (i64 {index}))", "v2i8", ["v8i8"],
                    partial(model.extract, index=index, count=2))
        yield probe(f"(INSERT_SUBVECTOR_3 $a, $b, (i64 {index}))", "v8i8", ["v8i8", "v2i8"],
                    partial(model.insert, index=index))


def floats():
    for kind in FLOATS:
        sign = partial(model.with_sign, kind.width)
        yield lanewise("(fabs $a)", kind, [kind], partial(sign, sign=0))
        yield lanewise("(fneg $a)", kind, [kind], lambda a, top=1 << kind.width - 1: a ^ top)
        for other in sorted({kind, kind.of("f32")}):
            yield lanewise("(fcopysign $a, $b)", kind, [kind, other],
                           lambda a, b, sign=sign, top=other.width - 1: sign(a, b >> top))
        for opcode in ("FADD", "FSUB", "FMUL", "FDIV") if kind.width > 16 else ():
            yield lanewise(node(opcode, 2), kind, [kind] * 2,
                           partial(model.float_arithmetic, opcode, kind.lane))


def loads():
    """The second operand is what memory holds."""
    kinds = {"sext": "SIGN_EXTEND", "zext": "ZERO_EXTEND", "ext": "ANY_EXTEND"}
    for held, result in ("i1", "i16"), ("i8", "i16"), ("i16", "i64"), ("i32", "i64"):
        held, result = Type(held), Type(result)
        memory = "i8" if held == "i1" else held
        for kind, opcode in kinds.items():
            extend = partial(model.RESIZE[opcode], held.width, result.width)
            yield lanewise(f"({kind}load{held} $a)", result, ["i64", memory],
                           lambda a, b, extend=extend, most=ones(held.width):
                           extend(b) if b <= most else None,
                           needs=f"def {{}} : Op<(outs C{result}:$o), (ins C{result}:$r, Ci64:$a)> "
                           f"{{{{ let mayLoad = true; dag Meaning = (or $r, (and 0, "
                           f"({result} (zextload{memory} $a)))); }}}} ")


def moves():
    move = partial(lanewise, in_result=True)
    yield move("(COPY $a)", "i16", ["i16"], lambda a: a)
    yield move("(COPY_TO_REGCLASS $a, Cf32)", "f32", ["i32"], lambda a: a)
    for index, at in ("low", 0), ("high", 8):
        yield move(f"(EXTRACT_SUBREG $a, {index})", "i8", ["i16"], lambda a, at=at: a >> at & 255)
        yield move(f"(INSERT_SUBREG $a, $b, {index})", "i16", ["i16", "i8"],
                   lambda a, b, at=at: a & ~(255 << at) | b << at)
        yield move(f"(SUBREG_TO_REG (i16 0), $a, {index})", "i16", ["i8"], lambda a, at=at: a << at)
    yield move("(REG_SEQUENCE Ci16, $a, high, $b, low)", "i16", ["i8"] * 2, lambda a, b: a << 8 | b)
    yield move("(INSERT_SUBREG (i16 (INSERT_SUBREG (i16 (IMPLICIT_DEF)), $a, low)), $b, high)",
               "i16", ["i8"] * 2, lambda a, b: b << 8 | a)


GROUPS = arithmetic, widths, comparisons, undefined, vectors, floats, loads, moves
PROBES = [each for group in GROUPS for each in group()]
