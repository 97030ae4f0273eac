"""Compare generated functions, compiled with the plugin, with the same at -O0."""

import argparse
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import kernels
from function import Machine
from generate import SHAPES, generate, kinds_for
from toolchain import Target, campaign_parser, in_parallel, run, targets_of
from trial import Outcome, Trial

BATCH = 200
LIMITED_BATCH = 10  # a limit cuts a compilation at only one place, and wastes the rest
LEVELS = ("-O2", "-O2", "-O1", "-O2", "-Os", "-O2", "-O2 -g", "-O2", "-O3", "-O2 -fPIC", "-O2")
KINDS = ("rotate", "funnel", "bits", "loops", "shuffle", "memory")
# There is a prime number of them, so that each CPU meets each.
KERNEL_LEVELS = ("-O2", "-O3", "-O2 -g", "-O2 -flto", "-O2", "-O2 -fno-tree-vectorize", "-O2 -fPIC", "-O2", "-O3 -flto",
                 "-O2 -fwrapv", "-O2", "-O3 -g", "-O2 -flto")
KERNEL_BATCH = 50
HERE = Path(__file__).resolve().parent


def machine_of(cc: str, target: Target) -> Machine:
    macros = run(f"{cc} {target.flags} -dM -E -xc /dev/null", Path())
    return Machine(target.vectors, dict(re.findall(r"^#define (\w+) (.*)", macros, re.M)))


def random_arguments(rng: Random) -> list[str]:
    arguments = ["report=missed" if rng.random() < 0.1 else "report"]
    if rng.random() < 0.12:
        arguments.append(f"{rng.choice(('only', 'disable'))}={','.join(rng.sample(KINDS, rng.randint(1, 3)))}")
    return arguments


def dispatching(trial: Trial, rng: Random) -> Trial:
    """TRIAL with kernels for later CPUs.  An emulator stands for the last of those."""
    levels = ("avx2", "avx512") if "powerpc" not in trial.target.triple else ("power9", "power10")
    argument = rng.choice(("dispatch", "dispatch", f"dispatch={levels[0]}"))
    target = replace(trial.target, emulator=re.sub(r"-cpu power\d+", "-cpu power10", trial.target.emulator))
    return replace(trial, target=target, arguments=[*trial.arguments, argument])


def parse_arguments() -> argparse.Namespace:
    parser = campaign_parser(__doc__)
    parser.add_argument("--cpus", nargs="+", help="only these")
    parser.add_argument("--kernels", action="store_true", help="loops and blocks over buffers, in place of functions")
    parser.add_argument("--shapes", nargs="+", metavar="SHAPE",
                        help=f"only these, of: {', '.join(SHAPES)}; or of kernels: {', '.join(kernels.SHAPES)}")
    parser.add_argument("--stop", action="store_true", help="at the first failure")
    parser.add_argument("--verify", choices=("on", "off", "mixed", "both"),
                        help="which batches are compiled under verify, which may hide a fault; `both' compiles each twice."
                        "  The default is `mixed' for kernels, and `on' for functions")
    parser.add_argument("--dispatch", type=float, default=0.3, metavar="SHARE",
                        help="the share of the batches of kernels that are compiled with dispatch")
    parser.add_argument("--level", help="these flags for every batch, as in --level='-O2 -flto'")
    parser.add_argument("--cases", nargs="+", type=int, metavar="SEED",
                        help="only these of the campaign, each compiled as its batch would be")
    parser.add_argument("--sanitize", action="store_true",
                        help="test the generator too: build the reference with ASan and UBSan; not under qemu")
    args = parser.parse_args()
    args.verify = args.verify or ("mixed" if args.kernels else "on")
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
    make, levels, count, drivers = (
        (kernels.generate, KERNEL_LEVELS, KERNEL_BATCH, ("kernel-driver", "kernel-support")) if args.kernels
        else (generate, LEVELS, BATCH, ("driver",)))

    def work(number: int) -> Outcome:
        outcome, batch = Outcome(), seeds[number * count:][:count]
        rng, (target, machine) = Random(f"batch {batch.start}"), targets[number % len(targets)]
        is_limited = rng.random() < 0.04
        size = LIMITED_BATCH if is_limited else count
        for start in range(0, len(batch), size):
            arguments = random_arguments(rng) + [f"limit={rng.randrange(2 * size)}"] * is_limited
            plain = Trial(args, objects, target, args.level or levels[number % len(levels)], arguments)
            if args.kernels and (choice := Random(f"dispatch {batch[start]}")).random() < args.dispatch:
                plain = dispatching(plain, choice)
            if args.kernels and 512 in target.vectors and Random(f"width {batch[start]}").random() < 0.6:
                plain = replace(plain, target=replace(plain.target, flags=f"{target.flags} -mprefer-vector-width=512"))
            checked = replace(plain, arguments=["verify", *plain.arguments])
            trials = {"on": [checked], "off": [plain], "both": [checked, plain],
                      "mixed": [Random(f"verify {batch[start]}").choice((checked, plain))]}[args.verify]
            chosen = [seed for seed in batch[start:][:size] if seed in (args.cases or seeds)]
            if chosen and not (args.stop and total.failures):
                cases = [make(seed, machine, args.shapes) for seed in chosen]
                outcomes = [trial.test(cases) for trial in trials]
                for later in outcomes[1:]:
                    del later.tally["rewritten"], later.tally["stock"]
                for each in outcomes:
                    outcome.add(each)
        return outcome

    with tempfile.TemporaryDirectory() as folder:
        objects = " ".join(f"{folder}/{name}.o" for name in drivers)
        for name in drivers:
            run(f"{args.cc} -O1 -c {HERE / name}.c -o {folder}/{name}.o", Path())
        for outcome in in_parallel(work, range(-(-len(seeds) // count)), args.jobs):
            print(*outcome.failures, sep="\n", end="", flush=True)
            total.add(outcome)
    print(f"{len(args.cases or seeds)} functions, {total.tally['rewritten']} rewritten, {len(total.failures)} failed; "
          f"stock GCC gets {total.tally['stock']} wrong in the same way; "
          f"verify checked {total.tally['checked']} rewrites and could not run {total.tally['not_run']}")
    return int(bool(total.failures))


if __name__ == "__main__":
    sys.exit(main())
