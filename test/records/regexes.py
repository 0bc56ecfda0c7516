"""Compare !match with llvm-tblgen-22's on seeded random regular expressions.

usage: regexes.py DAGFOLD COUNT [FIRST_SEED]

dagfold must give the same answers, and refuse what llvm-tblgen refuses.
"""

import random
import re
import shutil
import subprocess
import sys

SKIPPED = 77
LETTERS = [*"aaabbbcAZ_019 -]^[.\\w{},$\t\n\x01\x7f!@`~", "\xc3", "\xa9"]
CLASSES = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit".split()
MEMBERS = [*"abc^[.\\_$", "a-c", "0-9", "A-Z", "!--", "[.-.]", "[.a.]-c", "[=b=]", "\x80-\xc3"]
ATOMS = [*"aaabbc_ ..^$]}", "\xc3", "()", "\\.", "\\w", "\\b", "\\0", "\\\\"]
REPETITIONS = "* + ? * + ? {0} {1} {2} {0,} {1,} {2,} {0,1} {0,2} {1,3} {2,3} {,2}".split()
NOISE = [*"()[]{}|*+?^$-\\,:=", "{256}", "{2,1}", "{1", "[:word:]", "[b-a]", "[=-=]", "[=]=]"]


def atom(chance, depth):
    kind = chance.random()
    if kind < 0.25 and depth:
        return f"({expression(chance, depth - 1)})"
    if kind < 0.45:
        members = chance.sample(MEMBERS + [f"[:{name}:]" for name in CLASSES], chance.randint(1, 2))
        first = chance.choice(["", "", "^", "]", "-", "^]"])
        return f"[{first}{''.join(members)}{chance.choice(['', '', '-'])}]"
    return chance.choice(ATOMS)


def expression(chance, depth):
    def piece():
        return atom(chance, depth) + (chance.choice(REPETITIONS) if chance.random() < 0.35 else "")

    def branch():
        return "".join(piece() for _ in range(chance.randint(1, 3)))

    return "|".join(branch() for _ in range(chance.choice([1, 1, 2, 3])))


def pattern_of(chance):
    pattern = chance.choice(["{}", "^({})$", "^{}", "{}$"]).format(expression(chance, 2))
    if chance.random() < 0.25:
        at = chance.randint(0, len(pattern))
        end = at + chance.randint(0, 1)
        pattern = pattern[:at] + chance.choice(NOISE) + pattern[end:]
    return pattern


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def program(seed):
    chance = random.Random(seed)
    pattern = quoted(pattern_of(chance))
    alphabets = [LETTERS, "ab", "abc _"] * 30
    texts = ["".join(chance.choices(letters, k=chance.randint(0, 6))) for letters in alphabets]
    listed = ", ".join(map(quoted, texts + LETTERS))
    return pattern, f"def X {{ list<bit> found = !foreach(t, [{listed}], !match(t, {pattern})); }}"


def run(command, text):
    done = subprocess.run([command], input=text.encode("latin-1"), capture_output=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


def main(dagfold, count, first="0"):
    reference = shutil.which("llvm-tblgen-22")
    if not reference:
        print("skipped: llvm-tblgen-22 is not installed")
        return SKIPPED
    answered = refused = differed = 0
    for seed in range(int(first), int(first) + int(count)):
        pattern, text = program(seed)
        expected, actual = run(reference, text), run(dagfold, text)
        is_beyond_dagfold = re.search(rb"back-reference|one end in ASCII|repeats a \^", actual[2])
        if expected[:2] != actual[:2] and not is_beyond_dagfold:
            differed += 1
            print(f"seed {seed} differs, on {pattern!a}")
        answered += actual[0] == 0
        refused += actual[0] != 0
    print(f"{answered} answered, {refused} refused, {differed} failed")
    return 1 if differed or refused > answered else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
