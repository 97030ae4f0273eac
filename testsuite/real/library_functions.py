"""Compile unmodified functions of real libraries with stock GCC, GCC plus the plugin, and Clang; check their results
against stock GCC's; compare their time with each other's and with the library's own SIMD."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from adapter import DATA, read_adapters
from adapter_builds import Builds, build_all
from adapter_runs import BUILDS, is_slower, measure
from goals import read_goals
from toolchain import TARGETS
from yardstick import DISPATCH, NATIVE, SKIPPED, Row, ratio, report_wrong_results, verdict, work_folder, yardstick_parser

ADAPTERS = {path.stem: path for path in sorted(DATA.glob("adapters/*.c"))}
TOGETHER = ADAPTERS.keys() - {"libyuv"}  # whose many functions would outweigh the others'
CPUS = {"sse2": TARGETS["sse2"], "avx2": TARGETS["avx2"], "native": NATIVE, "dispatch": DISPATCH}
BASELINES = "gcc", "clang", "own"
GAIN = 1.2  # times as fast as GCC's

Groups = dict[str, list[Builds]]  # by the title of their line in the table


def grouped(libraries: list[Builds]) -> Groups:
    groups = {builds.library: [builds] for builds in libraries}
    if TOGETHER <= groups.keys():
        groups["together"] = [builds for builds in libraries if builds.library in TOGETHER]
    return groups


def rows_of(group: list[Builds], rows: list[Row]) -> list[Row]:
    return [row for builds in group for row in rows if row["family"] == builds.library]


def overheads(group: list[Builds]) -> dict[str, float]:
    """Our compile time and code size over GCC's."""
    def growth(cost: Callable[[Builds, str], float]) -> float:
        return sum(cost(builds, "ours") for builds in group) / sum(cost(builds, "gcc") for builds in group)

    return {"compile": growth(lambda builds, name: builds.seconds[name]), "size": growth(Builds.size)}


def report(rows: list[Row], groups: Groups, args: argparse.Namespace) -> None:
    for row in rows:
        if args.list == "all" or args.list and is_slower(row, args.list):
            figures = "  ".join(f"{name} {row[name]:7.0f}" for name in BUILDS if name in row)
            print(f"{row['family']:12} {row['name']:26} {'=' if row['same'] else ' '} {figures}")
    print(f"{args.target} {args.flags}: geometric mean of our nanoseconds over each other's")
    print(f"{'library':12} functions  gain    gcc  clang    own (of)  slower  compile   size")
    for title, group in groups.items():
        part, overhead = rows_of(group, rows), overheads(group)
        gains = sum(row["ours"] * GAIN <= row["gcc"] for row in part if "gcc" in row)
        cells = " ".join(f"{r:6.2f}" if (r := ratio(part, name)) else " " * 6 for name in BASELINES)
        print(f"{title:12} {len(part):9} {gains:5} {cells} {sum('own' in row for row in part) or '':4} "
              f"{sum(is_slower(row, 'gcc') for row in part):7} {overhead['compile']:8.2f} {overhead['size']:6.2f}")


def losses(rows: list[Row]) -> list[str]:
    return [f"{row['family']} {row['name']} {row['ours'] / row['gcc']:.2f} of gcc" for row in rows if is_slower(row, "gcc")]


def missed_goals(rows: list[Row], groups: Groups, target: str) -> list[str]:
    missed = []
    for goal in read_goals(DATA / "goals.txt", target):
        if got := ratio(rows_of(groups.get(goal.family, []), rows), goal.baseline):
            missed += goal.shortfall(got)
        else:
            print(f"not measured, so not checked: the goal for {goal.family} against {goal.baseline}", file=sys.stderr)
    return missed


def main() -> int:
    parser = yardstick_parser(__doc__, CPUS, list(ADAPTERS), list(ADAPTERS))
    parser.add_argument("--check", choices=("losses", "goals"), help="fail on functions slower than GCC's; on goals.txt too")
    parser.add_argument("--list", choices=(*BASELINES, "all"), help="the functions slower than that build's, or all")
    args = parser.parse_intermixed_args()
    if args.check and not args.plugin:
        parser.error("--check needs --plugin")
    paths = {Path(name).stem: ADAPTERS.get(name, Path(name).resolve()) for name in args.families}
    if unknown := [path.name for path in paths.values() if not path.is_file()]:
        parser.error(f"no library or file named {', '.join(unknown)}")
    target = CPUS[args.target]
    if not target.is_native():
        print(f"this CPU cannot stand for {args.target}", file=sys.stderr)
        return SKIPPED

    with work_folder(args.keep) as folder:
        libraries = []
        for adapter in read_adapters(list(paths.values())):
            print(f"building {adapter.name}", file=sys.stderr)
            libraries.append(build_all(adapter, args, target, folder))
        rows, groups = measure(libraries, folder), grouped(libraries)
        if args.json:
            print(json.dumps({"functions": rows, "libraries": {title: overheads(group) for title, group in groups.items()}}))
        else:
            report(rows, groups, args)
    report_wrong_results(rows)
    missed = [f"wrong result in {row['family']} {row['name']}" for row in rows if row["wrong"]]
    missed += losses(rows) if args.check else []
    missed += missed_goals(rows, groups, args.target) if args.check == "goals" else []
    return verdict(f"{args.target} {args.flags}", missed)


if __name__ == "__main__":
    sys.exit(main())
