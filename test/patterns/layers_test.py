#!/usr/bin/env python3
"""layers_test.py SOURCE: each folder of patterns/ includes only itself and those before it."""
import re
import sys
from pathlib import Path

LAYERS = ["prelude", "code", "logic", "smt", "target/description", "target",
          "target/registers", "read", "meanings", "subtarget", "encoding", "prune",
          "infer/types", "infer", "rules", "check", "expand", "prove", "prove/semantics", "."]


def layer_of(path: Path) -> int:
    return LAYERS.index(path.parent.as_posix())


def main() -> int:
    root = Path(sys.argv[1]) / "patterns"
    includes = [(path.relative_to(root), Path(header))
                for path in sorted(root.rglob("*.[ch]"))
                for header in re.findall(r'#include "patterns/(.*)"', path.read_text("utf-8"))]
    assert includes
    faults = [f"{file} includes {header}" for file, header in includes
              if layer_of(header) > layer_of(file)]
    print("\n".join(faults))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
