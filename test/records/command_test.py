"""The command line, files as people save them, and what becomes of outputs when a run fails."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DAGFOLD = str(Path(sys.argv.pop(1)).resolve())
TEXT = '// naïve\n#define A\n#ifdef A\ndef X { string s = "é"; code c = [{a\nb}]; }\n#endif\n'
LARGE = "foreach i = 0...99999 in def X#i { int n = i; }"


class Command(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("a.td").write_text(TEXT)

    def dagfold(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([DAGFOLD, *arguments], stderr=subprocess.PIPE, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr.decode() if status else done.stdout

    def test_spellings_of_options_agree(self):
        Path("dir").mkdir()
        Path("dir/b.td").write_text("#ifdef M\ndef B;\n#endif")
        Path("a.td").write_text('include "b.td"')
        expected = self.dagfold("--print-records", "-I", "dir", "-D", "M", "a.td")
        self.assertIn(b"def B", expected)
        self.assertEqual(self.dagfold("a.td", "-print-records", "-Idir", "-DM"), expected)
        self.assertEqual(
            self.dagfold("-I=dir/", "-D=M", "-o", "-", input=b'include "b.td"'), expected
        )

    def test_bad_command_lines_say_what_to_do(self):
        for arguments, advice in [
            (["-gen-dag-isel"], "--gen-isel"),
            (["-gen-asm-writer"], "LLVM's back end -gen-asm-writer"),
            (["-dump-jsno"], "did you mean --dump-json"),
            (["-d", "a.d"], "-d needs -o"),
            (["-DX=1"], "name of a macro"),
            (["-j", "0"], "from 1"),
            (["b.td"], "one input"),
            (["--dump-json", "--print-records", "-o", "x"], "each action needs one -o"),
            (["--field=nope"], "no record has a field"),
        ]:
            self.assertIn(advice, self.dagfold(*arguments, "a.td", status=1))
        self.assertEqual(os.listdir(), ["a.td"])

    def test_unused_parameters_warn_unless_silenced(self):
        for options, warnings in ([], 1), (["--no-warn-on-unused-template-args"], 0):
            text = b"class C<int used, int spare> { int n = used; }"
            done = subprocess.run([DAGFOLD, *options], input=text, capture_output=True, check=True)
            self.assertEqual(
                done.stderr.count(b"warning: unused template argument: C:spare"), warnings
            )

    def test_saved_forms_give_the_clean_result(self):
        clean, text = self.dagfold("a.td"), TEXT.encode()
        for saved in text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, text.rstrip():
            Path("é è.td").write_bytes(saved)
            self.assertEqual(self.dagfold("é è.td"), clean)
            self.assertEqual(self.dagfold(input='include "é è.td"'.encode()), clean)

    def test_utf16_is_named(self):
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            self.assertIn("UTF-16", self.dagfold(input=TEXT.encode(encoding), status=1))

    def test_threads_change_neither_output_nor_messages(self):
        Path("b.td").write_text(
            "".join(f'def B{i} {{ string s = "t{i}"; }}\n' for i in range(9000))
        )
        many_errors = "".join(f"def E{i} : Missing;\n" for i in range(200))
        for text in (
            'dump "first"; include "b.td"\n#define A\n#define A\ndump B8999.s;',
            'def A : Missing; include "b.td" def C : Missing; def D { int; }\ndef ;;',
            many_errors + 'include "b.td" def ;;',
        ):
            one, two = (
                subprocess.run([DAGFOLD, threads], input=text, capture_output=True, text=True)
                for threads in ("-j1", "-j2")
            )
            self.assertIn("<stdin>:", one.stderr)
            self.assertEqual((one.stdout, one.stderr), (two.stdout, two.stderr))

    def test_one_load_writes_several_outputs(self):
        self.dagfold("--dump-json", "-o", "j", "--print-records", "-o", "r", "a.td")
        self.assertEqual(Path("j").read_bytes(), self.dagfold("--dump-json", "a.td"))
        self.assertEqual(Path("r").read_bytes(), self.dagfold("a.td"))

    def test_depfile_escapes_paths(self):
        Path("x $y#.td").write_text("")
        self.dagfold("-o", "o ut", "-d", "d", input=b'include "x $y#.td" include "a.td"')
        self.assertEqual(Path("d").read_text(), "o\\ ut: a.td x\\ $$y\\#.td\n")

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


if __name__ == "__main__":
    unittest.main()
