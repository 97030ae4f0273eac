"""Plant faults in a copy of the plugin, one at a time, and see the fuzzer catch each."""

import shutil
import sys
from pathlib import Path

from toolchain import attempt, campaign_parser, run

TOP = Path(__file__).resolve().parents[2]

# The checker trusts these files.  Each fault is a file, some text in it, and its replacement.
FAULTS = (
    ("gimple/translate.cc", "return BP_SAR;", "return BP_SHR;"),
    ("gimple/translate.cc", "code == EQ_EXPR || code == GE_EXPR", "code == GE_EXPR"),
    ("gimple/locals.cc", "BYTES_BIG_ENDIAN ? size - 1 - i : i", "size - 1 - i"),
    ("gimple/loops.cc", "each.writes & observed", "each.writes & observed & 0"),
    ("gimple/vector-reader.cc", "% (2 * count)", "% count"),
    ("rtl/pass.h", "{ ASHIFTRT, BP_SAR }", "{ ASHIFTRT, BP_SHR }"),
    ("x86/insns.c", '"(scatter a b)"', '"(gather a b)"'),
    ("x86/vectors.c", "n % 16 + (unsigned)step->i / 8", "n % 16 + (unsigned)step->i / 8 - 1"),
    ("rtl/emit.cc", "GEN_INT (step->i)", "GEN_INT (step->i ^ 1)"),
    ("expand/vector-step.cc", "32 * n, 32)", "32 * (n ^ 1), 32)"),
    ("expand/expression.cc", "? ROTATE : ROTATERT", "? ROTATERT : ROTATE"),
)


def main() -> int:
    args = campaign_parser(__doc__).parse_args()
    copy = Path("planted").resolve()
    shutil.rmtree(copy, ignore_errors=True)
    for name in run("git ls-files", TOP).split():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TOP / name, copy / name)
    run("autoreconf -i", copy)
    run(f"./configure 'TARGET_CC={args.cc}' CXXFLAGS=-O0", copy)
    missed = 0
    for name, right, wrong in FAULTS[:args.size]:
        path = copy / "passes" / name
        text = path.read_text()
        if text.count(right) != 1:
            raise SystemExit(f"{name} does not have `{right}` once; update the list of faults")
        path.write_text(text.replace(right, wrong))
        run(f"make -j{args.jobs}", copy)
        found = attempt(f"{sys.executable} {TOP}/testsuite/fuzz/fuzz.py --cc '{args.cc}' --plugin bitperm.so "
                        f"--seed {args.seed} --size 20000 --stop --jobs {args.jobs}", copy)
        path.write_text(text)
        caught = [line for line in found.stdout.splitlines() if line.startswith("seed ")]
        print(f"{name}: {wrong}: {caught[0] if caught else 'MISSED'}", flush=True)
        missed += not caught
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
