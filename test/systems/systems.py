"""Build the generator for other systems: usage: systems.py DAGFOLD BUILD_FOLDER SYSTEM...

Where the result can run here, it must write what DAGFOLD writes, byte for byte: for the demo, for
RISCV if DAGFOLD_CORPUS is set, and in every transcript. Elsewhere it must compile and link.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
TRANSCRIPTS = ["records/language", "records/errors", "patterns/errors", "patterns/tools"]


class System(NamedTuple):
    kernel: str
    tools: dict
    runner: list
    optimization: int = 0  # some of gcc's warnings need more


MINGW = {name: f"x86_64-w64-mingw32-{name}" for name in ("ar", "windres")}
# Debian's Wine has no preloader, so a heap at a random address may cover a page that it needs.
WINE = ["setarch", "--addr-no-randomize", "wine"]
RUN_HERE = {
    "clang": System("linux", {"c": "clang", "ar": "ar"}, []),  # it orders arguments unlike gcc
    "musl": System("linux", {"c": "musl-gcc", "ar": "ar"}, [], 2),
    "windows": System("windows", MINGW | {"c": "x86_64-w64-mingw32-gcc"}, WINE),
}
ONLY_COMPILED = {"macos": "aarch64-macos", "freebsd": "x86_64-freebsd"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, **options)
    if done.returncode:
        sys.exit(f"{shlex.join(map(str, command))}:\n{(done.stdout + done.stderr).decode()}")
    return done.stdout


def copy_xxhash(folder):
    """xxHash is one header, so this machine's copy serves, away from this machine's libc."""
    folder.mkdir(parents=True, exist_ok=True)
    headers = run("pkg-config", "--variable=includedir", "libxxhash").decode().strip()
    shutil.copy2(Path(headers, "xxhash.h"), folder)
    (folder / "libxxhash.pc").write_text(
        f"Name: xxhash\nDescription:\nVersion: 0\nCflags: -isystem {shlex.quote(str(folder))}\n"
    )


def build(system, folder):
    if not (folder / "build/build.ninja").exists():
        copy_xxhash(folder)
        tools = "".join(f"{name} = '{command}'\n" for name, command in system.tools.items())
        (folder / "cross.ini").write_text(
            f"[binaries]\n{tools}pkgconfig = 'pkg-config'\n"
            f"[properties]\npkg_config_libdir = '{folder}'\nneeds_exe_wrapper = true\n"
            f"[host_machine]\nsystem = '{system.kernel}'\n"
            "cpu_family = 'x86_64'\ncpu = 'x86_64'\nendian = 'little'\n"
        )
        options = ["-Dgenerator_machine=host", "-Dwerror=true", "-Db_lto=false"]
        options += [f"-Doptimization={system.optimization}"]
        options += ["--cross-file", str(folder / "cross.ini")]
        run("meson", "setup", *options, folder / "build", ROOT)
    run("ninja", "-C", folder / "build")
    return folder / "build" / ("dagfold.exe" if system.kernel == "windows" else "dagfold")


def compile_with_zig(target, native, folder):
    """This meson does not know zig's linker, so the native build supplies sources and flags."""
    copy_xxhash(folder)
    run("ninja", "-C", native, "runtime/graph/libdagfold-graph.a")  # for its generated headers
    sources, flags = [], []
    for part in json.loads(run("meson", "introspect", "--targets", native)):
        if part["name"] in ("generator", "dagfold", "dagfold-graph"):
            group = part["target_sources"][0]
            sources += group["sources"] + group["generated_sources"]
            flags += [flag for flag in group["parameters"] if flag[:2] in ("-I", "-D", "-W")]
    compiler = ["zig", "cc", "-target", target, "-std=c11", "-O0", "-Werror", "-isystem", folder]
    files = [source for source in sources if source.endswith(".c")]
    run(*compiler, *dict.fromkeys(flags), *files, "-o", folder / "dagfold")


def descriptions():
    yield [ROOT / "examples/demo/Toy.td"]
    if "DAGFOLD_CORPUS" in os.environ:
        llvm = Path(os.environ["DAGFOLD_CORPUS"], "llvm").resolve()
        target = llvm / "lib/Target/RISCV"
        yield ["-I", llvm / "include", "-I", target, target / "RISCV.td"]


def outputs(command, description):
    """The second run replaces the files of the first. Their names are not ASCII."""
    actions = "--gen-isel -o é.c --print-records -o é.txt --print-patterns -o - -d é.d".split()
    with tempfile.TemporaryDirectory() as folder:
        run(*command, "-o", "é.txt", input=b"def Old;\r\n", cwd=folder)
        printed = run(*command, *description, *actions, cwd=folder)
        return {"-": printed} | {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def check_collisions(command):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.td").write_text("def A;")
        for arguments in "a.td -o ./a.td", "a.td -o x -d ./x":
            done = subprocess.run([*command, *arguments.split()], cwd=folder, capture_output=True)
            assert done.returncode == 1 and b"would overwrite" in done.stderr, done


def check_transcripts(command, folder):
    script = folder / "dagfold.sh"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    script.chmod(0o755)
    run(sys.executable, ROOT / "test/expect.py", script, *(ROOT / "test" / t for t in TRANSCRIPTS))


def check(reference, command, folder):
    for description in descriptions():
        expected, actual = outputs([reference], description), outputs(command, description)
        differing = [name for name in expected | actual if expected.get(name) != actual.get(name)]
        assert len(expected) == 5 and not differing, f"{description[-1]}: {differing} differ"
    check_collisions(command)
    check_transcripts(command, folder)


def start_wine(prefix):
    """Otherwise each run starts a server, whose children hold the pipes open for seconds."""
    prefix.mkdir(exist_ok=True)
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all,err+virtual", LC_ALL="C.UTF-8")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "-p10"], **quiet)
    subprocess.run(["wineboot"], check=True, **quiet)


def main(reference, top, *names):
    reference, top = Path(reference).resolve(), Path(top).resolve()
    for name in names:
        if name in ONLY_COMPILED:
            compile_with_zig(ONLY_COMPILED[name], reference.parent, top / name)
            print(f"{name}: compiles and links")
            continue
        system = RUN_HERE[name]
        program = build(system, top / name)
        if system.runner:
            start_wine(top / "wine")
        check(reference, [*system.runner, program], top / name)
        print(f"{name}: writes the same")


if __name__ == "__main__":
    main(*sys.argv[1:])
