"""Check a generated selector with the tools that its users have: compilers and files.

usage: tools.py DAGFOLD CC
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
DAGFOLD, CC = Path(sys.argv[1]).resolve(), sys.argv[2].split()
STRICT = ["-O1", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
TARGET = """include "dagfold/Target.td"
def R : Register<"r">;
def GPR : RegisterClass<"T", [i32], 32, (add R)>;
def I : Instruction { let OutOperandList = (outs GPR:$d); let InOperandList = (ins); }
"""
DRAWN = r"""def "a\"b\\" : Predicate<"1">;
def : Pat<(i32 (abs imm)), (I)>;
def : Pat<(i32 (abs undef)), (I)>, Requires<[!cast<Predicate>("a\"b\\")]>;
def : Pat<(i32 (abs srcvalue)), (I)>;
"""
TABLES_OF_STRUCTS = {
    "df_class_sizes", "df_index_ranges", "df_instruction_rows", "df_names", "df_node_rows",
    "df_operand_rows", "df_shape_rows", "df_sub_register_rows", "df_type_rules",
}
# Selects one i32 node without operands, whose opcode its argument names.
COUNTER = """#include "my-cpu.c"
unsigned my_cpu_host_opcode(void *h, DagfoldNode n) { return *(unsigned *)n; }
unsigned my_cpu_host_type(void *h, DagfoldValue v) { return MY_CPU_TYPE_i32; }
unsigned my_cpu_host_operand_count(void *h, DagfoldNode n) { return 0; }
DagfoldValue my_cpu_host_operand(void *h, DagfoldNode n, unsigned i) { return dagfold_value(n, 0); }
int64_t my_cpu_host_constant(void *h, DagfoldNode n) { return 0; }
bool my_cpu_host_may_fold(void *h, DagfoldNode n, DagfoldNode r) { return true; }
DagfoldNode my_cpu_host_build(void *h, const DagfoldBuild *b) { return b->root; }
void my_cpu_host_replace(void *h, DagfoldValue from, DagfoldValue to) {}
int main(int count, char **words) {
  uint64_t uses[MY_CPU_PATTERNS] = {0};
  unsigned node = dagfold_find(&my_cpu_target, DAGFOLD_OPCODES, words[1]);
  my_cpu_select(&(DagfoldSelector){.uses = uses}, &node);
  return !my_cpu_write_uses(uses, "uses");
}
"""
# Selects an acquiring load, without the hook that knows one and then with it.
ACQUIRE = """#include "arm.h"
#include <stdio.h>
static char load, address;
static DagfoldOrdering ordering;
unsigned arm_host_opcode(void *h, DagfoldNode n) { return n == &load ? ARM_OP_atomic_load : 0; }
unsigned arm_host_type(void *h, DagfoldValue v) { return ARM_TYPE_i32; }
unsigned arm_host_operand_count(void *h, DagfoldNode n) { return n == &load; }
DagfoldValue arm_host_operand(void *h, void *n, unsigned i) { return dagfold_value(&address, 0); }
int64_t arm_host_constant(void *h, DagfoldNode n) { return 0; }
bool arm_host_may_fold(void *h, DagfoldNode n, DagfoldNode r) { return true; }
void arm_host_replace(void *h, DagfoldValue from, DagfoldValue to) {}
unsigned arm_host_use_count(void *h, DagfoldValue v) { return 1; }
DagfoldNode arm_host_chain(void *h, DagfoldNode n) { return NULL; }
DagfoldNode arm_host_glue(void *h, DagfoldNode n) { return NULL; }
bool arm_host_depends(void *h, DagfoldNode user, DagfoldNode n) { return true; }
DagfoldMemory arm_host_memory(void *h, DagfoldNode n) {
  return (DagfoldMemory){.type = ARM_TYPE_i32, .ordering = ordering};
}
DagfoldNode arm_host_build(void *h, const DagfoldBuild *b) {
  puts(dagfold_instruction(&arm_target, b->instruction).name);
  return b->root;
}
static bool yes(const DagfoldCall *call) { return true; }
static bool no(const DagfoldCall *call) { return false; }
int main(void) {
  static bool features[ARM_FEATURES];
  static DagfoldHook *hooks[ARM_HOOKS];
  features[ARM_FEATURE_IsARM] = features[ARM_FEATURE_HasAcquireRelease] = true;
  hooks[ARM_HOOK_addr_offset_none] = hooks[ARM_HOOK_addrmode_imm12] = yes;
  hooks[ARM_HOOK_ldst_so_reg] = no;
  const DagfoldSelector selector = {.features = features, .hooks = hooks};
  ordering = DAGFOLD_MONOTONIC;
  arm_select(&selector, &load);
  ordering = DAGFOLD_ACQUIRE;
  return arm_select(&selector, &load).status;
}
"""


class Tools(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def describe(self, more, name="t.td"):
        (self.folder / name).write_text(TARGET + more)

    def test_header_is_cpp(self):
        if not shutil.which("c++"):
            self.skipTest("no C++ compiler")
        self.call(DAGFOLD, "--gen-isel", HERE / "Coded.td", "-o", "coded.c")
        (self.folder / "user.cc").write_text('#include "coded.h"\nauto select = coded_select;\n')
        self.call("c++", "-std=c++11", *STRICT, "-c", "user.cc")
        self.assertIn(" coded_select\n", self.call("nm", "user.o"))

    def test_source_needs_no_library_and_has_no_state(self):
        self.call(DAGFOLD, "--gen-isel", HERE / "Hooked.td", "-o", "x.c")
        self.call(*CC, "-std=c99", *STRICT, "-fno-pie", "-fno-stack-protector", "-c", "x.c")
        for line in self.call("nm", "x.o").splitlines():
            kind, name = line.split()[-2:]
            self.assertIn(kind, "UTtRr", name)
            if kind.isupper():
                self.assertRegex(name, r"^(hooked_|mem(set|cpy)$)")

    def test_target_without_patterns_in_one_file(self):
        self.describe("")
        (self.folder / "x.c").write_text(self.call(DAGFOLD, "--gen-isel", "t.td"))
        self.call(*CC, "-std=c99", *STRICT, "-c", "x.c")

    def test_images_have_the_bytes_that_the_compiler_makes_of_the_numbers(self):
        self.call(DAGFOLD, "--gen-isel", HERE / "Wide.td", "-o", "x.c")
        tables = re.findall(r"#define (df_\w+) \(\1_image", (self.folder / "x.c").read_text())
        self.assertLessEqual(TABLES_OF_STRUCTS | {"df_graph"}, set(tables))
        writes = "".join(f"fwrite({name}, sizeof {name}, 1, stdout);" for name in tables)
        (self.folder / "main.c").write_text(f'#include "x.c"\n#include <stdio.h>\n'
                                            f"int main(void) {{ {writes} }}\n")
        written = []
        for has_images in "01":
            self.call(*CC, "-std=c99", *STRICT, "-DDAGFOLD_TABLES_ONLY", "-ffunction-sections",
                      "-fdata-sections", "-Wl,--gc-sections", "-DDAGFOLD_HAS_IMAGES=" + has_images,
                      "main.c", "-o", "main")
            written.append(subprocess.check_output(self.folder / "main"))
        self.assertTrue(written[0] == written[1])

    def test_compiler_errors_point_into_the_description(self):
        leaf = "def bad : ImmLeaf<i32, [{\n\n  return oops;\n}]>;\ndef : Pat<(i32 bad), (I)>;\n"
        self.describe(leaf, 'a"??b.td')
        self.call(DAGFOLD, "--gen-isel", 'a"??b.td', "-o", "x.c")
        self.assertIn('a"??b.td:7:10: error', self.call(*CC, "-std=c99", "-c", "x.c", status=1))

    def test_names_that_c_cannot_take_are_refused(self):
        self.describe("")
        for option in ["--prefix=1x", "--prefix=a;b", "--prefix=df", '--host=a"b', '-ox"y.c']:
            output = [] if option.startswith("-o") else ["-o", "x.c"]
            message = self.call(DAGFOLD, "--gen-isel", option, "t.td", *output, status=1)
            self.assertIn("error", message)
        self.assertEqual(os.listdir(self.folder), ["t.td"])

    def test_names_that_collide_take_the_first_free_suffix(self):
        names = ["a+", "a_3", "a-", "a_2+", "a*", "a_5-", "a/", "+", "-"]
        self.describe("".join(f'def "{name}" : Register<"r">;\n' for name in names))
        self.call(DAGFOLD, "--gen-isel", "t.td", "-o", "x.c")
        self.assertEqual(re.findall(r"X_REG_(\w*) =", (self.folder / "x.h").read_text()),
                         ["R", "a", "a_3", "a_2", "a_2_2", "a_4", "a_5", "a_6", "", "_2"])

    def test_code_is_placed_at_its_literal_or_else_at_its_def(self):
        self.describe('class Shared : Predicate<[{ 1 }]>; // a stray " and [{\n'
                      'def A : Shared;\n'
                      'def B : Predicate<\n"2">;\n'
                      'def C : Predicate<\n"3" # " + 4">;\n')
        self.call(DAGFOLD, "--gen-isel", "t.td", "-o", "x.c")
        places = re.findall(r'#line (\d+) "t.td"\n *(.*)', (self.folder / "x.c").read_text())
        self.assertEqual(places, [("5", "1 "), ("8", "2"), ("9", "3 + 4")])

    def test_the_prefix_keeps_clear_of_the_graph_library(self):
        self.describe("def DFG : Target;\n")
        command = [DAGFOLD, "--gen-isel", "--host=dagfold/graph_host.h", "t.td", "-o", "x.c"]
        self.assertIn("cannot be 'dfg'", self.call(*command, "--prefix=dfg", status=1))
        self.call(*command)
        self.assertIn(" isel_dfg_select(", (self.folder / "x.h").read_text())

    def test_unreached_patterns(self):
        nodes = ["imm", "timm", "undef", "imm"]
        self.describe("".join(f"def : Pat<(i32 {node}), (I)>;\n" for node in nodes))
        self.call(DAGFOLD, "--gen-isel", "t.td", "-o", "my-cpu.c")
        (self.folder / "counter.c").write_text(COUNTER)
        self.call(*CC, "-DDAGFOLD_TRACE", "counter.c")
        self.call("./a.out", "imm")
        self.call("./a.out", "undef")
        self.assertEqual(
            self.call(DAGFOLD, "--unreached=uses", "t.td"),
            "t.td:6: timm to (I)\n"
            "t.td:8: imm to (I) (can never win; see --check)\n"
            "2 of 4 patterns were never chosen\n",
        )
        self.describe("def : Pat<(i32 imm), (I)>;\n")
        message = self.call(DAGFOLD, "--unreached=uses", "t.td", status=1)
        self.assertIn("uses:1:1: error: these counts are from another selector", message)
        self.assertIn("another --cover", message)
        message = self.call(DAGFOLD, "--unreached=t.td", "t.td", status=1)
        self.assertIn("t.td:1:1: error: this is not a line", message)

    def test_rules_are_counted(self):
        self.describe('include "dagfold/Rules.td"\ndef n : Nonterminal<i32, 1>;\n'
                      "def : Rule<n, (i32 undef), (ops 1)>;\ndef : Rule<n, (i32 imm), (ops 2)>;\n"
                      "def J : Instruction { let OutOperandList = (outs GPR:$d);"
                      " let InOperandList = (ins i32imm:$n); let Pattern = [(set GPR:$d, n:$n)]; }")
        self.call(DAGFOLD, "--gen-isel", "t.td", "-o", "my-cpu.c")
        (self.folder / "counter.c").write_text(COUNTER)
        self.call(*CC, "-DDAGFOLD_TRACE", "counter.c")
        self.call("./a.out", "undef")
        self.assertEqual(self.call(DAGFOLD, "--unreached=uses", "t.td"),
                         "t.td:8: imm to (n 2)\n1 of 3 patterns were never chosen\n")
        self.assertRegex(self.call(DAGFOLD, "--stats", "t.td"),
                         r"(?s)which rules +2\n +nonterminals +1\n.*opcodes with patterns +2\n")

    def test_each_action_takes_rules_beside_expansions(self):
        shutil.copytree(HERE / "rules", self.folder / "old")
        shutil.copytree(HERE / "rules", self.folder, dirs_exist_ok=True)
        (self.folder / "uses").touch()
        actions = ["--dump", "--dump --format=json", "--dump --format=dot",
                   "--dump=opcode:mul --format=dot", "--check=all", "--check=uncovered", "--stats",
                   "--unreached=uses", "--print-patterns", "--trace-types", "--diff=old",
                   "--gen-isel -o x.c"]  # fmt: skip
        for cover in ["--cover=ranked", "--cover=cheapest"]:
            for action in actions:
                said = self.call(DAGFOLD, cover, *action.split(), "expansions.td")
                self.assertNotIn(str(1 << 28), said)
            self.call(*CC, *STRICT, "-c", "x.c")

    def test_types_that_share_their_code_are_counted_apart(self):
        self.describe('def ANY : RegisterClass<"T", [i8, i32, i64], 64, (add R)>;\n'
                      "def J : Instruction { let OutOperandList = (outs ANY:$d); }\n"
                      + "".join(f"def : Pat<({t} undef), (J)>;\n" for t in ["i8", "i32", "i64"]))
        self.call(DAGFOLD, "--gen-isel", "t.td", "-o", "my-cpu.c")
        self.assertIn("DfVariant variants[]", (self.folder / "my-cpu.c").read_text())
        (self.folder / "counter.c").write_text(COUNTER)
        self.call(*CC, "-DDAGFOLD_TRACE", "counter.c")
        self.call("./a.out", "undef")
        unreached = self.call(DAGFOLD, "--unreached=uses", "t.td")
        self.assertEqual(re.findall(r"t.td:(\d+)", unreached), ["7", "9"])

    def test_stats_give_the_size_of_the_compiled_tables(self):
        for name, word in [("Hooked.td", "uint16_t"), ("Large.td", "uint32_t")]:
            stats = self.call(DAGFOLD, "--stats", HERE / name).split("tables, in bytes")[1]
            sizes = {table: int(size) for table, size in re.findall(r"(\w+) +(\d+)", stats)}
            self.call(DAGFOLD, "--gen-isel", HERE / name, "-o", "x.c")
            self.assertIn(f"typedef {word} DfWord", (self.folder / "x.c").read_text())
            self.call(*CC, "-DDAGFOLD_HAS_IMAGES=0", "-c", "x.c")
            listed = re.findall(r"(\w+) r df_(\w+)", self.call("nm", "-S", "x.o"))
            symbols = {table: int(size, 16) for size, table in listed}
            total = sizes.pop("total")
            self.assertEqual(sizes, {table: symbols[table] for table in sizes})
            self.assertEqual(total, sum(sizes.values()))

    def test_code_keeps_to_its_budget_and_can_be_left_out(self):
        self.describe("".join(f'def n{i} : SDNode<"N{i}", SDTIntLeaf>;\n'
                              f"def : Pat<(i32 (abs (add n{i}, {i}))), (I)>;\n" for i in range(400))
                      + "def : Pat<(i32 (add srcvalue, srcvalue)), (I)>;\n")
        estimate = re.search(r"by estimate +(\d+)", self.call(DAGFOLD, "--stats", "t.td"))
        self.assertIn(int(estimate[1]), range(90 << 10, (96 << 10) + 1))
        self.call(DAGFOLD, "--gen-isel", "--code-budget=32", "t.td", "-o", "x.c")
        source = (self.folder / "x.c").read_text()
        self.assertIn("static bool df_select_add(", source)
        self.assertRegex(source, r"df_run_match\(match, /|df_search_case\(match, /")
        for flags, has_code in [([], True), (["-DDAGFOLD_TABLES_ONLY"], False)]:
            self.call(*CC, *flags, "-c", "x.c")
            self.assertEqual(bool(re.search(r"df_match_\d", self.call("nm", "x.o"))), has_code)

    def test_drawing_of_the_decision_graph(self):
        self.describe(DRAWN)
        drawing = self.call(DAGFOLD, "--dump=opcode:abs", "--format=dot", "t.td")
        labels = dict(re.findall(r'^  (\w+) \[.*label="(.*)"\];$', drawing, re.M))
        edges = re.findall(r'(\w+) -> (\w+) \[.*label="(.*)"', drawing)
        self.assertCountEqual(
            [(labels[start], label, labels[end]) for start, end, label in edges],
            [
                ("opcode of operand 0", "imm", r"I  (abs imm)\l"),
                ("opcode of operand 0", "undef", r"I  (abs undef) [a\"b\\]\l"),
                ("opcode of operand 0", "else", r"I  (abs srcvalue)\l"),
            ],
        )
        message = self.call(DAGFOLD, "--dump=opcode:abz", "--format=dot", "t.td", status=1)
        self.assertIn("did you mean 'abs'?", message)

    def test_only_an_acquiring_load_on_arm_is_lda(self):
        if not os.environ.get("DAGFOLD_CORPUS"):
            self.skipTest("DAGFOLD_CORPUS is not set")
        llvm = Path(os.environ["DAGFOLD_CORPUS"]) / "llvm"
        arm = llvm / "lib/Target/ARM"
        folders = ["-I", arm, "-I", llvm / "include"]
        self.call(DAGFOLD, "--gen-isel", *folders, arm / "ARM.td", "-o", "arm.c")
        (self.folder / "acquire.c").write_text(ACQUIRE)
        self.call(*CC, "acquire.c", "arm.c")
        self.assertEqual(self.call("./a.out"), "LDRi12\nLDA\n")


unittest.main(argv=sys.argv[:1])
