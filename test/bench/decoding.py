"""Time generated machine code, and --gen-mc itself, beside their peers.

Each job runs if its peer is named. The two sides run in turns, and the least CPU time counts.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from generator import targets

HERE = Path(__file__).resolve().parent
COMPILE = [*os.environ.get("CC", "cc").split(), "-O2"]
BACK_ENDS = "-gen-emitter", "-gen-disassembler", "-gen-asm-writer"


def run(*command: str | Path, feed: bytes = b"") -> str:
    done = subprocess.run(command, input=feed, capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return done.stdout.decode()


def cpu_seconds(*command: str | Path) -> tuple[float, float]:
    """The user's time, and that with the system's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    user = after.ru_utime - before.ru_utime
    return user, user + after.ru_stime - before.ru_stime


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.dagfold: Path = options.dagfold.resolve()

    def race(self, job: str, program: Path, binaries: list[Path], rounds: int) -> None:
        for binary in binaries:
            text = self.scratch / "text"
            run(self.options.objcopy, "-O", "binary", "-j", ".text", binary, text)
            lines = run(program, str(rounds), feed=text.read_bytes()).splitlines()
            (us, count, we_know), (them, _, they_know) = (line.split() for line in lines)
            print(f"| {job} | {binary.name}, {count} instructions"
                  f" | {float(us):.2f} ns, {we_know} valid"
                  f" | {float(them):.2f} ns, {they_know} valid"
                  f" | {float(them) / float(us):.1f}x |", flush=True)

    def identify(self, disarm: Path) -> None:
        """Both sides are linked statically, and neither is inlined into the loop."""
        source, program = self.scratch / "arm64.c", self.scratch / "identify"
        arguments = targets(self.options.source, "AArch64")["AArch64"]
        run(self.dagfold, "--gen-mc", "--prefix=arm64", *arguments, "-o", source)
        run(*COMPILE, HERE / "decoding/identify.c", source, disarm, "-o", program)
        self.race("identify", program, self.options.arm64, 20 * self.options.runs)

    def text(self, llvm_config: str) -> None:
        source: Path = self.options.source.resolve()
        flags = run(llvm_config, "--includedir").strip(), run(llvm_config, "--ldflags", "--libs")
        run("make", "-C", HERE.parents[1] / "examples/riscv", f"OUT={self.scratch}",
            f"LLVM={source / 'llvm' if (source / 'llvm/lib').is_dir() else source}",
            f"DAGFOLD={self.dagfold}", f"MAIN={HERE}/decoding/rv64gc_text.c", "PROGRAM=print",
            f"CFLAGS=-O2 -I{flags[0]}", f"LDLIBS={' '.join(flags[1].split())}")
        self.race("decode and print", self.scratch / "print", self.options.riscv64,
                  3 * self.options.runs)

    def generate(self, tblgen: str, name: str, arguments: list[str]) -> None:
        arguments = [*arguments, "-o", str(self.scratch / "out.c")]
        commands = [[str(self.dagfold), "--gen-mc"], *([tblgen, flag] for flag in BACK_ENDS)]
        rounds = [[cpu_seconds(*command, *arguments) for command in commands]
                  for _ in range(self.options.runs)]
        user, whole = ([min(cost[part] for cost in costs) for costs in zip(*rounds)]
                       for part in (0, 1))
        print(f"| --gen-mc | {name} | {user[0]:.3f} s | {sum(user[1:]):.2f} s"
              f" | {sum(user[1:]) / max(user[0], 0.001):.1f}x;"
              f" {sum(whole[1:]) / whole[0]:.1f}x with the system's time |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagfold", type=Path)
    parser.add_argument("source", type=Path, metavar="LLVM_SOURCE_DIR")
    parser.add_argument("--disarm", type=Path, metavar="libdisarm64.a")
    parser.add_argument("--arm64", type=Path, nargs="+", metavar="ELF",
                        default=[Path("/usr/aarch64-linux-gnu/lib/libc.so.6")])
    parser.add_argument("--llvm-config", help="of the LLVM whose disassembler is the peer")
    parser.add_argument("--riscv64", type=Path, nargs="+", metavar="ELF",
                        default=[Path("/usr/riscv64-linux-gnu/lib/libc.so.6")])
    parser.add_argument("--objcopy", default="llvm-objcopy")
    parser.add_argument("--tblgen", help="built from the same source")
    parser.add_argument("--only", default="AArch64|ARM|Hexagon|Mips|PPC|RISCV",
                        help="regular expression (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not (options.disarm or options.llvm_config or options.tblgen):
        parser.error("name a peer: --disarm, --llvm-config or --tblgen")
    print("| job | input | dagfold | peer | faster |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        if options.disarm:
            bench.identify(options.disarm)
        if options.llvm_config:
            bench.text(options.llvm_config)
        if options.tblgen:
            for target in targets(options.source, options.only).items():
                bench.generate(options.tblgen, *target)


if __name__ == "__main__":
    main()
