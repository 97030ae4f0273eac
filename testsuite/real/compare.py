"""Compare each function that the plugin changes in real code with stock GCC's.

Cycles are llvm-mca's for the whole function as one block, which is only a rough guide."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from sources import LIBRARIES, real_files
from toolchain import attempt, campaign_parser, in_parallel, run

MODELS = {"x86_64": "skylake", "i686": "skylake", "powerpc64le": "pwr9", "powerpc64": "pwr9", "powerpc": "g4"}
NOISE = 1.03


def functions(cc: str, source: Path, folder: Path) -> dict[str, tuple[int, str]]:
    """The size and the instructions of each function."""
    run(f"{cc} -S {source} -o out.s", folder)
    run(f"{cc} -c out.s", folder)
    sizes = {name: int(size, 16) for size, name in re.findall(r"^\w+ (\w+) [tTW] (\S+)$", run("nm -S out.o", folder), re.M)}
    bodies = re.findall(r"^([\w.]+):\n(.*?)^\t\.size\t\1,", (folder / "out.s").read_text(), re.M | re.S)
    return {name: (sizes[name], re.sub(r"\.L\w+", ".L0", "\n".join(re.findall(r"^\t[a-z].*", body, re.M))))
            for name, body in bodies if name in sizes}


def cycles(body: str, triple: str, folder: Path) -> int:
    (folder / "body.s").write_text(re.sub(r"^\t(call|bl|bctrl)\b.*", "", body, flags=re.M) + "\n")
    done = attempt(f"llvm-mca-22 -mtriple={triple} -mcpu={MODELS[triple.split('-')[0]]} -iterations=1 "
                   "-skip-unsupported-instructions=any -all-views=false -summary-view body.s", folder)
    if not (found := re.search(r"Total Cycles: +(\d+)", done.stdout)):
        raise SystemExit(f"{done.stderr[-1000:]}llvm-mca-22 failed; it is in the package llvm-22")
    return int(found[1])


def compare(args: argparse.Namespace, source: Path, flags: str) -> tuple[list[tuple[str, int, int, int, int]], int]:
    """The changed functions with their bytes and cycles before and after, and the growth at -Os."""
    triple, plugin = run(f"{args.cc} -dumpmachine", Path()).strip(), f"-fplugin={args.plugin}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        stock, ours, small, our_small = (functions(f"{args.cc} {flags} {more} -fno-align-loops -fno-align-jumps",
                                                   source, folder)
                                         for more in ("-O2", f"-O2 {plugin}", "-Os", f"-Os {plugin}"))
        changed = [(f"{source.name}:{f}", stock[f][0], ours[f][0], cycles(stock[f][1], triple, folder),
                    cycles(ours[f][1], triple, folder)) for f in stock if f in ours and stock[f][1] != ours[f][1]]
    growth = sum(size for size, _ in our_small.values()) - sum(size for size, _ in small.values())
    return changed, growth


def main() -> int:
    args = campaign_parser(__doc__).parse_args()
    total_growth = 0
    for library in LIBRARIES:
        files, flags = real_files(library)
        results = list(in_parallel(lambda path: compare(args, path, flags), files, args.jobs))
        rows, growth = [row for changed, _ in results for row in changed], sum(growth for _, growth in results)
        for name, bytes_before, bytes_after, before, after in rows:
            if bytes_after > NOISE * bytes_before or after > NOISE * before:
                print(f"  worse: {name}: bytes {bytes_before} -> {bytes_after}, cycles {before} -> {after}")
        print(f"{library}: {len(rows)} functions changed, bytes {sum(r[2] - r[1] for r in rows):+}, "
              f"cycles {sum(r[4] - r[3] for r in rows):+}; at -Os, bytes {growth:+}", flush=True)
        total_growth += growth
    return int(total_growth > 0)


if __name__ == "__main__":
    sys.exit(main())
