"""sparse_machines.py DAGFOLD SPARSE [COUNT [SEED]]: the usual expansions on random machines.

SPARSE selects and runs each operation. This checks that --check=uncovered lists just those that
it could not select, and that the machines have put each kind of expansion to use.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

DESCRIPTION = Path(__file__).with_name("Sparse.td")
BASIC = {"add", "sub", "and", "or", "xor", "wide_constants"}
TRIED = {"add", "sra", "srem", "urem", "smin", "smax", "umin", "umax", "rotl", "rotr", "abs",
         "ctpop", "ctlz", "cttz", "sext_inreg", "setcc"}
INTEGER_CONDITIONS = ["EQ", "NE", "LT", "LE", "GT", "GE", "ULT", "ULE", "UGT", "UGE"]
REAL_CONDITIONS = ["OEQ", "ONE", "OLT", "OLE", "OGT", "OGE", "UEQ", "UNE", "O", "UO"]


def output_of(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def random_machine(generator, features):
    share = generator.choice([0.15, 0.35, 0.6])
    return ",".join(("+" if generator.random() < (0.9 if name in BASIC else share) else "-") + name
                    for name in features)


def all_details(gap):
    if gap["node"] == "setcc":
        names = INTEGER_CONDITIONS + (REAL_CONDITIONS if gap["type"] == "f64" else [])
        return ["SET" + name for name in names]
    if gap["node"] == "sext_inreg":
        return [f"i{bits}" for bits in (8, 16, 32) if bits < int(gap["type"][1:])]
    return [""]


def listed(dagfold, machine):
    report = json.loads(output_of(dagfold, "--check=none,uncovered", "--format=json",
                                  "--mattr=" + machine, DESCRIPTION))
    return {f"{gap['node']}:{gap['type']}:{detail}"
            for gap in report["uncovered"] if gap["node"] in TRIED
            for detail in ([gap["detail"]] if "detail" in gap else all_details(gap))}


def unused_lines(dagfold, used):
    entries = json.loads(output_of(dagfold, "--dump", "--format=json", DESCRIPTION))
    expansions = [entry for entry in entries if "expansion" in entry]
    assert all(entry["expansion"] != "last resort" for entry in expansions)
    lines = {entry["line"] for entry in expansions}
    assert len(lines) >= 20, lines
    return lines - {entry["line"] for entry in expansions if entry["patterns"][0]["rank"] in used}


def main(dagfold, sparse, count="200", seed="1"):
    records = json.loads(output_of(dagfold, "--dump-json", DESCRIPTION))
    features = [records[name]["Name"] for name in records["!instanceof"]["SubtargetFeature"]]
    generator = random.Random(int(seed))
    machines = [random_machine(generator, features) for _ in range(int(count))]
    *failures, used = output_of(sparse, text="\n".join(machines) + "\n").splitlines()
    assert len(failures) == len(machines) and any(failures)
    for machine, failed in list(zip(machines, failures))[::10]:
        difference = listed(dagfold, machine) ^ set(failed.split())
        assert not difference, (re.findall(r"\+(\w+)", machine), sorted(difference))
    unused = unused_lines(dagfold, set(map(int, used.split())))
    assert not unused, f"no machine used the expansions at lines {sorted(unused)}"


if __name__ == "__main__":
    main(*sys.argv[1:])
