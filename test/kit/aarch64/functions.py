"""Functions for driver.c, and what they compute. Each takes three numbers and a pointer."""

import operator
import random

REACH = 40000  # of an access, on either side of the pointer
EDGES = [0, 1, 2, 7, 8, 31, 32, 63, 255, 256, 4095, 4096, 4097, 0xffff, 0x10000, 0xfff000,
         0x1000000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 0xffff0000ffff, 0x5555555555555555,
         0x0ff00ff00ff00ff0, 0x123456789abcdef0, 2**63 - 1, 2**63]
EDGES = sorted({sign * edge % 2**64 for edge in EDGES for sign in (1, -1)})
WIDTHS = 32, 64


def signed(number, bits):
    return (number + 2**(bits - 1)) % 2**bits - 2**(bits - 1)


def quotient(a, b):
    """The machine's, which is 0 for a divisor of 0."""
    return b and abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a, b):
    return a - b * quotient(a, b)


def on_signed(function):
    return lambda a, b, bits: function(signed(a, bits), signed(b, bits))


def on_unsigned(function):
    return lambda a, b, bits: function(a, b)


BINARY = {
    **{name: on_unsigned(getattr(operator, f"__{name}__"))
       for name in ("add", "sub", "mul", "and", "or", "xor")},
    "sdiv": on_signed(quotient), "udiv": on_unsigned(quotient),
    "srem": on_signed(remainder), "urem": on_unsigned(remainder),
    "shl": lambda a, b, bits: a << b % bits,
    "srl": lambda a, b, bits: a >> b % bits,
    "sra": lambda a, b, bits: signed(a, bits) >> b % bits,
}
CONDITIONS = {
    **{"SET" + name.upper(): on_signed(getattr(operator, name))
       for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    **{"SETU" + name.upper(): on_unsigned(getattr(operator, name))
       for name in ("lt", "le", "gt", "ge")},
}


class Function:
    """Each line is an operation, a width, a detail and the numbers of earlier lines."""

    def __init__(self):
        self.lines = [("argument", 64, i, ()) for i in range(4)]
        self.pointer = 3

    def add(self, operation, bits, *operands, detail="-"):
        self.lines.append((operation, bits, detail, operands))
        return len(self.lines) - 1

    def bits(self, value):
        return self.lines[value][1]

    def constant(self, bits, number):
        return self.add("imm", bits, detail=number % 2**bits)

    def convert(self, value, bits, extension="zext"):
        if self.bits(value) == bits:
            return value
        return self.add("trunc" if bits == 32 else extension, bits, value)

    def binary(self, operation, left, right):
        return self.add(operation, self.bits(left), left, right)

    def with_constant(self, operation, left, number):
        return self.binary(operation, left, self.constant(self.bits(left), number))

    def returning(self, value):
        self.add("ret", 64, self.convert(value, 64))
        return self

    def text(self, name):
        return f"function i64 {name} - - -\n" + "".join(
            f"{operation} i{bits} {detail} {' '.join(map(str, [*operands, *'---'][:3]))}\n"
            for operation, bits, detail, operands in self.lines)

    def run(self, arguments, memory):
        """The pointer is an index into the memory."""
        values = []
        for operation, bits, detail, operands in self.lines:
            given = [values[operand] for operand in operands]
            match operation:
                case "argument":
                    value = [*arguments, REACH][detail]
                case "imm":
                    value = detail
                case "setcc":
                    value = CONDITIONS[detail](*given, self.bits(operands[0]))
                case "select" | "branch":
                    value = given[1] if given[0] else given[2]
                case "zext" | "trunc" | "ret":
                    value = given[0]
                case "sext":
                    value = signed(given[0], 32)
                case "sext_inreg":
                    value = signed(given[0], int(detail[1:]))
                case "sextload" | "zextload":
                    value = int.from_bytes(memory[given[0]:given[0] + int(detail[1:]) // 8],
                                           "little", signed=operation == "sextload")
                case "store":
                    size, value = int(detail[1:]) // 8, 0
                    memory[given[0]:given[0] + size] = given[1].to_bytes(8, "little")[:size]
                case _:
                    value = BINARY[operation](*given, bits)
            values.append(value % 2**bits)
        return values[-1]


def constants(rng):
    halves = [0, 0xffff, 0x8001]
    numbers = [a << 48 | b << 32 | c << 16 | d
               for a in halves for b in halves for c in halves for d in halves]
    for number in numbers + EDGES + [rng.getrandbits(64) for _ in range(20)]:
        for bits in WIDTHS:
            f = Function()
            yield f.returning(f.constant(bits, number))


def arithmetic():
    for operation in BINARY:
        for bits in WIDTHS:
            for number in [None, *sorted({edge % 2**bits for edge in EDGES})]:
                f = Function()
                right = f.convert(1, bits) if number is None else f.constant(bits, number)
                yield f.returning(f.binary(operation, f.convert(0, bits), right))


def bitmask(rng, bits):
    size = rng.choice([size for size in (2, 4, 8, 16, 32, 64) if size <= bits])
    run, turn = rng.randrange(1, size), rng.randrange(size)
    element = "1" * run + "0" * (size - run)
    return int((element[turn:] + element[:turn]) * (bits // size), 2)


def bitmasks(rng):
    for bits in WIDTHS * 150:
        f = Function()
        yield f.returning(f.with_constant("xor", f.convert(0, bits), bitmask(rng, bits)))


def comparisons():
    for condition in CONDITIONS:
        for bits in WIDTHS:
            for number in None, 0, 1, -1, 4095, -4096, 4097, 2**31, 2**63:
                for user in None, "select", "branch":
                    f = Function()
                    right = f.convert(1, bits) if number is None else f.constant(bits, number)
                    holds = f.add("setcc", 32, f.convert(0, bits), right, detail=condition)
                    five = f.constant(64, 5)
                    yield f.returning(f.add(user, 64, holds, five, 2) if user else holds)


def access(f, operation, bits, size, offset, value):
    address = f.binary("add", f.pointer, offset)
    if operation != "store":
        return f.add(operation, bits, address, detail=f"i{8 * size}")
    f.add("store", bits, address, f.convert(value, bits), detail=f"i{8 * size}")
    return f.add("zextload", 64, f.pointer, detail="i64")


ACCESSES = [(operation, bits, size) for operation in ("sextload", "zextload", "store")
            for bits in WIDTHS for size in (1, 2, 4, 8) if 8 * size <= bits]


def accesses():
    for operation, bits, size in ACCESSES:
        for offset in 0, 1, size, -1, 255, 256, 257, -256, -257, 4095 * size, 4096 * size:
            f = Function()
            yield f.returning(access(f, operation, bits, size, f.constant(64, offset), 0))
        for shift in range(5):
            f = Function()
            index = f.with_constant("shl", f.with_constant("and", 1, 255), shift)
            yield f.returning(access(f, operation, bits, size, index, 0))


def random_value(f, rng, bits, depth, made):
    def inner(width=bits):
        return random_value(f, rng, width, depth - rng.randint(1, 2), made)

    def condition():
        width = rng.choice(WIDTHS)
        return f.add("setcc", bits, inner(width), inner(width), detail=rng.choice(list(CONDITIONS)))

    def number():
        return rng.choice([rng.choice(EDGES), rng.choice([0, 1, -1]), rng.randrange(bits),
                           bitmask(rng, bits)])

    roll, extension = rng.random(), rng.choice(["sext", "zext"])
    if depth <= 0:
        return (f.constant(bits, number()) if roll < 0.3
                else f.convert(rng.choice(made), bits, extension))
    if roll < 0.4:
        value = f.binary(rng.choice(list(BINARY)), inner(), inner())
    elif roll < 0.6:
        value = f.with_constant(rng.choice(list(BINARY)), inner(), number())
    elif roll < 0.7:
        value = f.convert(inner(96 - bits), bits, extension)
    elif roll < 0.75:
        value = f.add("sext_inreg", bits, inner(), detail=f"i{rng.choice([8, 16, bits // 2])}")
    elif roll < 0.8:
        value = condition()
    elif roll < 0.9:
        user = rng.choice(["select", "select", "branch"])
        value = f.add(user, bits, rng.choice([condition, inner])(), inner(), inner())
    else:
        offset = (f.constant(64, rng.randrange(-20, 20)) if rng.random() < 0.5
                  else f.with_constant("and", inner(64), 15))
        value = f.convert(access(f, *rng.choice(ACCESSES), offset, inner()), bits, extension)
    made.append(value)
    return value


def summed(f, parts):
    """The parts are all live across a branch."""
    total = f.add("branch", 64, 0, 1, 2)
    for part in parts:
        total = f.binary("add", total, f.convert(part, 64))
    return f.returning(total)


def random_function(rng):
    """Some keep more values live than there are registers."""
    f, made = Function(), [0, 1, 2]
    if rng.random() < 0.95:
        return f.returning(random_value(f, rng, rng.choice(WIDTHS), 4, made))
    return summed(f, [random_value(f, rng, rng.choice(WIDTHS), 2, made) for _ in range(40)])


def large_frame():
    """It has more stack slots than one offset reaches."""
    f = Function()
    return summed(f, [f.with_constant("sub", 0, number) for number in range(4200)])


def all_functions(count):
    rng = random.Random(1)
    return [*constants(rng), *arithmetic(), *bitmasks(rng), *comparisons(), *accesses(),
            large_frame(), *(random_function(rng) for _ in range(count))]
