"""Check that the prelude's names mean what LLVM's do: usage: prelude.py DAGFOLD"""

import json
import os
import re
import subprocess
import sys

# Fields and defs that are the prelude's own business.
OWN_FIELDS = {"AsmString", "SDClass", "Pattern", "isAsCheapAsAMove", "isReMaterializable",
              "mayTrap", "Cost"}
OWN_DEFS = {"SDNPMayTrap"}


def load(dagfold, include, *options):
    return json.loads(subprocess.check_output([dagfold, "--dump-json", *options],
                                              input=f'include "{include}"\n', text=True))


def meaning(records, value, parameters):
    """The value with records spelled out, parameters numbered, and lists of records as sets."""
    if isinstance(value, list):
        return sorted(str(meaning(records, item, parameters)) for item in value)
    if not isinstance(value, dict):
        return value
    if value["kind"] == "dag":
        return re.sub(r"\$(\w+)", lambda name: str(parameters.get(name[1], name[1])),
                      value["printable"])
    record = records[value["def"]]
    if not {"SDTypeProfile", "SDTypeConstraint"} & set(record["!superclasses"]):
        return value["def"]
    fields = {name: meaning(records, record[name], {}) for name in record if name[0] != "!"}
    kinds = [name for name in record["!superclasses"] if name.startswith("SDTC")]
    return kinds, sorted(fields.items())


def fields(records, name, names):
    record = records[name]
    written = record["Operands"]["args"] if "Operands" in record else []
    parameters = {argument[1]: number for number, argument in enumerate(written)}
    return {field: meaning(records, record.get(field, "absent"), parameters) for field in names}


def main(dagfold):
    corpus = os.environ.get("DAGFOLD_CORPUS")
    if not corpus:
        print("skipped: DAGFOLD_CORPUS is not set")
        return 77
    ours = load(dagfold, "dagfold/Target.td")
    theirs = load(dagfold, "llvm/Target/Target.td", f"-I{corpus}/llvm/include")
    names = [name for name, record in ours.items() if name[0] != "!" and not record["!anonymous"]]
    faults = [f"LLVM has no {name}" for name in names if name not in theirs.keys() | OWN_DEFS]
    for name in set(names) & set(theirs):
        compared = [field for field in ours[name] if field[0] != "!" and field not in OWN_FIELDS]
        mine, reference = fields(ours, name, compared), fields(theirs, name, compared)
        faults += [f"{name}.{field} is {mine[field]}, but {reference[field]} in LLVM"
                   for field in compared if mine[field] != reference[field]]
    print(*sorted(faults), f"{len(names)} defs compared", sep="\n")
    return int(bool(faults) or not names)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
