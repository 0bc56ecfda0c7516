#!/usr/bin/env python3
"""layers_test.py SOURCE: records/ is used through its public headers, and includes one way."""
import re
import sys
from pathlib import Path

PUBLIC = {"records/records.h", "records/history.h", "records/operator_rules.h",
          "records/sets.h"}
LAYERS = ["values", "operators", "resolve", "evaluate"]  # the lowest first


def may_include(file: Path, header: str) -> bool:
    if header in PUBLIC:
        return True
    if file.parts[0] != "records":
        return False
    layer = file.parts[1]
    lower = LAYERS[:LAYERS.index(layer)] if layer in LAYERS else LAYERS
    return header.startswith(f"records/{layer}/") or header in {
        f"records/{name}/{name}.h" for name in lower}


def main() -> int:
    source = Path(sys.argv[1])
    includes = [(path.relative_to(source), header)
                for folder in ("records", "patterns", "emit", "cli")
                for path in sorted((source / folder).rglob("*.[ch]"))
                for header in re.findall(r'#include "(records/.*\.h)"', path.read_text("utf-8"))]
    assert includes
    faults = [f"{file} includes {header}" for file, header in includes
              if not may_include(file, header)]
    print("\n".join(faults))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
