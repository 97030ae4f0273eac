"""What the plugin costs the compiler: on zlib, on the scorecard's code, and as one function grows."""

import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import scorecard
from sources import real_files
from toolchain import TARGETS, Target, attempt, campaign_parser, in_parallel, targets_of

ZLIB_FILES = ("deflate", "inflate", "trees")
# It holds what has been reached; see "Compile time" in docs/performance.md.
MOST_INSTRUCTIONS = 1.07


def statements(count: int) -> str:
    lines = (f"p[{n}] = (p[{n + 1}] >> {n % 13 + 1} & 0xf0) | (x << {n % 7 + 9} & 0xf0000);" for n in range(count // 5))
    return f"void f (unsigned *p, unsigned x) {{ {' '.join(lines)} }}"


def chain(count: int) -> str:
    lines = (f"x = (x >> {n % 13 + 1} & {0x5a5a5a5 + n}) | x << {31 - n % 13} ^ y;" for n in range(count // 5))
    return f"unsigned f (unsigned x, unsigned y) {{ {' '.join(lines)} return x; }}"


def nests(count: int) -> str:
    loops = (f"r = 0; for (int i = 0; i < 4; i++) for (int j = 0; j < 8; j++) "
             f"r |= (x >> (8 * i + j + {n}) % 32 & 1) << (4 * j + i); x += r;" for n in range(count // 50))
    return f"unsigned f (unsigned x) {{ unsigned r; {' '.join(loops)} return x; }}"


def measured(command: str, pattern: str) -> float:
    done = attempt(command, Path())
    if done.returncode:
        raise SystemExit(f"{done.stderr[-2000:]}failed: {command}")
    return max(float(number.replace(",", "")) for number in re.findall(pattern, done.stderr))


def instructions(command: str) -> float:
    return measured(f"valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null --trace-children=yes "
                    f"{command}", r"I +refs: +([\d,]+)")


def kibibytes(command: str) -> float:
    return measured(f"time -f peak=%M {command}", r"peak=(\d+)")


def own_cost(stock: str, ours: str, shape: Callable[[int], str], count: int) -> tuple[float, float]:
    """The seconds in the plugin's row of -ftime-report, and the MiB that it adds to the compiler's peak."""
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        source.write(shape(count))
        source.flush()
        report = attempt(f"time -f peak=%M {ours} -ftime-report {source.name}", Path()).stderr
        without = kibibytes(f"{stock} {source.name}")
    seconds = re.findall(r"^ *bitperm +: +([\d.]+)", report, re.M)
    return float(seconds[0]) if seconds else 0, (int(re.findall(r"peak=(\d+)", report)[0]) - without) / 1024


def slowdown(stock: str, ours: str, target: Target, seed: int) -> float:
    """How many times as long the scorecard's generated functions take with the plugin."""
    families = [family for family in scorecard.FAMILIES if family not in scorecard.FILES]
    cases = [case for family in families for case in scorecard.generate(family, target, seed)]
    with tempfile.TemporaryDirectory() as folder:
        scorecard.write_sources(cases, target, Path(folder))
        before, after = (min(measured(f"time -f user=%U {cc} {target.flags} -w {folder}/cases.c", r"user=([\d.]+)")
                             for _ in range(2)) for cc in (stock, ours))
    return after / before


def main() -> int:
    args = campaign_parser(__doc__).parse_args()
    stock = f"{args.cc} -O2 -S -o /dev/null"
    ours = f"{stock} -fplugin={args.plugin}"
    files, flags = real_files("zlib")
    files = [path for path in files if path.stem in ZLIB_FILES]
    before, after = (sum(in_parallel(instructions, [f"{cc} {flags} {path}" for path in files], args.jobs))
                     for cc in (stock, ours))
    memory = max(kibibytes(f"{ours} {flags} {path}") - kibibytes(f"{stock} {flags} {path}") for path in files)
    print(f"zlib: {after / before - 1:+.2%} instructions, at most {memory / 1024:+.1f} MiB")
    is_good = after <= MOST_INSTRUCTIONS * before and memory <= 10 * 1024
    triple = next(iter(targets_of(args.cc).values())).triple
    for name, target in TARGETS.items():
        if target.triple == triple:
            ratio = slowdown(stock, ours, target, args.seed)
            print(f"scorecard for {name}: {ratio:.2f} times the time", flush=True)
            is_good &= ratio <= 2
    for shape in (statements, chain, nests):
        (small, low), (large, high) = (own_cost(stock, ours, shape, count) for count in (1000, 10000))
        print(f"{shape.__name__}: {small:.2f} s and {low:+.0f} MiB for 1,000, "
              f"{large:.2f} s and {high:+.0f} MiB for 10,000")
        # The report counts in hundredths of a second.
        is_good &= large <= 15 * (small + 0.01) and high <= 10 * max(low, 1)
    return int(not is_good)


if __name__ == "__main__":
    sys.exit(main())
