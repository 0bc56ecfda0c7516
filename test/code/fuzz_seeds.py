"""Write first inputs for fuzz_code: calls of the built-ins, and random programs.

usage: fuzz_seeds.py FOLDER
"""

import random
import re
import sys
from pathlib import Path

from random_programs import Program

HERE = Path(__file__).parent
VARIABLES = {
    "[xwn]": "auto x = N->getZExtValue(); unsigned w = x, n = x >> 32;",
    "y": "uint16_t y = N->getSExtValue();",
    "a": "APInt a = N->getAPIntValue();",
    "f": "const APFloat &f = N->getValueAPF();",
    "M": "auto *M = cast<LoadSDNode>(N);",
}


def variables_for(call):
    return " ".join(text for name, text in VARIABLES.items() if re.search(rf"\b{name}\b", call))


def main(folder):
    calls = re.findall(r'"([^"\n]*\([^"\n]*)"', (HERE / "Builtins.td").read_text())
    seeds = [f"{variables_for(call)} return {call};" for call in calls] + calls
    seeds += [f"{variables_for(call)} return getI32Imm({call}, SDLoc(N));" for call in calls[::4]]
    seeds += [Program(random.Random(seed)).body() + "return a;" for seed in range(40)]
    seeds += ["return host_use_count(host, dagfold_value(N, 0)) == 1 && abs(Imm) < 8;"]
    for number, seed in enumerate(seeds):
        Path(folder, f"seed-{number}").write_text(seed)


if __name__ == "__main__":
    main(*sys.argv[1:])
