"""Compare generated functions, compiled with the plugin, with the same at -O0."""

import argparse
import re
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import kernels
from function import PRELUDE, Machine
from generate import SHAPES, Case, generate, kinds_for
from toolchain import (Target, attempt, campaign_parser, complaints, in_parallel, rewrite_notes, run, targets_of,
                       verified)

BATCH = 200
LIMITED_BATCH = 10  # a limit cuts a compilation at only one place, and wastes the rest
LEVELS = ("-O2", "-O2", "-O1", "-O2", "-Os", "-O2", "-O2 -g", "-O2", "-O3", "-O2 -fPIC", "-O2")
KINDS = ("rotate", "funnel", "bits", "loops", "shuffle", "memory")
KERNEL_LEVELS = ("-O2", "-O3", "-O2 -g", "-O2", "-O2 -fno-tree-vectorize", "-O2 -fPIC", "-O2", "-O2 -fwrapv", "-O3 -g")
KERNEL_BATCH = 50
HERE = Path(__file__).resolve().parent
TABLE = "const struct { u64 (*run) (u64, u64, u64, u64 *); int has_counts; }"
PATIENCE = 30


@dataclass
class Outcome:
    tally: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Outcome") -> None:
        self.tally += other.tally
        self.failures += other.failures


@dataclass
class Build:
    """The hash from each function, or None if the compiler or the program failed; and what they said."""

    results: list[str] | None
    messages: str


def source(cases: list[Case]) -> str:
    return PRELUDE + "#line 1\n" + "".join(f"{case.text}\n" for case in cases)


def line_of(message: str) -> int | None:
    found = re.match(r"cases\.c:(\d+):", message)
    return int(found[1]) if found else None


@dataclass
class Trial:
    """One way to compile."""

    args: argparse.Namespace
    driver: Path
    target: Target
    level: str
    arguments: list[str]  # for the plugin

    @property
    def flags(self) -> str:
        return " ".join([self.level, *(f"-fplugin-arg-bitperm-{argument}" for argument in self.arguments)])

    def build(self, cases: list[Case], flags: str) -> Build:
        table = "".join(f"{case.entry}, " for case in cases)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "cases.c").write_text(
                f"{source(cases)}{kernels.TABLE if self.args.kernels else TABLE} functions[] = {{ {table}{{ 0 }} }};\n")
            compiled = attempt(f"{self.args.cc} {self.target.flags} -fdiagnostics-plain-output {flags} -static cases.c"
                               f" {self.driver} -o cases", folder)
            if compiled.returncode:
                return Build(None, compiled.stderr)
            ran = attempt(f"{self.target.runner()} ./cases", folder, PATIENCE)
        if ran.returncode or len(ran.stdout.split()) != len(cases):
            return Build(None, f"{compiled.stderr}the program ends with status {ran.returncode}\n")
        return Build(ran.stdout.split(), compiled.stderr)

    def failure(self, case: Case, cases: list[Case], what: str) -> str:
        """A limit counts the rewrites of all CASES, so it needs them all."""
        shown = cases if "limit=" in self.flags else [case]
        return f"seed {case.seed}, {self.target.flags} {self.flags}: {what}\n{source(shown)}"

    def bisect(self, cases: list[Case], build: Build, is_ours: bool) -> Outcome:
        """Find which of CASES broke BUILD, and test the others."""
        outcome, half = Outcome(), len(cases) // 2
        said = "\n".join(line for line in build.messages.splitlines() if ": note: " not in line)[:1000]
        if half:
            for part in cases[:half], cases[half:]:
                if not (self.args.stop and outcome.failures):
                    outcome.add(self.test(part))
            if not outcome.failures and not outcome.tally["stock"]:
                outcome.failures.append(self.failure(cases[0], cases, f"fails only with the next {len(cases) - 1}: {said}"))
        elif is_ours and not complaints(build.messages) and self.stock_fails_alike(cases, build):
            outcome.tally["stock"] += 1
        else:
            outcome.failures.append(self.failure(cases[0], cases, f"fails{' at -O0' * (not is_ours)}: {said}"))
        return outcome

    def stock_fails_alike(self, cases: list[Case], ours: Build) -> bool:
        """Only crashes count.  An ordinary error, or a crash at -O0 too, is the generator's fault."""
        crash = re.compile(r"internal compiler error: .*|the program ends .*")
        stock = self.build(cases, f"{self.level} -fchecking -w")
        crashes = crash.findall(ours.messages)
        return bool(crashes and crashes == crash.findall(stock.messages) and self.build(cases, "-O0 -w").results)

    def test(self, cases: list[Case]) -> Outcome:
        # A warning about an intrinsic may be placed in its header.
        ours = self.build(cases, f"-fchecking -Wsystem-headers -fplugin={self.args.plugin} {self.flags}")
        if ours.results is None:
            return self.bisect(cases, ours, is_ours=True)
        expected = self.build(cases, "-O0 -w")
        if expected.results is None:
            return self.bisect(cases, expected, is_ours=False)

        checked, not_run = verified(ours.messages)
        rewritten = {line_of(note) for note in rewrite_notes(ours.messages)} - {None}
        outcome = Outcome(Counter(rewritten=len(rewritten), checked=checked, not_run=not_run))
        for complaint in complaints(ours.messages):
            if (line := line_of(complaint)) is None and len(cases) > 1:
                return self.bisect(cases, ours, is_ours=True)
            outcome.failures.append(self.failure(cases[min(line or 1, len(cases)) - 1], cases, complaint))
        for case, result, right in zip(cases, ours.results, expected.results):
            if result != right and self.build([case], f"{self.level} -w").results == [result]:
                outcome.tally["stock"] += 1
            elif result != right:
                outcome.failures.append(self.failure(case, cases, "wrong result"))
        return outcome


def machine_of(cc: str, target: Target) -> Machine:
    macros = run(f"{cc} {target.flags} -dM -E -xc /dev/null", Path())
    return Machine(target.vectors, dict(re.findall(r"^#define (\w+) (.*)", macros, re.M)))


def random_arguments(rng: Random) -> list[str]:
    arguments = ["verify", "report=missed" if rng.random() < 0.1 else "report"]
    if rng.random() < 0.12:
        arguments.append(f"{rng.choice(('only', 'disable'))}={','.join(rng.sample(KINDS, rng.randint(1, 3)))}")
    return arguments


def parse_arguments() -> argparse.Namespace:
    parser = campaign_parser(__doc__)
    parser.add_argument("--cpus", nargs="+", help="only these")
    parser.add_argument("--kernels", action="store_true", help="loops and blocks over buffers, in place of functions")
    parser.add_argument("--shapes", nargs="+", metavar="SHAPE",
                        help=f"only these, of: {', '.join(SHAPES)}; or of kernels: {', '.join(kernels.SHAPES)}")
    parser.add_argument("--stop", action="store_true", help="at the first failure")
    args = parser.parse_args()
    known = list(kernels.SHAPES) if args.kernels else list(SHAPES)
    args.shapes = args.shapes or known
    if unknown := set(args.shapes) - set(known):
        parser.error(f"no shape named {', '.join(unknown)}")
    return args


def main() -> int:
    args = parse_arguments()
    targets = [(t, machine_of(args.cc, t)) for name, t in targets_of(args.cc).items() if name in (args.cpus or [name])]
    targets = [(target, machine) for target, machine in targets if args.kernels or kinds_for(machine, args.shapes)]
    if not targets:
        raise SystemExit("no CPU that can run here has these shapes")
    seeds = range(args.seed * 10 ** 6, args.seed * 10 ** 6 + (args.size or 2000))
    total = Outcome()
    make, levels, count, driver_source = ((kernels.generate, KERNEL_LEVELS, KERNEL_BATCH, "kernel-driver.c") if args.kernels
                                          else (generate, LEVELS, BATCH, "driver.c"))

    def work(number: int) -> Outcome:
        outcome, batch = Outcome(), seeds[number * count:][:count]
        rng, (target, machine) = Random(f"batch {batch.start}"), targets[number % len(targets)]
        is_limited = rng.random() < 0.04
        size = LIMITED_BATCH if is_limited else count
        for start in range(0, len(batch), size):
            if not (args.stop and total.failures):
                arguments = random_arguments(rng) + [f"limit={rng.randrange(2 * size)}"] * is_limited
                trial = Trial(args, driver, target, levels[number % len(levels)], arguments)
                outcome.add(trial.test([make(seed, machine, args.shapes) for seed in batch[start:][:size]]))
        return outcome

    with tempfile.TemporaryDirectory() as folder:
        driver = Path(folder, "driver.o")
        run(f"{args.cc} -O1 -c {HERE / driver_source} -o {driver}", Path())
        for outcome in in_parallel(work, range(-(-len(seeds) // count)), args.jobs):
            print(*outcome.failures, sep="\n", end="", flush=True)
            total.add(outcome)
    print(f"{len(seeds)} functions, {total.tally['rewritten']} rewritten, {len(total.failures)} failed; "
          f"stock GCC gets {total.tally['stock']} wrong in the same way; "
          f"verify checked {total.tally['checked']} rewrites and could not run {total.tally['not_run']}")
    return int(bool(total.failures))


if __name__ == "__main__":
    sys.exit(main())
