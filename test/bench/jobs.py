"""Repeat the measurements of docs/performance.md.

Each job is a script beside this one, with further options of its own. Without --jobs, every job
runs whose peers are named or installed, but for json, for which llvm-tblgen needs 16 GiB.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
GENERATOR_JOBS = "isel", "load", "records", "json"
# What a job cannot do without, as the names of options.
NEEDS: dict[str, list[str]] = {
    **{job: ["source", "tblgen"] for job in GENERATOR_JOBS},
    "files": ["headers", "tblgen22"],
    "actions": ["source"],
    "growth": [],
    "tables": ["source", "tblgen"],
    "compile": ["source"],
    "selection": ["source", "llc"],
    "graph": [],
    "trees": ["trees", "iburg"],
    "encoder": [],
    "decoder": ["source", "objcopy"],
    "server": ["source", "lsp_server"],
}

Command = list[str | Path]


def script(name: str, *arguments: str | Path) -> Command:
    return [sys.executable, "-B", HERE / f"{name}.py", *arguments]


def passed_on(options: argparse.Namespace, *names: str) -> list[str]:
    """Those of the options that have a value."""
    return [f"--{name.replace('_', '-')}={getattr(options, name)}"
            for name in names if getattr(options, name)]


def command_for(job: str, options: argparse.Namespace) -> Command:
    dagfold, source = options.build / "dagfold", options.source
    if job in GENERATOR_JOBS:
        return script("generator", dagfold, source, "--jobs", job,
                      *passed_on(options, "tblgen", "only", "runs"))
    commands: dict[str, Command] = {
        "files": script("files", dagfold, options.headers, options.tblgen22),
        "actions": script("actions", dagfold, source, *passed_on(options, "only", "runs")),
        "growth": script("scaling", dagfold, *passed_on(options, "runs")),
        "tables": script("tables", dagfold, source, options.tblgen, *passed_on(options, "only")),
        "compile": script("compiling", dagfold, f"--llvm={source}",
                          *passed_on(options, "trees", "iburg", "only", "runs")),
        "selection": script("selection", options.build, source, options.llc),
        "graph": ["meson", "test", "-C", options.build, "--benchmark", "--verbose"],
        "trees": script("trees", dagfold, options.trees, options.iburg,
                        "--seeds", "7311", "9042", "--depths", "1", "3", "5"),
        "encoder": script("encoders", dagfold, options.asmjit),
        "decoder": script("decoding", dagfold, source, *passed_on(
            options, "disarm", "llvm_config", "objcopy", "tblgen", "only", "runs")),
        "server": script("server", options.build / "dagfold-lsp", source,
                         f"--peer={options.lsp_server}", *passed_on(options, "runs")),
    }
    return commands[job]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("source", type=Path, nargs="?", metavar="LLVM_SOURCE_DIR")
    parser.add_argument("--jobs", nargs="+", choices=NEEDS, metavar="JOB", help=", ".join(NEEDS))
    parser.add_argument("--only", metavar="REGEX", help="of LLVM's targets")
    parser.add_argument("--runs", type=int)
    peers = parser.add_argument_group("peers")
    peers.add_argument("--tblgen", default=shutil.which("llvm-tblgen"),
                       help="built from the same source")
    peers.add_argument("--iburg")
    peers.add_argument("--trees", help="a folder with a host and a grammar for iburg")
    peers.add_argument("--disarm", metavar="libdisarm64.a")
    peers.add_argument("--asmjit", default="/usr", help="the folder with its include/ and lib/")
    for option, program in {"llc": "llc", "llvm-config": "llvm-config", "objcopy": "llvm-objcopy",
                            "tblgen22": "llvm-tblgen", "lsp-server": "tblgen-lsp-server"}.items():
        peers.add_argument(f"--{option}", default=shutil.which(f"{program}-22"), metavar="PATH",
                           help=f"default: {program}-22")
    headers = Path("/usr/lib/llvm-22/include")
    peers.add_argument("--headers", default=headers if headers.is_dir() else None,
                       help=f"with the .td files of MLIR or Clang (default: {headers})")
    return parser.parse_args()


def main() -> int:
    options, failed = read_options(), []
    for job in options.jobs or [job for job in NEEDS if job != "json"]:
        lacking = ["LLVM_SOURCE_DIR" if name == "source" else "--" + name.replace("_", "-")
                   for name in NEEDS[job] if not getattr(options, name)]
        print(f"\n## {job}\n", flush=True)
        if lacking:
            print(f"Left out: it needs {' and '.join(lacking)}.")
        if options.jobs if lacking else subprocess.run(command_for(job, options)).returncode:
            failed.append(job)
    if failed:
        print(f"\nfailed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
