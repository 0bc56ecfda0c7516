"""Times dagfold-lsp, and tblgen-lsp-server where that can do the same.

usage: server.py DAGFOLD_LSP LLVM_SOURCE_DIR [--peer PROGRAM] [--targets NAME...] [--runs N]

An edit is timed until the first diagnostics of its version. Each edit waits until the server is at
rest, and is beside the one before it, but for the row that says otherwise. CPU time is all that the
server spends from one edit to the next, in the background too.
"""

import argparse
import importlib
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lsp"))
lsp: Any = importlib.import_module("client")

EDITS = {
    "valid": "def Bench{n};\n",
    "unknown class": "def Bench{n} : NoSuchClass;\n",
    "syntax error": "def Bench{n} : ;\n",
    "type error": "def : Pat<(i32 (fadd f32:$a{n}, f32:$b)), (COPY $b)>;\n",
}


class Figure(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float

    def __str__(self) -> str:
        return f"{self.milliseconds:.0f} ms ({self.cpu_milliseconds:.0f} ms CPU)"


def cpu_milliseconds(client: Any) -> float:
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def main_thread_milliseconds(client: Any) -> float:
    """That thread answers the requests."""
    pid = client.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def await_rest(client: Any) -> float:
    """Returns the CPU time so far."""
    used = -1.0
    while used != (used := cpu_milliseconds(client)):
        time.sleep(0.25)
    return used


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def line_near(text: str, share: float) -> int:
    """A place between two top-level statements."""
    places = [found.start() for found in re.finditer(r"(?<=\n\n)(class|multiclass) ", text)]
    if share == 1 or not places:
        return len(text)
    return min(places, key=lambda place: abs(place - share * len(text)))


def time_edits(client: Any, path: Path, at: int, kind: str, runs: int,
               jumps: bool = False) -> Figure:
    text, times, cpu_times = path.read_text(), [], []
    for n in range(runs + 1):
        used = await_rest(client)
        # A change in the first line leaves nothing of the file to be had ready.
        first = f"// {n}\n" if jumps else ""
        client.change(path, first + text[:at] + EDITS[kind].format(n=n) + text[at:])
        start = time.perf_counter()
        errors = [each for each in client.next_diagnostics(path) if each["severity"] == 1]
        times.append((time.perf_counter() - start) * 1000)
        assert bool(errors) == (kind != "valid"), errors
        cpu_times.append(await_rest(client) - used)
    return Figure(statistics.median(times[1:]), statistics.median(cpu_times[1:]))


def time_requests(client: Any, path: Path, method: str, is_busy: bool) -> str:
    text, times, cpu_times = path.read_text(), [], []
    uses = list(re.finditer(r"^ *defm? +(\w+) *: *(\w+)", text, re.M))
    client.change(path, text)
    client.all_diagnostics()
    for n, use in enumerate(uses[:: max(1, len(uses) // 50)]):
        place = lsp.position(text, use.start(2) + 2 if method == "completion" else use.start(1))
        if is_busy:
            client.change(path, text + EDITS["valid"].format(n=n))
            time.sleep(0.02)
        used = main_thread_milliseconds(client)
        times.append(timed(lambda: client.at(method, path, **place)))
        cpu_times.append(main_thread_milliseconds(client) - used)
    return (f"{statistics.median(times):.1f} ms, at most {max(times):.1f} ms "
            f"({max(cpu_times):.1f} ms CPU)")


def start(program: str, options: list[str], path: Path) -> Any:
    client = lsp.Client(program, *options, stderr=subprocess.DEVNULL)
    client.open(path)
    print(f"  {Path(program).name} opens {path.name} in "
          f"{timed(lambda: client.next_diagnostics(path)):.0f} ms")
    return client


def measure_root(arguments: argparse.Namespace, root: Path) -> None:
    options = [f"--tablegen-extra-dir={arguments.llvm / 'include'}"]
    end = len(root.read_text())
    with start(arguments.peer, options, root) as client:
        peer = time_edits(client, root, end, "valid", arguments.runs)
        print(f"    valid, at the end: {peer}")
    with start(arguments.server, [], root) as client:
        for kind, jumps in [*((kind, False) for kind in EDITS), ("valid", True)]:
            own = time_edits(client, root, end, kind, arguments.runs, jumps)
            print(f"    {kind}, {'in the first line' if jumps else 'at the end'}: {own}, "
                  f"{peer.milliseconds / own.milliseconds:.1f} times sooner")


def measure_included(arguments: argparse.Namespace, path: Path) -> None:
    with start(arguments.server, [], path) as client:
        for kind in EDITS:
            own = time_edits(client, path, line_near(path.read_text(), 0.5), kind, arguments.runs)
            print(f"    {kind}, in the middle: {own}")
        for method in "hover", "completion":
            print(f"    {method}: {time_requests(client, path, method, False)}; "
                  f"during an analysis: {time_requests(client, path, method, True)}")
        status = Path(f"/proc/{client.process.pid}/status").read_text()
        print(f"    peak memory: {int(status.split('VmHWM:')[1].split()[0]) // 1024} MiB")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("server")
    parser.add_argument("llvm", type=lambda name: Path(name).resolve())
    parser.add_argument("--peer", default="tblgen-lsp-server-22")
    parser.add_argument("--targets", nargs="+", default=["X86", "RISCV", "AMDGPU"])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if (arguments.llvm / "llvm/lib").is_dir():
        arguments.llvm /= "llvm"
    for target in arguments.targets:
        folder = arguments.llvm / "lib/Target" / target
        print(target)
        measure_root(arguments, folder / f"{target}.td")
        _, largest = max((path.stat().st_size, path) for path in folder.glob("*Inst*.td"))
        measure_included(arguments, largest)


if __name__ == "__main__":
    main()
