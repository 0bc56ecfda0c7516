"""Finding a file's root and include folders."""

import shutil
import subprocess
import unittest

from client import Client, FolderTest, uri

# The server tells which root it chose by what that root dumps.
SHOW_ROOT = "dump Root;\n"


def root_text(name, *includes):
    return f'defvar Root = "{name}";\n' + "".join(f'include "{each}"\n' for each in includes)


class Roots(FolderTest):
    def messages(self, name, *options, **settings):
        with Client(None, *options, **settings) as client:
            client.open(self.folder / name)
            return [each["message"] for each in sum(client.all_diagnostics().values(), [])]

    def test_through_several_includes_and_folders(self):
        self.write("Top.td", root_text("top", "parts/Middle.td"))
        self.write("parts/Middle.td", 'include "Leaf.td"')
        self.write("parts/Leaf.td", SHOW_ROOT)
        self.assertEqual(self.messages("parts/Leaf.td"), ["top"])

    def test_includes_in_comments_and_strings_do_not_count(self):
        self.write("A.td", '// include "Leaf.td"\n/* /* */ include "Leaf.td" */\n'
                           'defvar a = [{ include "Leaf.td" }]; defvar b = "include " # "Leaf.td";')
        self.write("B.td", root_text("b", "Leaf.td"))
        self.write("Leaf.td", SHOW_ROOT)
        self.assertEqual(self.messages("Leaf.td"), ["b"])

    def test_an_include_that_is_switched_off(self):
        self.write("A.td", 'defvar Root = "a";\n#ifdef ON\ninclude "Leaf.td"\n#endif\n')
        self.write("Leaf.td", SHOW_ROOT)
        self.assertIn("'Root'", self.messages("Leaf.td")[0])
        self.assertEqual(self.messages("Leaf.td", "-DON"), ["a"])
        with Client() as client:
            client.open(self.folder / "A.td")
            client.all_diagnostics()
            client.open(self.folder / "Leaf.td")
            self.assertIn("'Root'", client.diagnostics(self.folder / "Leaf.td")[0]["message"])

    def test_findings_follow_the_cover(self):
        self.write("M.td", """include "dagfold/Target.td"
            def R : Register<"r">;
            def GPR : RegisterClass<"T", [i32], 32, (add R)>;
            class Op<int cost> : Instruction {
              let OutOperandList = (outs GPR:$d);
              let Pattern = [(set GPR:$d, (i32 0))];
              let Cost = cost;
            }
            def Dear : Op<2>;
            def Cheap : Op<1>;""")
        self.assertIn("Cheap can never win", self.messages("M.td")[0])
        self.assertIn("Dear can never win", self.messages("M.td", "--cover=cheapest")[0])

    def test_a_root_that_appears_on_disk(self):
        leaf = self.write("Leaf.td", SHOW_ROOT)
        with Client() as client:
            client.open(leaf)
            self.assertEqual(client.diagnostics(leaf)[0]["severity"], 1)
            top = self.write("Top.td", root_text("top", "Leaf.td"))
            client.notify("workspace/didChangeWatchedFiles",
                          {"changes": [{"uri": uri(top), "type": 1}]})
            self.assertEqual([each["message"] for each in client.diagnostics(leaf)], ["top"])

    def test_a_circle_of_includes(self):
        self.write("A.td", '#ifndef A\n#define A\ninclude "B.td"\ndump "a";\n#endif\n')
        self.write("B.td", '#ifndef B\n#define B\ninclude "A.td"\n#endif\n')
        self.assertEqual(self.messages("B.td"), ["a"])

    def test_the_layout_of_llvm(self):
        self.write("llvm/CMakeLists.txt", "")
        self.write("llvm/include/llvm/Target/Base.td", "class Base;")
        self.write("llvm/include/llvm/Target/Extra/Piece.td", SHOW_ROOT)
        self.write("llvm/lib/Target/Z/Another.td", root_text("another", "ZInstr.td"))
        self.write("llvm/lib/Target/Z/Z.td", root_text(
            "z", "llvm/Target/Base.td", "ZInstr.td", "llvm/Target/Extra/Piece.td"))
        self.write("llvm/lib/Target/Z/ZInstr.td", "def I : Base;" + SHOW_ROOT)
        self.write("mlir/include/mlir/Ops.td", 'include "llvm/Target/Base.td"\ndump "ops";')
        self.assertEqual(self.messages("llvm/lib/Target/Z/ZInstr.td"), ["z", "z"])
        self.assertEqual(self.messages("llvm/include/llvm/Target/Extra/Piece.td"), ["z", "z"])
        self.assertEqual(self.messages("mlir/include/mlir/Ops.td"), ["ops"])
        # It makes sense alone, so no target is loaded for it.
        self.assertEqual(self.messages("llvm/include/llvm/Target/Base.td"), [])

    def test_a_root_far_away_in_the_workspace(self):
        self.write("targets/z/Top.td", root_text("top", "common/deep/Leaf.td"))
        self.write("common/deep/Leaf.td", SHOW_ROOT)
        self.assertEqual(self.messages("common/deep/Leaf.td", root=self.folder), ["top"])

    def test_a_new_file_joins_the_root_that_comes_to_include_it(self):
        top, leaf = self.write("Top.td", root_text("top")), self.folder / "Leaf.td"
        with Client() as client:
            client.open(top)
            client.open(leaf, SHOW_ROOT)
            self.assertEqual(client.diagnostics(leaf)[0]["severity"], 1)
            client.change(top, root_text("top", "Leaf.td"))
            self.assertEqual([each["message"] for each in client.diagnostics(leaf)], ["top"])
            client.change(top, root_text("top"))
            self.assertEqual(client.diagnostics(leaf)[0]["severity"], 1)

    def test_a_shared_file_counts_for_every_open_root(self):
        shared = self.write("Shared.td", "class Shape;")
        roots = [self.write(f"{name}.td", 'include "Shared.td"\ndef X : Shape;') for name in "AB"]
        with Client() as client:
            for path in *roots, shared:
                client.open(path)
            client.change(shared, "def Y : Lost;")
            counts = {name: len(found) for name, found in client.all_diagnostics().items()}
            self.assertEqual(counts, {uri(path): 1 for path in [*roots, shared]})

    def test_a_file_that_is_opened_through_a_link(self):
        self.write("real/Top.td", root_text("top", "Leaf.td"))
        self.write("real/Leaf.td", "")
        (self.folder / "link").symlink_to("real")
        with Client() as client:
            client.open(self.folder / "real/Top.td")
            client.all_diagnostics()
            client.open(self.folder / "link/Leaf.td", SHOW_ROOT)
            self.assertEqual(client.diagnostics(self.folder / "link/Leaf.td")[0]["message"], "top")


class CompileCommands(FolderTest):
    FORMS = [
        '--- !FileInfo:\n  filepath: "{root}"\n  includes: "{folder}/none;{folder}/far/away"\n',
        "# a comment\r\n---\r\nincludes: '{folder}/far/away'\r\nfilepath: {root}\r\n...\r\n",
        '--- !FileInfo:\n  filepath: "/other.td"\n  includes: ""\n'
        '--- !FileInfo:\n  filepath: "{root}"\n  includes: "{folder}/far/away"\n',
        '--- {{filepath: "{root}", includes: "{folder}/far/away"}}\n',
    ]

    def setUp(self):
        super().setUp()
        self.write("far/away/Base.td", "class Base;")
        self.root = self.write("src/Top.td", 'include "Base.td"\ndef A : Base;\n')

    def database(self, name, form):
        return self.write(name, form.format(root=self.root, folder=self.folder))

    def is_found(self, program, *options):
        with Client(program, *options, stderr=subprocess.DEVNULL) as client:
            client.open(self.root)
            return not client.next_diagnostics(self.root)

    def check_options(self, program):
        self.assertFalse(self.is_found(program))
        self.assertTrue(self.is_found(program, f"--tablegen-extra-dir={self.folder}/far/away"))
        for form in self.FORMS:
            with self.subTest(form):
                option = f"--tablegen-compilation-database={self.database('db.yml', form)}"
                self.assertTrue(self.is_found(program, option))

    def test_options(self):
        self.check_options(None)

    @unittest.skipUnless(shutil.which("tblgen-lsp-server-22"), "LLVM's server is not installed")
    def test_llvms_server_reads_them_alike(self):
        self.check_options("tblgen-lsp-server-22")

    def test_one_in_the_build_folder_is_found(self):
        self.database("build/tablegen_compile_commands.yml", self.FORMS[0])
        self.assertTrue(self.is_found(None))

    def test_it_leads_to_the_root(self):
        self.database("build/tablegen_compile_commands.yml", self.FORMS[0])
        base = self.folder / "far/away/Base.td"
        with Client() as client:
            client.open(base, "")
            self.assertEqual(list(client.all_diagnostics()), [uri(self.root)])

    def test_faults_are_shown(self):
        broken = self.database("broken.yml", "what is this\n" + self.FORMS[0])
        options = [f"--tablegen-compilation-database={path}" for path in (broken, "/none.yml")]
        with Client(None, *options, stderr=subprocess.DEVNULL) as client:
            client.open(self.root)
            self.assertEqual(client.all_diagnostics(), {})
            self.assertEqual([shown["message"] for shown in client.shown], [
                f"{broken}:1: expected an entry with filepath and includes",
                "cannot read /none.yml"])


if __name__ == "__main__":
    unittest.main()
