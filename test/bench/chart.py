"""Draw the generator's speed from the table in docs/performance.md: chart.py PAGE > CHART.svg"""

import re
import sys
from pathlib import Path

LEFT, WIDTH, ROW, GAP, TOP = 170, 440, 18, 10, 34
INK, BAR = "#24292f", "#3572b0"


def rows_of(page: str) -> list[tuple[str, str, float]]:
    """The job, if the row is its first; the target; and how many times as fast."""
    found = re.findall(r"^\| (?:`(\w+)` )?\| (\w+) \| [\d.]+ s, .*? MiB \| .*? MiB \| ([\d.]+)x",
                       page, re.M)
    return [(job, target, float(ratio)) for job, target, ratio in found]


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{words}</text>'


def main() -> None:
    rows = rows_of(Path(sys.argv[1]).read_text(encoding="utf-8"))
    scale, y = WIDTH / max(ratio for _, _, ratio in rows), TOP
    parts = [text(12, 24, "Times as fast as llvm-tblgen", ' font-weight="bold"')]
    for job, target, ratio in rows:
        y += GAP if job else 0
        if job:
            parts.append(text(12, y + 12, job, ' font-family="monospace"'))
        parts += [
            text(LEFT - 8, y + 12, target, ' text-anchor="end"'),
            f'<rect x="{LEFT}" y="{y + 1}" width="{ratio * scale:.0f}" height="{ROW - 4}"'
            f' fill="{BAR}"/>',
            text(LEFT + ratio * scale + 6, y + 12, f"{ratio:g}x"),
        ]
        y += ROW
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 60}" height="{y + GAP}"'
          f' font-family="sans-serif" font-size="13" fill="{INK}">',
          '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
