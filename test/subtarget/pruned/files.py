"""Check the files that --gen-isel and --gen-mc write for one machine, as a host would use them.

usage: files.py DAGFOLD CC SELECTORS COMPILE_SELECTOR Small|Corpus
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
DAGFOLD, SELECTORS = Path(sys.argv[1]).resolve(), Path(sys.argv[3]).resolve()
CC = [*shlex.split(sys.argv[2]), "-std=c99", "-Werror", "-I."]
COMPILE_SELECTOR = " ".join([sys.argv[4], *(flag for flag in CC if flag[:2] == "-W"), "-O0"])
PLAIN, RULED = [HERE / "Plain.td"], [HERE / "Ruled.td", "-I", HERE]
# Prints what the chooser returns for its arguments, and then each flag: on, off or open.
CHOOSER = """#include "x.h"
#include <stdio.h>
int main(int count, char **words) {
  bool flags[T_FEATURES] = {0}, is_open[T_FEATURES] = {0};
  t_compute_features(flags, flags);
  const char *const refused = t_choose_features(NULL, count > 1 ? words[1] : NULL, flags, is_open);
  printf("%s:", refused ? refused : "taken");
  for (unsigned i = 1; i < T_FEATURES; i++)
    if (flags[i])
      printf(" %s%s", dagfold_name(&t_target, DAGFOLD_FEATURES, i), is_open[i] ? "?" : "");
  return 0;
}
"""
# Prints the instructions that the selector describes, and then those of the machine code.
LISTER = """#include "x.h"
#include "m.h"
#include <stdio.h>
int main(void) {
  const DagfoldTarget *const targets[] = {&t_target, &t_mc_target};
  for (unsigned i = 0; i < 2; i++)
    for (unsigned number = T_INSN_MUL; number < T_INSNS; number++) {
      const char *const name = dagfold_instruction(targets[i], number).name;
      const bool is_found = dagfold_find_instruction(targets[i], name) == (*name ? number : 0);
      printf("%s ", is_found ? name : "?");
    }
  return 0;
}
"""
# Prints whether the tables and the inline function encode each: without flags, then with all off.
ENCODER = """#include "m.h"
#include <stdio.h>
static const bool off[T_MC_FEATURES];
static const int64_t operands[] = {T_REG_R1, T_REG_R2, T_REG_R3};
static uint8_t bytes[64];
#define CODE(flags) &(DagfoldCode){.bytes = bytes, .capacity = 64, .mc = {.features = flags}}
#define BOTH(name, emit, flags) \\
  t_encode(CODE(flags), T_INSN_##name, operands, 3), emit(CODE(flags), T_REG_R1, T_REG_R2, T_REG_R3)
#define TRY(name, emit) printf(#name " %d%d %d%d, ", BOTH(name, emit, NULL), BOTH(name, emit, off))
static int t_emit_ROTL(DagfoldCode *code, ...) { return 0; } // the header must lack it
int main(void) {
  TRY(MUL, t_emit_MUL);
  TRY(ROTL, t_emit_ROTL);
  TRY(ADD, t_emit_ADD);
  return 0;
}
"""
HOST = "".join(f"#define host_{name}(...) {value}\n" for name, value in {
    "opcode": "0", "type": "0", "operand_count": "0", "operand": "dagfold_value(NULL, 0)",
    "constant": "0", "may_fold": "0", "build": "NULL", "replace": "(void)0", "use_count": "0",
    "chain": "NULL", "depends": "0", "memory": "(DagfoldMemory){0}"}.items())  # fmt: skip


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def hooks(self, *arguments):
        return re.findall(r"^  T_HOOK_(\w+) = ", self.call(DAGFOLD, "--gen-isel", *arguments), re.M)

    def build(self, main, options):
        (self.folder / "host.h").write_text(HOST)
        (self.folder / "main.c").write_text(main)
        self.call(DAGFOLD, *PLAIN, *options.split(), "--host=host.h", "--gen-isel", "-o", "x.c",
                  "--gen-mc", "-o", "m.c")
        self.call(*CC, "-w", "main.c", "x.c", "m.c")

    def compare_machine_code(self, description, machines, count):
        self.call(DAGFOLD, *description, "--gen-mc", "--prefix=w", "-o", "w.c")
        self.call(*CC, "-c", "w.c")
        for machine in machines:
            cpu, attributes = machine.split("/")
            self.call(DAGFOLD, *description, "--gen-mc", "--prefix=p", f"--mattr={attributes}",
                      *([f"--mcpu={cpu}"] if cpu else []), "-o", "p.c")
            self.call(*CC, HERE / "words.c", "p.c", "w.o")
            self.call("./a.out", cpu, attributes, str(count))


class Small(Case):
    def test_every_word(self):
        self.compare_machine_code(PLAIN, ["/-mul", "/+small,+mul", "/+small,+wide"], 1 << 16)

    def test_both_files_describe_the_same_instructions(self):
        for options, wanted in {
            "--mattr=+small": "ADD SUB XOR ADDI TRIPLE NEG SWAP LOAD NEAR MIDDLE",
            "--mcpu=big": "MUL ADD SUB XOR SHL ROTL ADDI MULI SWAP LOAD NEAR FAR",
            "--mcpu=big --features=-ForSize,-HasMul": "ADD SUB XOR SHL ADDI SWAP LOAD NEAR FAR",
        }.items():
            self.build(LISTER, options)
            self.assertEqual(self.call("./a.out").split(), 2 * wanted.split())

    def test_numbers_are_those_of_the_whole_target(self):
        for action in ["--gen-isel", "--gen-mc"]:
            whole, pruned = (
                re.findall(r"^  T_(?!HOOK|MC_HOOK)(\w+) = (\d+)",
                           self.call(DAGFOLD, action, *RULED, *options), re.M)
                for options in [[], ["--mattr=+small"]])
            self.assertIn("INSN_MUL", dict(whole))
            self.assertEqual(whole, pruned)

    def test_the_encoder_refuses_what_the_machine_or_the_flags_lack(self):
        self.build(ENCODER, "--mattr=+mul")
        self.assertEqual(self.call("./a.out"), "MUL 11 00, ROTL 00 00, ADD 11 11, ")

    def test_code_that_nothing_needs_is_left_out(self):
        for options, wanted in {"--mattr=-mul": "u3", "--mattr=+mul": "factor u3",
                                "--mattr=+small": "odd u3"}.items():
            self.assertEqual(sorted(self.hooks(*RULED, options)), wanted.split())
            self.assertRegex(self.call(DAGFOLD, "--stats", *RULED, options),
                             rf"pieces of code +{len(wanted.split())}\n")
        self.assertIn("Imm - 2", self.call(DAGFOLD, "--gen-mc", *PLAIN, "--mattr=+mul"))
        self.assertNotIn("Imm - 2", self.call(DAGFOLD, "--gen-mc", *PLAIN, "--mattr=-mul"))

    def test_what_has_lost_its_users_compiles_strictly(self):
        self.call(DAGFOLD, HERE / "Lost.td", "--mattr=-mul", "--gen-isel", "-o", "x.c",
                  "--gen-mc", "-o", "m.c")
        self.call(*CC, "-O2", "-Wall", "-Wextra", "-c", "x.c", "m.c")

    def test_c_is_left_to_the_compiler(self):
        source = self.call(DAGFOLD, HERE / "Lost.td", "--mattr=+mul", "--gen-isel")
        self.assertIn("sizeof(long) == 4", source.split("t_compute_features(void")[-1])

    def test_any_two_headers_go_together(self):
        machines = [[], ["--mattr=+mul"], ["--mattr=+small"]]
        for i, options in enumerate(machines):
            self.call(DAGFOLD, *PLAIN, *options, "--fields=Instruction.Size", "--gen-isel",
                      "-o", f"s{i}.c", "--gen-mc", "-o", f"m{i}.c")
        for i, j in [(0, 1), (1, 0), (1, 2)]:
            (self.folder / "host.c").write_text(f'#include "s{i}.h"\n#include "m{j}.h"\n')
            self.call(*CC, "-c", "host.c")
        self.call(*CC, "-c", "s1.c", "m1.c")

    def test_the_chooser_refuses_another_machine(self):
        self.build(CHOOSER, "--mattr=+mul --features=-HasShift")
        for arguments in [[], ["+mul,-wide"]]:
            self.assertEqual(self.call("./a.out", *arguments), "taken: HasMul ForSize?")
        for attributes, name in {"": "HasMul", "+mul,+small": "IsSmall", "+x": "x"}.items():
            self.assertEqual(self.call("./a.out", attributes), f"{name}: HasMul ForSize")


@unittest.skipUnless(os.environ.get("DAGFOLD_CORPUS"), "DAGFOLD_CORPUS is not set")
class Corpus(Case):
    llvm = Path(os.environ.get("DAGFOLD_CORPUS", "")).resolve() / "llvm"
    machines = {
        "RISCV": ["/+64bit,+m", "sifive-e76/+zbb"],
        "X86": ["x86-64-v3/+64bit-mode", "pentium4/"],
        "AArch64": ["cortex-a53/"],
        "Mips": ["mips32r2/+micromips", "mips64r6/"],
        "ARM": ["cortex-m4/+thumb-mode"],
    }

    def paths(self, name):
        folder = self.llvm / "lib/Target" / name
        return folder / f"{name}.td", folder, self.llvm / "include"

    def description(self, name):
        file, *folders = self.paths(name)
        return [file, *(f"-I{folder}" for folder in folders)]

    def test_selections(self):
        for name, machines in self.machines.items():
            with self.subTest(name):
                print(self.call(SELECTORS, "ranked", COMPILE_SELECTOR, "10", " ".join(machines),
                                *self.paths(name)))

    def test_words(self):
        for name in ["RISCV", "Mips"]:
            with self.subTest(name):
                self.compare_machine_code(self.description(name), self.machines[name], 300_000)

    def test_rv64im_is_at_most_a_sixth(self):
        sizes = []
        for options in [[], ["--mattr=+64bit,+m"]]:
            self.call(DAGFOLD, *self.description("RISCV"), *options, "--gen-isel", "-o", "x.c")
            self.call(*CC, "-O2", "-c", "x.c")
            sizes.append(int(self.call("size", "x.o").splitlines()[1].split()[3]))
        self.assertLessEqual(6 * sizes[1], sizes[0])


result = unittest.main(argv=[sys.argv[0], sys.argv[5]], exit=False).result
sys.exit(1 if not result.wasSuccessful() else 77 if result.skipped else 0)
