"""Give --explain dumps with random damage: usage: damaged_dumps.py DAGFOLD COUNT

Each must get an answer or a located error, and both must occur.
"""

import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

CASES = Path(__file__).parent / "cases"
EXPRESSION = "(H::PICK (setcc i32:$a, Constant:i32<1>, setlt:ch), TargetConstant:i32<3>)"
OTHER_WORDS = ["llvm.mix1", "ValueType:ch:i8", "setlt", "bitcast", "BUILD_VECTOR", "ConstantFP",
               "Constant", "glue", "f32", "v4i32", "'", '"', "\r\n", "9" * 30, "\u00e9"]


def damage(rng, text):
    words = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words))
        alike = [word for word in words if word[0] == words[at][0]]
        words[at:at + rng.choice([1, 1, 1, 2, 6])] = rng.choice([
            [" "], [rng.choice(words)], [rng.choice(alike)], [rng.choice(OTHER_WORDS)]])
    return "".join(words[:rng.randint(1, len(words))] if rng.random() < .2 else words)


def main(dagfold, count):
    texts = [shlex.split(file.read_text())[-1] for file in sorted(CASES.glob("dumps/*"))]
    statuses = Counter()
    for seed in range(int(count)):
        rng = random.Random(seed)
        text = damage(rng, rng.choice([*texts, EXPRESSION]))
        done = subprocess.run([Path(dagfold).resolve(), f"--explain={text}", "explain-llvm.td"],
                              cwd=CASES, capture_output=True, timeout=60)
        is_refused = done.returncode == 1 and re.match(rb"--explain:\d+:\d+: error: ", done.stderr)
        is_answered = done.returncode == 0 and done.stdout and not done.stderr
        assert is_answered or is_refused and b"Sanitizer" not in done.stderr, (seed, text, done)
        statuses[done.returncode] += 1
    print(f"{statuses[0]} answered, {statuses[1]} refused")
    return 0 if len(statuses) == 2 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
