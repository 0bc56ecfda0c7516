"""The server's memory must not grow with the number of edits: usage: memory.py [COUNT]"""

import re
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

import edits
from client import Client, uri

ALLOWED_GROWTH = 2048  # KiB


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
    fifth = len(sizes) // 5
    early, late = statistics.median(sizes[fifth:2 * fifth]), statistics.median(sizes[-fifth:])
    print(f"{early:.0f} KiB early, {late:.0f} KiB late")
    return late > early + ALLOWED_GROWTH


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
