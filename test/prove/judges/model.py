"""What the nodes compute, after LLVM's ISDOpcodes.h. It shares nothing with the prover.

A lane is an unsigned number, None for poison, or Partly if some of its bits are undefined.
"""

import math
import operator
import struct
from collections import namedtuple

Partly = namedtuple("Partly", "bits known")


class Undefined(Exception):
    """Not just a lane is undefined, but all of the pattern."""


def ones(width):
    return (1 << width) - 1


def signed(width, a):
    return a - (1 << width) if a >> width - 1 else a


def clamp(low, high, a):
    return max(low, min(high, a))


def clamp_signed(width, a):
    return clamp(-1 << width - 1, ones(width - 1), a)


def digits(width, a):
    return f"{a:0{width}b}"


def divide(a, b):
    if b == 0:
        raise Undefined
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient, a - quotient * b


def divide_signed(width, a, b):
    if a == -1 << width - 1 and b == -1:
        raise Undefined
    return divide(a, b)


def fshl(width, a, b, n):
    n %= width
    return int((digits(width, a) + digits(width, b))[n:n + width], 2)


def fshr(width, a, b, n):
    n %= width
    return int((digits(width, a) + digits(width, b))[width - n:2 * width - n], 2)


# These get the width and their operands without a sign, and may give more bits than fit.
UNSIGNED = {
    "ADD": lambda w, a, b: a + b,
    "PTRADD": lambda w, a, b: a + b,
    "SUB": lambda w, a, b: a - b,
    "MUL": lambda w, a, b: a * b,
    "MULHU": lambda w, a, b: a * b >> w,
    "UMIN": lambda w, a, b: min(a, b),
    "UMAX": lambda w, a, b: max(a, b),
    "ABDU": lambda w, a, b: abs(a - b),
    "AVGFLOORU": lambda w, a, b: (a + b) // 2,
    "AVGCEILU": lambda w, a, b: (a + b + 1) // 2,
    "UADDSAT": lambda w, a, b: min(a + b, ones(w)),
    "USUBSAT": lambda w, a, b: max(a - b, 0),
    "UDIV": lambda w, a, b: divide(a, b)[0],
    "UREM": lambda w, a, b: divide(a, b)[1],
    "AND": lambda w, a, b: a & b,
    "OR": lambda w, a, b: a | b,
    "XOR": lambda w, a, b: a ^ b,
    "CTPOP": lambda w, a: a.bit_count(),
    "CTLZ": lambda w, a: (digits(w, a) + "1").index("1"),
    "CTTZ": lambda w, a: (digits(w, a)[::-1] + "1").index("1"),
    "CTLZ_ZERO_UNDEF": lambda w, a: digits(w, a).index("1") if a else None,
    "CTTZ_ZERO_UNDEF": lambda w, a: digits(w, a)[::-1].index("1") if a else None,
    "BSWAP": lambda w, a: int.from_bytes(a.to_bytes(w // 8, "little"), "big"),
    "BITREVERSE": lambda w, a: int(digits(w, a)[::-1], 2),
    "SHL": lambda w, a, n: a << n if n < w else None,
    "SRL": lambda w, a, n: a >> n if n < w else None,
    "SRA": lambda w, a, n: signed(w, a) >> n if n < w else None,
    "ROTL": lambda w, a, n: fshl(w, a, a, n),
    "ROTR": lambda w, a, n: fshr(w, a, a, n),
    "FSHL": fshl,
    "FSHR": fshr,
    "FREEZE": lambda w, a: a,
}

SIGNED = {
    "MULHS": lambda w, a, b: a * b >> w,
    "SMIN": lambda w, a, b: min(a, b),
    "SMAX": lambda w, a, b: max(a, b),
    "ABS": lambda w, a: abs(a),
    "ABDS": lambda w, a, b: abs(a - b),
    "AVGFLOORS": lambda w, a, b: (a + b) // 2,
    "AVGCEILS": lambda w, a, b: (a + b + 1) // 2,
    "SADDSAT": lambda w, a, b: clamp_signed(w, a + b),
    "SSUBSAT": lambda w, a, b: clamp_signed(w, a - b),
    "SDIV": lambda w, a, b: divide_signed(w, a, b)[0],
    "SREM": lambda w, a, b: divide_signed(w, a, b)[1],
}

TWO_RESULTS = {"SMUL_LOHI": ("MUL", "MULHS"), "UMUL_LOHI": ("MUL", "MULHU"),
               "SDIVREM": ("SDIV", "SREM"), "UDIVREM": ("UDIV", "UREM")}

# From a lane of `old` bits to one of `new`.
RESIZE = {
    "SIGN_EXTEND": lambda old, new, a: signed(old, a) & ones(new),
    "ZERO_EXTEND": lambda old, new, a: a,
    "ANY_EXTEND": lambda old, new, a: Partly(a, ones(old)),
    "TRUNCATE": lambda old, new, a: a & ones(new),
    "TRUNCATE_SSAT_S": lambda old, new, a: clamp_signed(new, signed(old, a)) & ones(new),
    "TRUNCATE_SSAT_U": lambda old, new, a: clamp(0, ones(new), signed(old, a)),
    "TRUNCATE_USAT_U": lambda old, new, a: min(a, ones(new)),
}

RELATIONS = {"EQ": operator.eq, "NE": operator.ne, "LT": operator.lt, "LE": operator.le,
             "GT": operator.gt, "GE": operator.ge}
INTEGER_CODES = [*RELATIONS, "ULT", "ULE", "UGT", "UGE"]
FLOAT_CODES = [kind + relation for kind in ("", "O", "U") for relation in RELATIONS] + ["O", "UO"]

# Each format is the top of one that `struct` has: its letter there, and its width.
FLOATS = {"f16": ("e", 16), "bf16": ("f", 32), "f32": ("f", 32), "f64": ("d", 64)}


def arity(opcode):
    return (SIGNED.get(opcode) or UNSIGNED[opcode]).__code__.co_argcount - 1


def integer(opcode, width, *operands):
    if None in operands:
        return None
    if opcode in SIGNED:
        value = SIGNED[opcode](width, *[signed(width, each) for each in operands])
    else:
        value = UNSIGNED[opcode](width, *operands)
    return value and value & (1 << width) - 1


def sign_extend_in_register(width, narrow, a):
    return signed(narrow, a & ones(narrow)) & ones(width)


def compare(code, width, a, b):
    if code not in INTEGER_CODES:
        raise Undefined
    if code in RELATIONS:
        a, b = signed(width, a), signed(width, b)
    return RELATIONS[code[-2:]](a, b)


def to_float(kind, bits):
    letter, width = FLOATS[kind]
    bits <<= width - int(kind[-2:])
    return struct.unpack("<" + letter, bits.to_bytes(width // 8, "little"))[0]


def from_float(kind, number):
    letter, width = FLOATS[kind]
    try:
        packed = struct.pack("<" + letter, number)
    except OverflowError:
        packed = struct.pack("<" + letter, math.copysign(math.inf, number))
    return int.from_bytes(packed, "little") >> width - int(kind[-2:])


def compare_floats(code, kind, a, b):
    """Gives None where the truth is undefined."""
    a, b = to_float(kind, a), to_float(kind, b)
    if math.isnan(a) or math.isnan(b):
        return {"O": False, "U": True}.get(code[0])
    return code == "O" if code in ("O", "UO") else RELATIONS[code[-2:]](a, b)


def float_arithmetic(opcode, kind, a, b):
    """A double has over twice the digits of a single, so rounding twice does no harm."""
    a, b = to_float(kind, a), to_float(kind, b)
    if opcode == "FDIV" and b == 0:
        return from_float(kind, a * math.copysign(math.inf, b))
    function = {"FADD": operator.add, "FSUB": operator.sub, "FMUL": operator.mul,
                "FDIV": operator.truediv}[opcode]
    return from_float(kind, function(a, b))


def with_sign(width, a, sign):
    return a & ones(width - 1) | sign << width - 1


def join(width, lanes):
    return sum(lane << width * place for place, lane in enumerate(lanes))


def split(width, count, bits):
    return [bits >> width * place & ones(width) for place in range(count)]


def extract(vector, index, count):
    return vector[index:index + count] if index + count <= len(vector) else [None] * count


def insert(vector, part, index):
    if index + len(part) > len(vector):
        return [None] * len(vector)
    return vector[:index] + part + vector[index + len(part):]
