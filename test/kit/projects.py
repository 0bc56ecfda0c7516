"""Use dagfold from other projects: usage: projects.py SOURCE_ROOT tarball|cross

Each fetches the source outside the checkout, and builds examples/project with it as a Meson
subproject. tarball also installs it, and builds against that with Make, CMake and Meson. cross
fetches it with git, and builds for RISC-V.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CROSS_FILE = """[binaries]
c = 'riscv64-linux-gnu-gcc'
ar = 'riscv64-linux-gnu-ar'
strip = 'riscv64-linux-gnu-strip'
[built-in options]
c_link_args = ['-static']
[host_machine]
system = 'linux'
cpu_family = 'riscv64'
cpu = 'riscv64'
endian = 'little'
"""
PROVIDE = "[provide]\ndependency_names = dagfold\nprogram_names = dagfold\n"
MC_PROJECT = """cmake_minimum_required(VERSION 3.20)
project(power C)
find_package(dagfold REQUIRED)
add_executable(power power.c)
dagfold_generate(power INPUT Tiny.td OUTPUT tiny MC)
dagfold_generate(power INPUT Tiny.td MC OPTIONS --prefix=other --big-endian)
"""
# Unoptimised, since these tests are about the plumbing.
QUICK = ["--buildtype=plain", "-Db_lto=false"]


def run(*command, cwd=None, **variables):
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **variables}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}"
    return done.stdout


def make_repository(root, repository):
    """The source as it is now, whether or not it is committed, or even in git."""
    def is_foreign(path):
        return path.name in (".git", "__pycache__") or (path / "meson-private").is_dir()

    shutil.copytree(root, repository, symlinks=True,
                    ignore=lambda folder, names: [n for n in names if is_foreign(Path(folder, n))])
    run("git", "init", "-q", cwd=repository)
    run("git", "add", "-A", cwd=repository)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
        "-c", "commit.gpgsign=false", "commit", "-qm", "Snapshot", cwd=repository)


def fetch_tarball(repository, work):
    run("meson", "setup", work / "dist", repository)
    run("meson", "dist", "-C", work / "dist", "--no-tests", "--formats=gztar")
    (tarball,) = (work / "dist/meson-dist").glob("*.tar.gz")
    run("tar", "-xf", tarball, "-C", work)
    folder = tarball.name.removesuffix(".tar.gz")
    wrap = (f"[wrap-file]\ndirectory = {folder}\nsource_url = {tarball.as_uri()}\n"
            f"source_filename = {tarball.name}\n"
            f"source_hash = {hashlib.sha256(tarball.read_bytes()).hexdigest()}\n")
    return work / folder, wrap


def fetch_git(repository, work):
    run("git", "clone", "-q", repository.as_uri(), work / "clone")
    return work / "clone", f"[wrap-git]\nurl = {repository.as_uri()}\nrevision = HEAD\n"


def check_project(source, project, configure, build, program, wrap=None, **variables):
    shutil.copytree(source / "examples/project", project)
    if wrap:
        (project / "subprojects").mkdir()
        (project / "subprojects/dagfold.wrap").write_text(wrap + PROVIDE)
    if configure:
        run(*configure, cwd=project, **variables)

    def built():
        run(*build, cwd=project, **variables)
        return run(*program, cwd=project), (project / program[-1]).stat().st_mtime_ns

    output, time = built()
    assert "\taddi %1, %0, 42\n" in output, output
    assert built()[1] == time, f"{project.name} rebuilds though nothing has changed"
    included = project / "CalcInstructions.td"
    included.write_text(included.read_text().replace('"addi ', '"plus '))
    output, time = built()
    assert "\tplus %1, %0, 42\n" in output, f"{project.name} missed a change:\n{output}"
    assert built()[1] == time, f"{project.name} keeps rebuilding after a change"
    print(f"{project.name}: builds, runs and rebuilds")


def check_installation(prefix, work, variables):
    dagfold = prefix / "bin/dagfold"
    version = run("pkg-config", "--modversion", "dagfold", **variables).strip()
    assert version in run(dagfold, "--version")
    if subprocess.run(["pkg-config", "--atleast-version=2.14", "jansson"]).returncode == 0:
        assert version in run(prefix / "bin/dagfold-lsp", "--version")
    page = (prefix / "share/man/man1/dagfold.1").read_text().replace("\\-", "-")
    listed = [line.split()[0] for line in run(dagfold, "--help").splitlines() if line[:3] == "  -"]
    assert listed and all(f".TP\n\\fB\\&{option}" in page for option in listed), page
    assert (prefix / "share/dagfold/include/dagfold/Target.td").is_file()
    (work / "use.cpp").write_text('#include "calc.h"\n#include <dagfold/graph_host.h>\n'
                                  "int main() {\n  DfgOptions options = {};\n"
                                  "  options.target = &calc_target;\n"
                                  "  return !dfg_open(&options);\n}\n")
    flags = run("pkg-config", "--cflags", "--libs", "dagfold", **variables).split()
    run("c++", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Imake", "use.cpp", "make/calc.o",
        *flags, cwd=work)
    run("./a.out", cwd=work)


def check_machine_code(source, project, prefix):
    shutil.copytree(source / "examples/jit", project)
    (project / "CMakeLists.txt").write_text(MC_PROJECT)
    run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=project)
    run("cmake", "--build", "build", cwd=project)
    assert "other_emit_RET" in (project / "build/dagfold/power/Tiny_mc.h").read_text()


def check_installed(source, work):
    prefix = work / "prefix"
    run("meson", "setup", work / "build", source, f"--prefix={prefix}", "--libdir=lib", *QUICK)
    run("meson", "install", "-C", work / "build")
    installed = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    check_project(source, work / "make", None, ["make"], ["./calc"], **installed)
    check_installation(prefix, work, installed)
    meson = ["meson", "setup", "build", *QUICK]
    ninja = ["ninja", "-C", "build"]
    check_project(source, work / "meson", meson, ninja, ["build/calc"], **installed,
                  PATH=f"{prefix}/bin:{os.environ['PATH']}")
    moved = prefix.rename(work / "moved prefix")
    for generator in ["Unix Makefiles", "Ninja"]:
        check_project(source, work / f"cmake {generator}",
                      ["cmake", "-B", "build", "-G", generator, f"-DCMAKE_PREFIX_PATH={moved}"],
                      ["cmake", "--build", "build"], ["build/calc"])
    check_machine_code(source, work / "machine code", moved)


def check_subproject(source, wrap, work, is_cross):
    (work / "cross.ini").write_text(CROSS_FILE)
    meson = ["meson", "setup", "build", "--force-fallback-for=dagfold", *QUICK]
    meson += [f"--cross-file={work}/cross.ini"] if is_cross else []
    program = ["qemu-riscv64", "build/calc"] if is_cross else ["build/calc"]
    check_project(source, work / "subproject", meson, ["ninja", "-C", "build"], program, wrap)


def main(root, way):
    native = ["make", "cmake", "c++", "pkg-config"]
    for tool in ["git", *(["riscv64-linux-gnu-gcc", "qemu-riscv64"] if way == "cross" else native)]:
        if not shutil.which(tool):
            print(f"skipped: {tool} is not installed")
            return 77
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        make_repository(root, work / "repository")
        source, wrap = (fetch_tarball if way == "tarball" else fetch_git)(work / "repository", work)
        if way == "tarball":
            check_installed(source, work)
        check_subproject(source, wrap, work, way == "cross")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
