"""Programs by others: all that passes without the plugin must pass with it."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from toolchain import (Target, attempt, campaign_parser, complaints, in_parallel, rewrite_notes, run, targets_of,
                       unpack_gcc_source)

TORTURE = "gcc/testsuite/gcc.c-torture/execute"
CSMITH_INCLUDES = "-I/usr/include/csmith"
PATIENCE = 60


def outcome(cc: str, target: Target, source: Path, folder: Path, seconds: int) -> tuple[str | None, str]:
    """What SOURCE prints, or None if it fails; and what the compiler said."""
    built = attempt(f"{cc} {target.flags} -fdiagnostics-plain-output -static {source} -lm -o program", folder)
    if built.returncode:
        return None, built.stderr
    ran = attempt(f"{target.runner()} ./program", folder, seconds)
    return None if ran.returncode else ran.stdout, built.stderr


def own_options(source: Path) -> str:
    """All but -w, which would hide the plugin's warnings."""
    options = " ".join(re.findall(r'dg-(?:additional-)?options "([^"]*)" *}', source.read_text(errors="replace")))
    return " ".join(option for option in options.split() if option != "-w")


def check(args: argparse.Namespace, target: Target, case: Path | int) -> tuple[str, int]:
    """The verdict on a file or a Csmith seed, and the number of rewrites."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = folder / "random.c" if isinstance(case, int) else case
        if isinstance(case, int):
            run(f"csmith --seed {case} --max-funcs 4 -o {source}", folder)
        cc = f"{args.cc} -O2 -fchecking {CSMITH_INCLUDES} {own_options(source)}"
        with_plugin = f"{cc} -Wsystem-headers -fplugin={args.plugin} -fplugin-arg-bitperm-report -fplugin-arg-bitperm-verify"
        seconds = 1 if isinstance(case, int) else PATIENCE
        ours, notes = outcome(with_plugin, target, source, folder, seconds)
        rewrites = len(rewrite_notes(notes))
        if said := complaints(notes):
            print(*said, sep="\n", flush=True)
            return "failed", rewrites
        # A torture test checks itself, and a program with no rewrite is stock's.
        if ours is not None and not (isinstance(case, int) and rewrites):
            return "passed", rewrites
        stock, _ = outcome(cc, target, source, folder, seconds)
        if stock is None:
            return "skipped", rewrites
        # Many Csmith programs never end, so the first try was short, and a busy machine may have cut it off.
        if ours is None:
            ours, _ = outcome(with_plugin, target, source, folder, PATIENCE)
        return "passed" if ours == stock else "failed", rewrites


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("corpus", choices=("torture", "csmith"))
    args = parser.parse_args()
    targets = list(targets_of(args.cc).values())
    cases: list[Path | int] = list(range(1000 * args.seed, 1000 * args.seed + (args.size or 500)))
    if args.corpus == "torture":
        cases = [*sorted((unpack_gcc_source(TORTURE, "gcc/testsuite/gcc.dg") / TORTURE).glob("*.c"))[:args.size]]
    jobs = [(targets[(n + args.seed) % len(targets)], case) for n, case in enumerate(cases)]
    verdicts, total = [], 0
    for (target, case), (verdict, rewrites) in zip(jobs, in_parallel(lambda job: check(args, *job), jobs, args.jobs)):
        verdicts.append(verdict)
        total += rewrites
        if verdict == "failed":
            print(f"{args.corpus} {case} fails with {target.flags}", flush=True)
    print(f"{args.corpus}: {verdicts.count('passed')} passed, {verdicts.count('failed')} failed, "
          f"{verdicts.count('skipped')} fail or time out without the plugin; {total} rewrites")
    return int("failed" in verdicts or "passed" not in verdicts)


if __name__ == "__main__":
    sys.exit(main())
