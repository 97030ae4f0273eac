"""Build Debian's source packages with the plugin, under verify, run their own tests, and time them."""

import argparse
import sys
from pathlib import Path
from statistics import geometric_mean

from debian_source import fetch
from logged_build import Build, build_both, compare
from recipes import RECIPES, Recipe
from toolchain import campaign_parser, run, targets_of

SLOWER = 1.03
MAX_ROUNDS = 6


def compare_speeds(recipe: Recipe, stock: Build, ours: Build) -> bool:
    """A benchmark is run again while it seems slower, and the best times count."""
    ratios: dict[str, float] = {}
    for build in stock, ours:
        recipe.prepare(build)
    for command in recipe.benchmarks:
        before: dict[str, float] = {}
        after: dict[str, float] = {}
        for _ in range(MAX_ROUNDS):
            for build, best in (stock, before), (ours, after):
                for label, time in recipe.timer(build, command).items():
                    best[label] = min(time, best.get(label, time))
            if max(after[label] / before[label] for label in before) <= SLOWER:
                break
        ratios |= {label: after[label] / before[label] for label in before}
    print(f"  time: {geometric_mean(ratios.values()):.2f} of stock's, over {len(ratios)} benchmarks")
    for label, ratio in sorted(ratios.items(), key=lambda item: item[1]):
        if not 1 / SLOWER <= ratio <= SLOWER:
            print(f"    {label}: {ratio:.2f}")
    return max(ratios.values()) <= SLOWER


def check(name: str, args: argparse.Namespace) -> bool:
    recipe, target = RECIPES[name], next(iter(targets_of(args.cc).values()))
    machine = target.triple.split("-")[0].replace("powerpc", "ppc")
    runner = f"{target.emulator} -L /usr/{target.triple}" if target.emulator else ""
    tester = f"{runner or f'qemu-{machine}'} -cpu {args.model}" if args.model else runner
    words = {"source": fetch(recipe.package), "jobs": args.jobs, "machine": machine, "runner": tester,
             "cmake_cross": runner and f"-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR={machine} "
                                       f"-DCMAKE_FIND_ROOT_PATH=/usr/{target.triple} "
                                       "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY "
                                       f"-DCMAKE_CROSSCOMPILING_EMULATOR={runner.replace(' ', ';')}"}
    # Code that does not change then keeps its place in a cache line.
    flags = f"{args.flags} -falign-functions=64 -w {recipe.flags}"
    stock, ours = (Build(name, args, flags, has_plugin, words) for has_plugin in (False, True))
    print(f"{name}, {machine} {args.flags}", flush=True)
    is_good = True
    if "build" in args.steps:
        run(recipe.common.format(**stock.words), Path())
        build_both(stock, ours, [*recipe.configure, recipe.build])
        is_good = compare(stock, ours, f"{target.triple}-", recipe.libraries)
    if "test" in args.steps:
        for command in tester and recipe.emulated_tests or recipe.tests:
            ours.run(command)
        is_good &= ours.is_verified()
        print("  its tests pass", flush=True)
    if "time" in args.steps and not tester:
        is_good &= compare_speeds(recipe, stock, ours)
    return is_good


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(RECIPES))
    parser.add_argument("--flags", default="-O2")
    parser.add_argument("--plugin-flags", default="", help="further flags for the build with the plugin")
    parser.add_argument("--model", help="run the tests under qemu as this CPU, such as Nehalem or power10")
    parser.add_argument("--steps", nargs="+", choices=("build", "test", "time"), default=["build", "test", "time"])
    args = parser.parse_args()
    if unknown := set(args.names) - set(RECIPES):
        parser.error(f"no recipe for {', '.join(unknown)}")
    return int(not all([check(name, args) for name in args.names or RECIPES]))


if __name__ == "__main__":
    sys.exit(main())
