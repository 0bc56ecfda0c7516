"""Inputs that can be made in any size."""

from collections.abc import Callable

# The arguments, the usual size, and for a size the text of in.td, or of each file by its path.
Shape = tuple[str, int, Callable[[int], str | dict[str, str]]]


def each(template: str, count: int) -> str:
    return "".join(template.format(i + 1, i) for i in range(count))


def listed(template: str, count: int) -> str:
    return each(template + ",", count)[:-1]
