"""The server's memory must not grow with the number of edits: usage: memory.py [COUNT]"""

import re
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

import edits
from client import Client, uri

# In KiB. The heap does not shrink, so it takes a step up when more analyses overlap than ever did.
# A leak shows in most stretches of the run, and those steps in few.
TYPICAL_GROWTH_PER_EDIT = 1
TOTAL_GROWTH = 8192
STRETCH = 50


def resident(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def sizes_over_edits(client, path, count):
    """After each edit, in KiB. Every second edit undoes the one before it."""
    random, original, sizes = Random(1), client.texts[uri(path)], []
    for step in range(count):
        if step % 2:
            client.change(path, original)
        else:
            client.edit(path, *edits.random_edit(random, original, 0))
        edits.await_answers(client, [edits.send_random_request(client, random, path)])
        client.all_diagnostics()
        sizes.append(resident(client))
    return sizes


def main(count="1000"):
    if not Path("/proc/self/status").exists():
        return 77
    with tempfile.TemporaryDirectory() as folder, Client() as client:
        for name, text in edits.sample(is_large=False).items():
            Path(folder, name).write_bytes(text.encode())
        client.open(Path(folder, "Extras.td"))
        sizes = sizes_over_edits(client, Path(folder, "Extras.td"), int(count))
    marks = sizes[len(sizes) // 5::STRETCH]
    print("KiB:", *marks)
    growth = statistics.median(after - before for before, after in zip(marks, marks[1:]))
    return growth > TYPICAL_GROWTH_PER_EDIT * STRETCH or marks[-1] - marks[0] > TOTAL_GROWTH


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
