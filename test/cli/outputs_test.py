"""No file is lost: by a collision of paths, or by a run that fails."""

import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from command import DAGFOLD, TEXT, TOY, Command

LARGE = "foreach i = 0...99999 in def X#i { int n = i; }"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class Outputs(Command):
    def test_one_load_writes_several_outputs(self):
        self.dagfold("--dump-json", "-o", "j", "--print-records", "-o", "r", "a.td")
        self.assertEqual(Path("j").read_bytes(), self.dagfold("--dump-json", "a.td"))
        self.assertEqual(Path("r").read_bytes(), self.dagfold("a.td"))

    def test_write_if_changed_keeps_the_file(self):
        self.dagfold("a.td", "-o", "out")
        os.utime("out", (1, 1))
        self.dagfold("a.td", "-o", "out", "--write-if-changed")
        self.assertEqual(os.stat("out").st_mtime, 1)
        self.dagfold("a.td", "-o", "out", "--write-if-changed", "--dump-json")
        self.assertNotEqual(os.stat("out").st_mtime, 1)
        self.assertEqual(sorted(os.listdir()), ["a.td", "out"])

    def test_a_link_is_written_through(self):
        Path("real").write_text("old")
        Path("link").symlink_to("real")
        self.dagfold("a.td", "-o", "link")
        self.assertTrue(Path("link").is_symlink())
        self.assertIn("def X", Path("real").read_text())

    def assert_untouched(self):
        self.assertEqual(Path("out").read_text(), "old")
        self.assertEqual(sorted(os.listdir()), ["a.td", "out"])

    def test_an_error_touches_no_output(self):
        Path("out").write_text("old")
        self.dagfold("-o", "out", "-d", "d", input=b"def A : Missing;", status=1)
        self.dagfold(
            "a.td", "--print-records", "-o", "out", "--dump-json", "-o", "no/dir", status=1
        )
        self.assert_untouched()

    def test_a_failed_write_touches_no_output(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        Path("out").write_text("old")
        self.assertIn(
            "cannot write out",
            self.dagfold("-o", "out", input=LARGE.encode(), status=1, preexec_fn=limit),
        )
        self.assertIn("No space", self.dagfold("a.td", "-o", "/dev/full", status=1))
        self.assert_untouched()

    def test_a_closed_pipe_or_a_kill_is_no_success_and_leaves_nothing(self):
        Path("a.td").write_text(LARGE)
        Path("out").write_text("old")
        for stop in None, signal.SIGTERM, signal.SIGKILL:
            # The first output is complete while the second waits for its reader.
            command = [DAGFOLD, "a.td", "--print-records", "-o", "out", "--dump-json", "-o", "-"]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                process.stdout.read(1)
                process.send_signal(stop) if stop else process.stdout.close()
                self.assertNotEqual(process.wait(), 0)
            self.assert_untouched()

    def shell(self, command, status=0):
        script = f'dagfold() {{ "{DAGFOLD}" "$@"; }}; TOY="{TOY}"; {command}'
        done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, command + "\n" + done.stderr)
        return done.stderr

    def test_collisions_are_refused_by_identity(self):
        self.shell("mkdir d; ln -s d e; ln -s a.td soft; ln a.td hard; ln -s new dangling")
        self.shell("""echo 'include "a.td"' >m.td; echo mine | tee toy.h d/host.h log >counts""")
        Path("flags").write_text("a.td")
        before = contents()
        for arguments in [
            "a.td -o a.td",
            "a.td -o d/../a.td",
            "a.td -o soft",
            "soft -o hard",
            "m.td -o a.td",
            "a.td -o x -d ./a.td",
            "a.td -o x -d ./x",
            "-o a.td <a.td",
            "a.td >>a.td",
            "a.td -o /dev/stdout >>a.td",
            "@flags -o flags",
            "a.td --dump-json -o d/x --print-records -o e/x",
            "a.td --dump-json -o new --print-records -o dangling",
            "a.td --dump-json -o log --print-records -o - >>log",
            "$TOY --gen-isel -o q.c --dump-json -o q.h",
            "$TOY --gen-isel -o q.c -d q.h",
            "$TOY --gen-isel -o toy.c",
            "$TOY --gen-isel --host=toy.h -o toy.c",
            "$TOY --gen-isel --host=toy.h -o d/toy.c",
            "$TOY --gen-isel --host=host.h -o d/x.c -d e/host.h",
            "$TOY --gen-isel --host=host.h -o x.c --dump-json -o d/host.h",
            "$TOY --unreached=counts -o counts",
            "$TOY --gen-isel --profile=counts -o counts",
            "$TOY --stats --profile=counts -o counts",
        ]:
            self.assertIn("would overwrite", self.shell("dagfold " + arguments, status=1))
            self.assertEqual(contents(), before, arguments)

    def test_what_may_be_shared_or_replaced(self):
        self.shell("dagfold a.td --dump-json -o /dev/null --print-records -o /dev/null")
        self.shell(": >t.h; dagfold $TOY --gen-isel -o t.c && dagfold $TOY --gen-isel -o t.c")
        self.shell("dagfold a.td -o " + "n" * 255)

    def test_descriptors_are_written_in_place(self):
        listing = self.dagfold("a.td").decode()
        Path("link").symlink_to("/dev/stdout")
        for path in "/dev/stdout", "/dev/fd/1", "/dev/fd/3", "link":
            for redirection, start in (">>", "old\n"), (">", ""):
                both = f"--print-records -o {path} " * 2
                group = f"{{ echo A; dagfold a.td {both} 3>&1; echo B; }}"
                self.shell(f"echo old >log; {group} {redirection}log")
                self.assertEqual(Path("log").read_text(), f"{start}A\n{listing * 2}B\n")
        self.assertIn("cannot write", self.shell("dagfold a.td -o /dev/fd/9", status=1))

    def test_links_are_followed_to_files_that_do_not_exist_yet(self):
        self.shell("mkdir d gen; ln -s ../gen/out d/second; ln -s d/second first; ln -s loop loop")
        self.dagfold("a.td", "-o", "first")
        self.assertTrue(Path("first").is_symlink() and Path("d/second").is_symlink())
        self.assertIn("def X", Path("gen/out").read_text())
        self.assertIn("cannot write loop", self.dagfold("a.td", "-o", "loop", status=1))

    def test_a_read_only_file_is_respected(self):
        self.dagfold("a.td", "-o", "out")
        os.chmod("out", 0o444)
        self.dagfold("a.td", "-o", "out", "--write-if-changed")
        Path("a.td").write_text(TEXT + "def Y;")
        before = contents()
        arguments = "a.td --dump-json -o other --print-records -o out".split()
        self.assertIn("read-only", self.dagfold(*arguments, status=1))
        self.assertEqual(contents(), before)


if __name__ == "__main__":
    unittest.main()
