"""Measure with gcov how much of the code that the checker trusts is reached by the fuzzer."""

import json
import sys
from pathlib import Path

import variant
from toolchain import campaign_parser, run

GOAL = 0.90
PARTS = {
    "readers": ("gimple/read-*.cc", "trace/tables.cc", "loops/moves.cc", "loops/pass-loops.cc", "loops/pass-calls.cc",
                "gimple/pass-words.cc", "glue/codes.cc", "core/region/removal.c", "rtl/read.cc", "rtl/facts.cc"),
    "tracer": ("trace/*.cc", "effects/*.c"),
    "evaluator": ("core/expr/eval*.c", "core/expr/expr.c", "core/map/sum.c"),
    "rotate recogniser": ("rotate/chain.c", "rotate/count.c", "rotate/funnel.c", "rotate/poison.c",
                          "gimple/pass-funnels.cc", "gimple/roots.cc"),
    "emitters": ("gimple/write.cc", "gimple/draft.cc", "gimple/pass-vectors.cc", "rtl/plan-builtin.cc", "rtl/emit.cc",
                 "rtl/vector-step.cc", "rtl/trial.cc", "rtl/commit.cc", "rtl/loops.cc", "rtl/ties.cc", "rtl/constants.cc"),
}


def counts(source: Path, copy: Path) -> dict[int, int]:
    """How often each line of SOURCE ran."""
    notes = [*source.parent.glob(f"{source.stem}.gcno"), *source.parent.glob(f"*-{source.stem}.gcno")]
    report = json.loads(run(f"gcov --json-format --stdout {notes[0]}", copy))
    lines: dict[int, int] = {}
    for line in next(file for file in report["files"] if copy / file["file"] == source)["lines"]:
        lines[line["line_number"]] = lines.get(line["line_number"], 0) + line["count"]
    return lines


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--list", action="store_true", help="the lines that were not reached")
    args = parser.parse_args()
    copy = variant.configure("covered", args.cc, "'CFLAGS=-O1 --coverage' 'CXXFLAGS=-O0 --coverage'")
    fuzzed = variant.fuzz(args, args.cc, copy, f"--size {args.size or 6000}")
    kernels = variant.fuzz(args, args.cc, copy, f"--kernels --size {(args.size or 6000) // 3}")
    print(fuzzed.stdout + fuzzed.stderr + kernels.stdout + kernels.stderr, end="")
    status = fuzzed.returncode | kernels.returncode
    for part, patterns in PARTS.items():
        reached = total = 0
        for source in (path for pattern in patterns for path in sorted(copy.glob(f"passes/{pattern}"))):
            lines, text = counts(source, copy), source.read_text().splitlines()
            reached += sum(map(bool, lines.values()))
            total += len(lines)
            for number in sorted(n for n in lines if args.list and not lines[n]):
                print(f"  {source.relative_to(copy)}:{number}: {text[number - 1].strip()}")
        print(f"{part}: {reached} of {total} lines, {reached / total:.1%}")
        status |= reached < GOAL * total
    return status


if __name__ == "__main__":
    sys.exit(main())
