"""Paste llc's own failures into --explain: usage: failures.py DAGFOLD

Each llc that is installed fails to select some functions. --explain must find no pattern, and
advise an --mattr with which that llc then selects the instruction that was named.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

DEBUG_INFORMATION = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "my sources/a,b.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 3, column: 7, scope: !3)
"""

# The target, llc's options, and a function of %a and %p that gives %r.
FAILURES = [
    ("RISCV", "riscv64", "generic-rv64", "i64", """
        %half = load volatile i16, ptr %p, !dbg !4
        %wide = sext i16 %half to i64
        %sum = add nuw nsw i64 %a, %wide, !dbg !4
        %less = icmp slt i64 %a, -5
        %bit = zext i1 %less to i64
        %called = call i64 @f(i64 ptrtoint (ptr @f to i64), ptr %p), !dbg !4
        %other = xor i64 %bit, %called
        %r = call i64 @llvm.riscv.clmul.i64(i64 %sum, i64 %other), !dbg !4"""),
    ("RISCV", "riscv64", "generic-rv64", "i64", """
        %r = call i64 @llvm.riscv.aes64ks1i(i64 %a, i32 3)"""),
    ("AArch64", "aarch64", "generic", "<16 x i8>", """
        %old = atomicrmw xchg ptr %p, i64 %a acquire
        %real = sitofp i64 %a to double
        %more = fadd fast double %real, 1.5
        %bits = bitcast double %more to i64
        %r = call <16 x i8> @llvm.aarch64.neon.pmull64(i64 %old, i64 %bits), !dbg !4"""),
]


def check(dagfold, llc, name, triple, cpu, result, body):
    llvm = Path(os.environ["DAGFOLD_CORPUS"], "llvm")
    description = llvm / "lib/Target" / name / f"{name}.td"
    ir = f"define {result} @f(i64 %a, ptr %p) !dbg !3 {{{body}\nret {result} %r }}"

    def select(*options):
        return subprocess.run([llc, f"-mtriple={triple}", f"-mcpu={cpu}", *options, "-o", "-",
                               "-stop-before=finalize-isel"], input=ir + DEBUG_INFORMATION,
                              text=True, capture_output=True,
                              env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"})

    def explain(*messages):
        return subprocess.check_output(
            [dagfold, "-I", llvm / "include", "-I", description.parent, description,
             f"--mcpu={cpu}", *(f"--explain={message}" for message in messages)], text=True)

    said = select().stderr
    answers = explain(said, said.replace("\n", "\r\n"))
    answer = answers[:len(answers) // 2]
    assert answers == 2 * answer and "selects" not in answer, answers
    # A build with assertions has other labels.
    labels = {}
    numbered = re.sub(r"0x\w+", lambda m: labels.setdefault(m[0], f"t{len(labels)}"), said)
    assert explain(numbered).split("\n")[1:5] == [
        re.sub(r"0x\w+", lambda m: labels[m[0]], line) for line in answer.split("\n")[1:5]]
    instruction, advice = re.search(r" to (\w+)  \[.*\n.* is off; try (.*)", answer).groups()
    for option in advice.split(" or "):
        assert f" = {instruction} " in select(option).stdout, (option, answer)


def main(dagfold):
    compilers = [llc for llc in map(shutil.which, ["llc-19", "llc-22"]) if llc]
    if not os.environ.get("DAGFOLD_CORPUS") or not compilers:
        print("skipped: this needs DAGFOLD_CORPUS, and llc-19 or llc-22")
        return 77
    for llc in compilers:
        for failure in FAILURES:
            check(dagfold, llc, *failure)
    print(f"{len(compilers) * len(FAILURES)} failures explained")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
