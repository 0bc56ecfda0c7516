"""Follow a page of the docs with an installed dagfold: usage: tutorial.py PAGE BUILD_FOLDER

A block marked file=NAME is appended to that file. In a console block each command must succeed,
and must print the lines that follow it, if there are any. With a folder after the arguments, the
commands run in a copy of that, with the dagfold that was built, and the other blocks must quote it.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def install(build, root):
    """Gives the environment of someone who has it installed."""
    subprocess.run(["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", root],
                   check=True)
    return {**os.environ, "LC_ALL": "C",
            "PATH": f"{next(root.glob('**/bin/dagfold')).parent}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(next(root.glob("**/dagfold.pc")).parent),
            "PKG_CONFIG_SYSROOT_DIR": str(root)}


def main(tutorial, build, example=None):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        print("skipped: the tutorial's code is for x86-64 Linux")
        return 77
    compared = 0
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as work:
        if example:
            shutil.copytree(example, work, dirs_exist_ok=True)
            environment = {**os.environ, "PATH": f"{Path(build).resolve()}:{os.environ['PATH']}"}
        else:
            environment = install(build, Path(root))
        blocks = re.findall(r"^```(\S.*?)\n(.*?)^```$", Path(tutorial).read_text(), re.M | re.S)
        for kind, text in blocks:
            if kind != "console" and example:
                assert any(text in file.read_text() for file in Path(example).iterdir()), text
                continue
            if kind != "console":
                with Path(work, kind.split("file=")[1]).open("a") as file:
                    file.write(text)
                continue
            for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
                done = subprocess.run(command, shell=True, cwd=work, env=environment, text=True,
                                      stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
                print(f"$ {command}\n{done.stdout}", end="")
                assert done.returncode == 0 and expected in ("", done.stdout), expected
                compared += expected != ""
    assert compared
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
