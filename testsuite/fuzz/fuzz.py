"""Compare generated functions, compiled with the plugin, with the same at -O0."""

import argparse
import re
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from generate import PRELUDE, Function
from toolchain import Target, attempt, campaign_parser, in_parallel, run, targets_of

BATCH = 200
LEVELS = ("-O2", "-O2", "-O1", "-O2", "-Os", "-O2", "-O2 -g", "-O2", "-O3", "-O2 -fPIC", "-O2")
DRIVER = Path(__file__).resolve().with_name("driver.c")


@dataclass
class Outcome:
    rewritten: int = 0
    stock_is_wrong: int = 0
    failures: list[str] = field(default_factory=list)


def try_batch(args: argparse.Namespace, seeds: range, target: Target, level: str, folder: Path) -> Outcome:
    lines = [Function(seed, target.vectors).text(f"f{seed}") for seed in seeds]
    table = f"void *const functions[] = {{ {', '.join(f'f{seed}' for seed in seeds)}, 0 }};\n"
    (folder / "cases.c").write_text(PRELUDE + "#line 1\n" + "\n".join(lines) + "\n" + table)
    cc = f"{args.cc} {target.flags} -w -fdiagnostics-plain-output"
    run(f"{args.cc} -O1 -c {DRIVER}", folder)

    def results() -> list[str]:
        run(f"{args.cc} -static driver.o cases.o -o cases", folder)
        return attempt(f"{target.runner()} ./cases", folder).stdout.split()

    flags = f"{level} -fchecking -fplugin={args.plugin} -fplugin-arg-bitperm-report"
    compiled = attempt(f"{cc} {flags} -c cases.c", folder)
    notes = re.findall(r"^cases\.c:(\d+):\d+: (.*)", compiled.stderr, re.M)
    outcome = Outcome(len({line for line, note in notes if "left alone" not in note}))

    def fail(index: int, what: str) -> None:
        outcome.failures.append(f"seed {seeds[index]}, {target.flags} {level}: {what}\n{PRELUDE}{lines[index]}\n")

    for line, note in notes:
        if "error" in note or "failed its proof" in note:
            fail(min(int(line), len(lines)) - 1, note)
    if compiled.returncode:
        if not outcome.failures:
            fail(0, f"this seed or one of the next {len(lines) - 1} does not compile: {compiled.stderr[-500:]}")
        return outcome
    ours = results()
    run(f"{cc} -O0 -c cases.c", folder)
    expected = results()
    if len(ours) != len(lines) or len(expected) != len(lines):
        fail(0, f"the program for this seed and the next {len(lines) - 1} crashed")
    elif ours != expected:
        run(f"{cc} {level} -c cases.c", folder)
        for index, stock in enumerate(results()):
            if ours[index] != expected[index] == stock:
                fail(index, "wrong result")
            outcome.stock_is_wrong += ours[index] != expected[index] != stock
    return outcome


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--cpus", nargs="+", help="only these")
    parser.add_argument("--stop", action="store_true", help="at the first failure")
    args = parser.parse_args()
    targets = [t for name, t in targets_of(args.cc).items() if name in (args.cpus or [name])]
    seeds = range(args.seed * 10 ** 6, args.seed * 10 ** 6 + (args.size or 2000))
    total = Outcome()

    def work(number: int) -> Outcome:
        if args.stop and total.failures:
            return Outcome()
        with tempfile.TemporaryDirectory() as folder:
            return try_batch(args, seeds[number * BATCH:][:BATCH], targets[number % len(targets)],
                             LEVELS[number % len(LEVELS)], Path(folder))

    for outcome in in_parallel(work, range(-(-len(seeds) // BATCH)), args.jobs):
        print(*outcome.failures, sep="\n", end="", flush=True)
        total.rewritten += outcome.rewritten
        total.stock_is_wrong += outcome.stock_is_wrong
        total.failures += outcome.failures
    print(f"{len(seeds)} functions, {total.rewritten} rewritten, {len(total.failures)} failed; "
          f"stock GCC also gets {total.stock_is_wrong} wrong")
    return int(bool(total.failures))


if __name__ == "__main__":
    sys.exit(main())
