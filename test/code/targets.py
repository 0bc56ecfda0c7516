"""Find the targets of an LLVM tree."""

from pathlib import Path


def targets_of(llvm: Path) -> list[list[Path]]:
    """For each target, its file and then the folders to search for includes."""
    folder = llvm / "lib/Target"
    return [
        [file, file.parent, llvm / "include", folder]
        for file in sorted(folder.glob("*/*.td"))
        if file.stem in (file.parent.name, "PPC", "R600")
    ]
