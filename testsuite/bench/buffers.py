"""Compile the same loops over memory with stock GCC, GCC plus the plugin, and Clang; check
memory against GCC -O0; compare their time, or their instructions where an emulator runs them."""

import argparse
import json
import sys
from pathlib import Path
from statistics import geometric_mean

import inlined
from buffer_builds import DATA, build, code_of, wrong_builds
from buffer_costs import SLOWER, Costs, costs
from buffer_flags import check_flags
from buffer_kernel import Kernel, read_kernels
from goals import read_goals
from toolchain import TARGETS, Target
from yardstick import (BOCHS, DISPATCH, NATIVE, SKIPPED, Row, by_family, ratio, report_wrong_results, runnable, verdict,
                       work_folder, yardstick_parser)

FILES = {path.stem: path for path in sorted(DATA.glob("kernels/*.c"))}
CPUS = {**TARGETS, "native": NATIVE, "dispatch": DISPATCH}
BASELINES = ("gcc", "clang", "hand")
ONE_SLOWER_IN = 75  # kernels may be SLOWER than GCC's
MUCH_SLOWER = {"nanoseconds": 1.25, "instructions": 1.10}  # none may be
SHORT_CALLS = 1.15  # of GCC, over all kernels, with a gain counted as a tie


def apparent_losers(times: dict[str, Costs]) -> list[str]:
    slower = any(ours[0] > gcc[0] * SLOWER["nanoseconds"] for ours, gcc in zip(times["ours"], times["gcc"]))
    return ["gcc", "ours"] if slower else []


def measure(args: argparse.Namespace, target: Target, kernels: list[Kernel], files: list[Path], unit: str,
            folder: Path) -> list[Row]:
    programs = build(args, target, kernels, files, unit, folder)
    wrong = wrong_builds(programs, target, kernels, folder)
    measured = costs([name for name in programs if name != "reference"], target, unit, folder, apparent_losers)
    before, after = code_of("gcc", files, folder), code_of("ours", files, folder)
    for i, k in enumerate(kernels):
        if unit == "nanoseconds" and before[k.name] == after[k.name]:  # any difference is noise
            measured["ours"][i] = measured["gcc"][i]
    return [{"name": k.name, "family": k.family, "wrong": wrong[i],
             **{name: cost[i][0] for name, cost in measured.items() if cost[i]},
             "short": measured["ours"][i][1] / measured["gcc"][i][1]} for i, k in enumerate(kernels)]


def report(rows: list[Row], args: argparse.Namespace, unit: str) -> None:
    for row in rows:
        if args.list == "all" or args.list and row["ours"] > row[args.list] * SLOWER[unit]:
            figures = "  ".join(f"{name} {row[name]:7.0f}" for name in ("gcc", "ours", "clang", "hand") if name in row)
            print(f"{row['name']:28} short {row['short']:4.2f}  {figures}")
    print(f"{args.target} {args.flags}: geometric mean of our {unit} over each other's")
    print(f"{'family':12} kernels    gcc  clang   hand  short  slower than gcc, clang")
    for family, part in [*by_family(rows).items(), ("all", rows)]:
        ratios = [*(ratio(part, name) for name in BASELINES), geometric_mean(row["short"] for row in part)]
        losses = [sum(row["ours"] > row[name] * SLOWER[unit] for row in part) for name in ("gcc", "clang")]
        cells = " ".join(f"{r:6.2f}" if r else " " * 6 for r in ratios)
        print(f"{family:12} {len(part):7} {cells} {losses[0]:16} {losses[1]:6}")


def shortfalls(rows: list[Row], args: argparse.Namespace, unit: str) -> list[str]:
    goals, missed = read_goals(DATA / "goals.txt", args.target), []
    for family, part in by_family(rows).items() if args.check == "goals" else ():
        for baseline in BASELINES:
            goal = next((g for g in goals if (g.family, g.baseline) == (family, baseline)), None)
            if goal and (got := ratio(part, baseline)):
                missed += goal.shortfall(got)
    slower, much = ([row["name"] for row in rows if row["ours"] > row["gcc"] * by[unit]] for by in (SLOWER, MUCH_SLOWER))
    if much or len(slower) > max(1, len(rows) // ONE_SLOWER_IN):
        missed.append(f"{len(slower)} slower than gcc, {len(much)} by much: {' '.join((much or slower)[:3])}")
    if (short := geometric_mean(max(1, row["short"]) for row in rows)) > SHORT_CALLS:
        missed.append(f"short calls {short:.2f} of gcc, goal {SHORT_CALLS}")
    return missed


def main() -> int:
    parser = yardstick_parser(__doc__, CPUS, [*FILES, *inlined.FAMILIES], list(FILES))
    parser.add_argument("--count", action="store_true", help="count instructions even where time could be measured")
    parser.add_argument("--check", choices=("losses", "goals", "flags"), help="fail on kernels slower than GCC's; on "
                        "goals.txt too; or on kernels that are slower at -O3 than at -O2, or on avx2 than on sse2")
    parser.add_argument("--list", choices=("gcc", "clang", "all"), help="the kernels slower than that compiler's, or all")
    args = parser.parse_intermixed_args()
    if args.check and not args.plugin:
        parser.error("--check needs --plugin")
    if args.check == "flags" and (args.list or args.json):
        parser.error("--check flags has no --list or --json")
    target = runnable(CPUS[args.target])
    if target.emulator == BOCHS and not target.needs.startswith("avx"):
        print(f"this CPU cannot stand for {args.target}", file=sys.stderr)
        return SKIPPED
    unit = "instructions" if target.emulator or args.count or 512 in target.vectors else "nanoseconds"

    with work_folder(args.keep) as folder:
        files = [inlined.write_source(name, args.seed, folder) if name in inlined.FAMILIES
                 else FILES.get(name, Path(name).resolve()) for name in args.families]
        if unknown := [file.name for file in files if not file.is_file()]:
            parser.error(f"no family or file named {', '.join(unknown)}")
        try:
            kernels = [kernel for file in files for kernel in read_kernels(file)]
        except ValueError as error:
            parser.error(str(error))
        if args.check == "flags":
            return check_flags(args, target, kernels, files, unit, folder)
        rows = measure(args, target, kernels, files, unit, folder)
    if args.json:
        print(json.dumps(rows))
    else:
        report(rows, args, unit)
    report_wrong_results(rows)
    missed = [f"wrong result in {row['name']}" for row in rows if any(not by.startswith("gcc") for by in row["wrong"])]
    return verdict(f"{args.target} {args.flags}", missed + (shortfalls(rows, args, unit) if args.check else []))


if __name__ == "__main__":
    sys.exit(main())
