"""Check that all that the prelude offers can be selected: usage: prelude_operations.py DOC DAGFOLD

Each node and fragment gets an instruction. --explain must choose that instruction for it, and the
selector must compile. Each name in the tables of the page must be defined.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MACHINE = """
include "dagfold/Target.td"
def R : Register<"r">;
def Any : RegisterClass<"T", [i8, i16, i32, i64, f32, f64, v4i32], 64, (add R)>;
class Op<dag results> : Instruction {
  let OutOperandList = results;
  let InOperandList = (ins variable_ops);
}
"""

# A form in which % is each of the names.
USES = {
    "(i32 (% i32:$a, i32:$b))": """add sub mul sdiv udiv srem urem mulhs mulhu smin smax umin umax
        saddsat uaddsat ssubsat usubsat addc adde subc sube and or xor shl srl sra rotl rotr
        seteq setne setlt setle setgt setge setult setule setugt setuge""",
    "([i32, i32] (% i32:$a, i32:$b))": "smullohi umullohi sdivrem udivrem",
    "(i32 (% i32:$a))": "abs ctlz cttz ctpop bswap bitreverse not ineg",
    "(f32 (% f32:$a, f32:$b))": "fadd fsub fmul fdiv frem fminnum fmaxnum fcopysign",
    "(f32 (% f32:$a))": "fneg fabs fsqrt ffloor fceil ftrunc",
    "(f32 (% f32:$a, f32:$b, f32:$c))": "fma",
    "(i32 (% f32:$a, f32:$b))": """setueq setune setuo setoeq setone setolt setole setogt setoge
        seto""",
    "(i64 (% i32:$a))": "sext zext anyext",
    "(i32 (% i64:$a))": "trunc",
    "(i32 (% i32:$a, i8))": "sext_inreg",
    "(f64 (% f32:$a))": "fpextend",
    "(f32 (% f64:$a))": "fpround",
    "(f32 (% i32:$a))": "sint_to_fp uint_to_fp bitconvert",
    "(i32 (% f32:$a))": "fp_to_sint fp_to_uint",
    "(i32 %:$a)": "imm timm",
    "(f32 %:$a)": "fpimm",
    "(i32 (%))": "undef",
    "(i64 %:$a)": """globaladdr tglobaladdr externalsym texternalsym frameindex tframeindex
        constpool tconstpool jumptable tjumptable""",
    "(v4i32 %)": "immAllZerosV immAllOnesV",
    "(v4i32 (xor v4i32:$a, %))": "immAllZerosV immAllOnesV",
    "(v4i32 (% i32:$a, i32:$b, i32:$c, i32:$d))": "build_vector",
    "(v4i32 (% i32:$a))": "splat_vector scalar_to_vector",
    "(i32 (% v4i32:$a, i64:$b))": "extractelt",
    "(v4i32 (% v4i32:$a, i32:$b, i64:$c))": "insertelt",
    "(v4i32 (% v4i32:$a, v4i32:$b, v4i32:$c))": "vselect",
    "(i32 (% i32:$a, i32:$b, i32:$c))": "select",
    "(i64 (% i64:$a, i64:$b, cond:$c))": "setcc",
    "(% bb:$a)": "br",
    "(% i32:$a, bb:$b)": "brcond",
    "(% SETEQ, i32:$a, i32:$b, bb:$c)": "brcc",
    "(% i64:$a)": "brind",
    "(%)": "trap",
    "(% (i64 timm:$a), (i64 timm:$b))": "atomic_fence",
    "(i64 (% i64:$a))": """load extloadi1 extloadi8 extloadi16 extloadi32 sextloadi1 sextloadi8
        sextloadi16 sextloadi32 zextloadi1 zextloadi8 zextloadi16 zextloadi32
        atomic_load_nonext_64""",
    "(f64 (% i64:$a))": "extloadf16 extloadf32",
    "(% i64:$a, i64:$b)": "store truncstorei8 truncstorei16 truncstorei32 atomic_store_64",
    "(% f64:$a, i64:$b)": "truncstoref16 truncstoref32",
    "(i32 (% i64:$a, i32:$b))": """atomic_swap_i32 atomic_load_add_i32 atomic_load_sub_i32
        atomic_load_and_i32 atomic_load_or_i32 atomic_load_xor_i32""",
    "(i32 (% i64:$a, i32:$b, i32:$c))": "atomic_cmp_swap_i32",
}
SOURCES = [form.replace("%", name) for form, names in USES.items() for name in names.split()]


def definition(number, source):
    count = 2 if source.startswith("([") else int(bool(re.match(r"\(v?\d*[if]\d+ ", source)))
    results = ", ".join(f"Any:$r{n}" for n in range(count))
    inputs = ", ".join(re.findall(r"\$\w+", source))
    return f"def I{number} : Op<(outs {results})>; def : Pat<{source}, (I{number} {inputs})>;"


def undefined_names(page, dagfold, target):
    records = json.loads(subprocess.check_output([dagfold, "--dump-json", target]))
    sections = re.split(r"^## ", page, flags=re.M)
    tables = "".join(text for text in sections if text.startswith(("Types", "Nodes", "Fragments")))
    rows = "".join(re.findall(r"^\|.*", tables, flags=re.M))
    lists = re.findall(r"`([A-Za-z][\w ]*)`", rows)
    names = {name for text in lists for name in text.split() if len(name) > 1}
    return sorted(names - records.keys() - records["!instanceof"].keys())


def main(page, dagfold):
    with tempfile.TemporaryDirectory() as folder:
        target, selector = Path(folder, "t.td"), Path(folder, "t.c")
        target.write_text(MACHINE + "\n".join(definition(*pair) for pair in enumerate(SOURCES)))
        faults = [f"the page names {name}, which the prelude lacks"
                  for name in undefined_names(Path(page).read_text(), dagfold, target)]
        for number, source in enumerate(SOURCES):
            done = subprocess.run([dagfold, "--explain", source, target], text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if not re.search(rf"selects \(?I{number}\b", done.stdout):
                faults.append(f"I{number} is not selected for {source}:\n{done.stdout}")
        subprocess.run([dagfold, "--gen-isel", target, "-o", selector], check=True)
        subprocess.run([*os.environ.get("CC", "cc").split(), "-std=c99", "-Wall", "-Werror",
                        "-fsyntax-only", selector], check=True)
    print(*faults, f"{len(SOURCES)} operations tried", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
