"""Measure stock GCC, the plugin and Clang side by side, and update the manual's tables and chart.

Only the rows of the CPUs that --cc compiles for change."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import scorecard
from chart import draw_chart
from toolchain import campaign_parser, run, targets_of, TARGETS

HERE = Path(__file__).resolve().parent
DOCS, README = HERE.parents[1] / "docs", HERE.parents[1] / "README.md"
EXAMPLE = "k_rgb_to_bgra"
Table = dict[str, dict[str, str]]  # by row, then by column

# How many times as fast as with stock GCC.  No other task may be slower, beyond noise.
SPEEDUPS = {"DES": 3, "Morton-encoding": 2}
NOISE = 1.05
LOOPS = {"blocks": "transposes, cipher layers", "packing": "packed fields", "pixels": "pixel formats",
         "masks": "bit masks", "tables": "small lookup tables", "counts": "variable counts"}


def section(name: str) -> str:
    return rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"


def read_table(page: str, name: str) -> Table:
    lines = re.findall(section(name), page)[0].splitlines()
    cells = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]
    return {row[0]: dict(zip(cells[0][1:], row[1:])) for row in cells[2:]}


def with_table(page: str, name: str, columns: list[str], table: Table) -> str:
    rows = [["", *columns], ["---"] * (1 + len(columns))]
    rows += [[row, *(cells.get(column, "") for column in columns)] for row, cells in table.items()]
    return re.sub(section(name), "".join(f"| {' | '.join(row)} |\n" for row in rows), page, count=1)


def count_instructions(args: argparse.Namespace, page: str) -> str:
    table = read_table(page, "instructions")
    names = [n for n, t in TARGETS.items() if t.triple == next(iter(targets_of(args.cc).values())).triple]
    names = [name for name in names if name in (args.cpus or names)]
    for number, name in enumerate(names, 1):
        print(f"[{number}/{len(names)}] counting instructions for {name}", flush=True)
        options = scorecard.parse([name, "--plugin", str(args.plugin), "--gcc", args.cc, "--seed", str(args.seed)])
        rows = scorecard.score(options)
        if wrong := [row["name"] for row in rows if "plugin" in row["wrong"]]:
            raise SystemExit(f"wrong results: {' '.join(wrong)}")
        print(*(f"  short of a goal: {text}\n" for text in scorecard.shortfalls(rows, options)), sep="", end="")
        table[name] = {"functions": f"{len(rows):,}"}
        for baseline, title in ("gcc", "GCC"), ("clang", "Clang"):
            table[name][f"over {title}'s"] = f"{geometric_mean(row['plugin'] / row[baseline] for row in rows):.2f}"
            table[name][f"longer than {title}'s"] = str(sum(row["plugin"] > row[baseline] for row in rows))
    return with_table(page, "instructions", list(table[names[0]]), {name: table[name] for name in TARGETS if name in table})


def time_loops(args: argparse.Namespace) -> tuple[Table, Table]:
    """For each family of the buffers, each compiler's time over that of the intrinsics; and the README's loop."""
    print("timing loops over memory", flush=True)
    rows = json.loads(run(f"{sys.executable} {HERE}/buffers.py native {' '.join(LOOPS)} --json --gcc '{args.cc}' "
                          f"--plugin {args.plugin}", Path()).splitlines()[0])
    columns = {"GCC": "gcc", "Clang": "clang", "bitperm": "ours", "intrinsics": "hand"}
    example = next(row for row in rows if row["name"] == EXAMPLE)
    return ({title: {name: f"{geometric_mean(row[key] / row['hand'] for row in rows if row['family'] == family):.2f}"
                     for name, key in columns.items()} for family, title in LOOPS.items()},
            {"nanoseconds for 8 KiB": {name: f"{example[key]:,.0f}" for name, key in columns.items()}})


def time_programs(args: argparse.Namespace, folder: Path) -> dict[str, dict[str, float]]:
    """The best nanoseconds of each task, by compiler."""
    compilers = {"GCC": args.cc, "bitperm": f"{args.cc} -fplugin={args.plugin}", "Clang": "clang-22"}
    times: dict[str, dict[str, float]] = {}
    results: dict[str, str] = {}
    for source in sorted(HERE.glob("programs/*.c")):
        print(f"timing {source.name}", flush=True)
        for name, cc in compilers.items():
            run(f"{cc} -O2 -march=native {source} -o {name}", folder)
        for name in [*compilers] * 5:  # in turns, so that a slow spell falls on all of them
            for task, result, took in map(str.split, run(f"./{name}", folder).splitlines()):
                if results.setdefault(task, result) != result:
                    raise SystemExit(f"{task} gives another result with {name}")
                times.setdefault(task, {})[name] = min(float(took), times.get(task, {}).get(name, float("inf")))
    return times


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--cpus", nargs="+", help="only these")
    args = parser.parse_args()
    page, slow = count_instructions(args, (DOCS / "performance.md").read_text()), []
    if any(target.is_native() for target in targets_of(args.cc).values()):
        with tempfile.TemporaryDirectory() as folder:
            times = time_programs(args, Path(folder))
        slow = [task for task, t in times.items()
                if t["bitperm"] > min(t["GCC"] / SPEEDUPS.get(task, 1 / NOISE), NOISE * t["Clang"])]
        page = with_table(page, "programs", ["GCC", "bitperm", "Clang"],
                          {task: {name: f"{took / 1000:,.0f}" for name, took in t.items()} for task, t in times.items()})
        families, example = time_loops(args)
        page = with_table(page, "loops", ["GCC", "Clang", "bitperm"], families)
        README.write_text(with_table(README.read_text(), "example", ["GCC", "Clang", "bitperm", "intrinsics"], example))
        model, family = (re.findall(rf"{key}\t*: (.*)", Path("/proc/cpuinfo").read_text())[0]
                         for key in ("model name", "cpu family"))
        page = re.sub(section("cpu"), f"The CPU was: {model}, family {family}.\n", page, count=1)
    (DOCS / "performance.md").write_text(page)
    (DOCS / "performance.svg").write_text(draw_chart(read_table(page, "loops")))
    print(f"wrote performance.md and performance.svg in {DOCS}", *(f"too slow: {task}" for task in slow), sep="\n")
    return int(bool(slow))


if __name__ == "__main__":
    sys.exit(main())
