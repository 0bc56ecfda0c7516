"""Random edits with random requests: usage: random_edits.py [COUNT [SEED]]

After each edit, the diagnostics must be those that `dagfold --check` prints for the same text. Now
and then they are also compared, whole, with those of a new server.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import edits
from client import Client, offset, uri

SEVERITIES = {1: "error", 2: "warning", 3: "remark"}
EDITS_TO_A_SERVER = 250


def printed(folder, texts):
    """Each located message as (file, line, column, severity, text)."""
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    command = [os.environ["DAGFOLD"], "Toy.td", "--check"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), texts
    output = done.stderr.decode(errors="replace")
    found = re.findall(r"^(\w+\.td):(\d+):(\d+): (error|warning): (.*)", output, re.M)
    return sorted((name, int(line), int(column), *rest) for name, line, column, *rest in found)


def published(folder, texts, diagnostics):
    found = []
    for name, text in texts.items():
        for each in diagnostics.get(uri(folder / name), []):
            start = each["range"]["start"]
            column = offset(text, start) - offset(text, {**start, "character": 0})
            is_placed = each["range"]["end"] != {"line": 0, "character": 0}
            is_echo = re.match(r"in \w+\.td: ", each["message"])
            if each["severity"] != 3 and is_placed and not is_echo:
                found.append((name, start["line"] + 1, column + 1, SEVERITIES[each["severity"]],
                              each["message"].split("\n")[0]))
    return sorted(found)


def open_all(client, folder, texts):
    for name, text in texts.items():
        if name != "Padding.td":
            client.open(folder / name, text)


class Session:
    def __init__(self, client, folder, random, original):
        self.client, self.folder, self.random = client, folder, random
        self.original, self.texts = original, dict(original)
        self.name, self.near = "Extras.td", 0

    def edit(self):
        """Most edits are soon undone, so that the later stages have something to do."""
        random, client = self.random, self.client
        for name, text in self.original.items():
            if self.texts[name] != text and random.random() < 0.6:
                client.change(self.folder / name, text)
                self.texts[name] = text
        if random.random() < 0.2:
            self.name = random.choice(["Toy.td", "Instructions.td", "Extras.td"])
        path = self.folder / self.name
        begin, end, new = edits.random_edit(random, self.texts[self.name], self.near)
        client.edit(path, begin, end, new)
        self.texts[self.name], self.near = client.texts[uri(path)], begin
        return [edits.send_random_request(client, random, path) for _ in range(random.randrange(4))]

    def reads_all_files(self):
        """A file that its root does not include is analysed alone."""
        return all(re.search(f'^include "{name}"$', self.texts["Toy.td"], re.M)
                   for name in ("Instructions.td", "Extras.td")) and not any(
            sign in self.texts["Toy.td"] for sign in ("/*", "#ifdef"))

    def check(self, with_new_server):
        diagnostics = self.client.all_diagnostics()
        if not self.reads_all_files():
            return 0
        expected = printed(self.folder / "fresh", self.texts)
        actual = published(self.folder, self.texts, diagnostics)
        assert actual == expected, f"{actual}\nis not\n{expected}\nfor {self.texts}"
        if with_new_server:
            with Client() as fresh:
                open_all(fresh, self.folder, self.texts)
                assert fresh.all_diagnostics() == diagnostics, self.texts
        return 1


def run_session(count, seed):
    with tempfile.TemporaryDirectory() as top, Client() as client:
        folder, original = Path(top).resolve(), edits.sample(is_large=seed % 2)
        (folder / "fresh").mkdir()
        for name, text in original.items():
            (folder / name).write_bytes(text.encode())
        open_all(client, folder, original)
        session = Session(client, folder, Random(seed), original)
        compared = 0
        for step in range(count):
            requests = session.edit()
            compared += session.check(with_new_server=step % 25 == 0)
            edits.await_answers(client, requests)
        return compared


def main(count="200", seed="1"):
    count, seed = int(count), int(seed)
    sessions = max(2, count // EDITS_TO_A_SERVER)
    compared = 0
    for each in range(seed, seed + sessions):
        print("seed", each, flush=True)
        compared += run_session(count // sessions, each)
    print(f"{count} edits, {compared} compared")
    assert compared > count * 0.9


if __name__ == "__main__":
    main(*sys.argv[1:])
