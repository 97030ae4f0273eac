"""Time libyuv's C row functions, with the plugin and without, against its own assembly for x86-64."""

import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from debian_source import fetch
from toolchain import attempt, campaign_parser, complaints, run

DRIVER = Path(__file__).resolve().with_name("rows.c")
# The names of those that only move bits.
MOVERS = re.compile(r"(Split|Merge)(UV|RGB|ARGB|XRGB)Row|.*Mirror.*Row|(YUY2|UYVY)To(Y|UV422)Row|SwapUVRow"
                    r"|(RAW|RGB24|RGB565|ARGB1555|ARGB4444|J400|AR64|AB64)To(ARGB|RGBA|RGB24)Row|NV21ToYUV24Row"
                    r"|A(RGB|BGR)To(RAW|RGB24|RGB565|ARGB1555|ARGB4444|AR30|AR64|AB64)Row"
                    r"|I422To(YUY2|UYVY)Row|ARGB(Extract|Copy|CopyYTo)AlphaRow")
SLOWER = 1.10  # what a quiet machine can tell apart
MOST = 2.0  # times the assembly's time


def best_times(folder: Path, programs: list[str]) -> list[dict[str, tuple[str, float]]]:
    """For each program, each function's hash and least time."""
    results: list[dict[str, tuple[str, float]]] = [{} for _ in programs]
    for _ in range(5):
        for program, result in zip(programs, results):
            for name, digest, time in map(str.split, run(f"./{program}", folder).splitlines()):
                result[name] = min(result.get(name, (digest, float(time))), (digest, float(time)))
    return results


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--flags", default="-O2 -march=native")
    args, top = parser.parse_args(), fetch("libyuv")
    with tempfile.TemporaryDirectory() as name:
        folder, cc = Path(name), f"{args.cc} {args.flags} -falign-functions=64 -falign-loops=64 -I{top}/include -c"
        run(f"{args.cc} -O2 -I{top}/include -c {top}/source/row_gcc.cc", folder)
        run(f"{cc} {top}/source/row_common.cc -o stock.o", folder)
        built = attempt(f"{cc} -fplugin={args.plugin} -fplugin-arg-bitperm-verify {top}/source/row_common.cc -o ours.o",
                        folder)
        if built.returncode or complaints(built.stderr):
            raise SystemExit(built.stderr[-3000:])
        defined = set(re.findall(r" T (\w+)", run("nm row_gcc.o stock.o", folder)))
        rows = {row: parameters.count("*") for row, parameters in re.findall(
            r"void (\w+)_C\(((?:\s*(?:const )?uint\d+_t\* \w+,)+)\s*int width\);",
            (top / "include/libyuv/row.h").read_text())
            if f"{row}_C" in defined and parameters.count("*") <= 5}
        assembly = {row: f"{row}_{isa}" for row in rows for isa in ("SSE2", "SSSE3", "AVX2")
                    if f"{row}_{isa}" in defined and MOVERS.fullmatch(row)}
        (folder / "rows.inc").write_text("".join(
            f"ROW ({function}, {', '.join(f'b[{n}]' for n in range(count))})\n"
            for row, count in rows.items() for function in (f"{row}_C", assembly.get(row)) if function))
        run(f"{args.cc} -O1 -I. -c {DRIVER}", folder)
        for program in "stock", "ours":
            run(f"{args.cc} rows.o {program}.o row_gcc.o -lm -o {program}", folder)
        stock, ours = best_times(folder, ["stock", "ours"])

    for row, function in assembly.items():
        plain = f"{row}_C"
        print(f"{row:24} GCC {stock[plain][1]:6.0f}  ours {ours[plain][1]:6.0f}  assembly {ours[function][1]:6.0f} ns")
    before, after = (geometric_mean(times[f"{row}_C"][1] / times[function][1] for row, function in assembly.items())
                     for times in (stock, ours))
    wrong = [name for name in stock if stock[name][0] != ours[name][0]]
    slower = [f"{name} {ours[name][1] / stock[name][1]:.2f}" for name in stock
              if name.endswith("_C") and ours[name][1] > SLOWER * stock[name][1]]
    print(f"{len(assembly)} that only move bits: {after:.2f} times the assembly's time, from {before:.2f}")
    print(f"of all {len(rows)}, wrong: {', '.join(wrong) or 'none'}; slower: {', '.join(slower) or 'none'}")
    return int(bool(wrong or slower) or after > MOST)


if __name__ == "__main__":
    sys.exit(main())
