"""Compile the loops of `arrays` and `chains` with stock GCC and with the plugin, and compare their cycles an item on
llvm-mca's models of CPUs that need not be at hand."""

import argparse
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import inlined
from buffer_kernel import Kernel, read_kernels
from dialects import DIALECTS, Dialect
from hot_loop import Loop, NoHotLoop, hot_loop
from listing import fingerprints, read_functions
from simulate import cycles_a_turn
from toolchain import LE, TARGETS, X86, in_parallel, run
from yardstick import BARE, build_parser, gcc_commands, verdict, work_folder

SLOWER, ONE_SLOWER_IN = 1.10, 50
MUCH_SLOWER = 1.25  # none may be


@dataclass
class Cpu:
    triple: str
    model: str  # llvm-mca's name for it
    flags: str  # that tune for it


# GCC 12 has no -march=znver4.
ZEN4 = "-march=znver3 -mgfni " + " ".join(f"-mavx512{part}" for part in
                                          "f cd vl bw dq ifma vbmi vbmi2 vnni bitalg vpopcntdq bf16".split())
CPUS = {
    "skylake": Cpu(X86, "skylake", TARGETS["skylake"].flags),
    "icelake": Cpu(X86, "icelake-server", TARGETS["icelake"].flags),
    "alderlake": Cpu(X86, "alderlake", "-march=alderlake"),
    "znver2": Cpu(X86, "znver2", TARGETS["znver2"].flags),
    "znver4": Cpu(X86, "znver4", ZEN4),
    "power9": Cpu(LE, "pwr9", TARGETS["power9"].flags),
    "power10": Cpu(LE, "pwr10", TARGETS["power10"].flags),
}
GENERIC = ["sse2", "avx2"]  # the TARGETS whose code every x86 CPU is also tried on


@dataclass
class Build:
    """The kernels under one set of flags, sorted by what can be said of them."""

    loops: dict[str, tuple[Loop, Loop]]  # stock GCC's and ours, where they differ
    same: list[str]
    left_out: dict[str, str]  # with the reason


def build(args: argparse.Namespace, name: str, triple: str, sources: list[Path], folder: Path) -> Build:
    """Compile SOURCES for NAME, one of CPUS or GENERIC, and find their loops."""
    flags = CPUS[name].flags if name in CPUS else TARGETS[name].flags
    result = Build({}, [], {})
    for source in sources:
        listings = {by: folder / f"{source.stem}.{name}.{by}.s" for by in ("gcc", "plugin")}
        for by, command in gcc_commands(args, "gcc").items():
            run(f"{command} {flags} {BARE} -S {source.name} -o {listings[by].name}", folder)
        functions = {by: read_functions(listing) for by, listing in listings.items()}
        before, after = map(fingerprints, listings.values())
        for kernel in read_kernels(source):
            if before[kernel.name] == after[kernel.name]:
                result.same.append(kernel.name)
            else:
                add_loops(result, kernel, functions, DIALECTS[triple.split("-")[0]])
    return result


def add_loops(result: Build, kernel: Kernel, functions: dict[str, dict[str, str]], dialect: Dialect) -> None:
    item_size, loops, reasons = int(re.sub(r"\D", "", kernel.in_type)) // 8, [], []
    for by, whose in ("gcc", "GCC's"), ("plugin", "ours"):
        try:
            loops.append(hot_loop(functions[by][kernel.name], item_size, dialect))
        except NoHotLoop as reason:
            reasons.append(f"{whose} {reason}")
    if reasons:
        result.left_out[kernel.name] = " and ".join(reasons)
    elif loops[0] == loops[1]:
        result.same.append(kernel.name)
    else:
        result.loops[kernel.name] = loops[0], loops[1]


@dataclass
class Outcome:
    """One build on one CPU."""

    title: str
    build: Build
    cycles: dict[str, tuple[float, float]]  # an item, for each pair of loops

    def ratios(self) -> dict[str, float]:
        return {name: ours / gcc for name, (gcc, ours) in self.cycles.items()} | dict.fromkeys(self.build.same, 1.0)

    def taking(self, least: float) -> list[str]:
        """The kernels that take at least LEAST of GCC's cycles, the worst first."""
        ratios = self.ratios()
        return sorted((name for name in ratios if round(ratios[name], 6) >= least), key=lambda name: -ratios[name])

    def shortfalls(self) -> list[str]:
        slower, much = self.taking(SLOWER), self.taking(MUCH_SLOWER)
        if much or len(slower) * ONE_SLOWER_IN > len(self.ratios()):
            return [f"{len(slower)} slower than gcc, {len(much)} by much: {' '.join(slower[:3])}"]
        return [] if self.ratios() else ["no kernel could be compared"]


def compare(mca: str, cpu: str, tuning: str, built: Build, folder: Path) -> Outcome:
    bodies = list(dict.fromkeys(loop.body for pair in built.loops.values() for loop in pair))
    command = f"{mca} -mtriple={CPUS[cpu].triple} -mcpu={CPUS[cpu].model}"
    cycles = cycles_a_turn(bodies, command, folder / f"loops.{tuning}.on-{cpu}.s")
    return Outcome(f"{cpu}/{'own' if tuning == cpu else tuning}", built,
                   {name: (cycles[gcc.body] / gcc.items, cycles[ours.body] / ours.items)
                    for name, (gcc, ours) in built.loops.items()})


def list_kernels(outcome: Outcome, least: float) -> None:
    for name in outcome.taking(least):
        if name in outcome.cycles:
            sides = (f"{by} {cycles:6.2f} ({len(loop.body):3} insns/{loop.items}{', branches' * loop.branches})"
                     for by, cycles, loop in zip(("gcc", "ours"), outcome.cycles[name], outcome.build.loops[name]))
            print(f"{outcome.title:14} {name:36} {outcome.ratios()[name]:5.2f}", *sides, sep="  ")


def list_left_out(builds: dict[str, Build]) -> None:
    """Each kernel that could not be compared, once for each reason."""
    where: dict[tuple[str, str], list[str]] = {}
    for tuning, built in builds.items():
        for name, reason in built.left_out.items():
            where.setdefault((reason, name), []).append(tuning)
    for (reason, name), tunings in sorted(where.items()):
        print(f"not compared: {name}, as {reason} ({' '.join(tunings)})")


def report(outcomes: list[Outcome], flags: str) -> None:
    print(f"{flags}: geometric mean of our cycles an item over GCC's")
    print(f"{'CPU/tuning':14} compared  same  left out  arrays  chains  worst  >={SLOWER:.2f}  >={MUCH_SLOWER:.2f}")
    for outcome in outcomes:
        ratios = outcome.ratios()
        parts = ([r for name, r in ratios.items() if name.startswith(f"k_{family}_")] for family in inlined.FAMILIES)
        means = " ".join(f"{geometric_mean(part):7.2f}" if part else " " * 7 for part in parts)
        print(f"{outcome.title:14} {len(ratios):8} {len(outcome.build.same):5} {len(outcome.build.left_out):9} {means} "
              f"{max(ratios.values(), default=1):6.2f} {len(outcome.taking(SLOWER)):7} {len(outcome.taking(MUCH_SLOWER)):7}")


def parse() -> argparse.Namespace:
    parser = build_parser(__doc__)
    parser.add_argument("cpus", nargs="*", help=f"of: {' '.join(CPUS)}; by default, all that the GCC compiles for")
    parser.add_argument("--tuning", action="append", choices=["own", *GENERIC], help="only this one; may be repeated")
    parser.add_argument("--list", choices=("slower", "all"), help="the kernels slower than GCC's, or all that differ")
    parser.add_argument("--mca", default="llvm-mca-22")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_intermixed_args()
    if not args.plugin:
        parser.error("--plugin is required")
    if not shutil.which(args.mca):
        parser.error(f"cannot find {args.mca}; install the package llvm-22")
    machine = run(f"{args.gcc or 'gcc'} -dumpmachine", Path()).split("-")[0]
    known = [name for name, cpu in CPUS.items() if cpu.triple.split("-")[0] == machine]
    if not known:
        parser.error(f"no CPU is modelled for {machine}")
    if unknown := [name for name in args.cpus if name not in known]:
        parser.error(f"no CPU named {', '.join(unknown)} for {machine}; there are: {' '.join(known)}")
    args.pairs = [(cpu, cpu if tuning == "own" else tuning) for cpu in dict.fromkeys(args.cpus or known)
                  for tuning in ["own", *GENERIC * (CPUS[cpu].triple == X86)] if tuning in (args.tuning or [tuning])]
    if not args.pairs:
        parser.error(f"{machine} has no such tuning")
    return args


def main() -> int:
    args = parse()
    triples = {tuning: CPUS[cpu].triple for cpu, tuning in args.pairs}
    with work_folder(args.keep) as folder:
        sources = [inlined.write_source(family, args.seed, folder) for family in inlined.FAMILIES]
        built = in_parallel(lambda tuning: build(args, tuning, triples[tuning], sources, folder), triples, args.jobs)
        builds = dict(zip(triples, list(built)))
        outcomes = list(in_parallel(lambda pair: compare(args.mca, pair[0], pair[1], builds[pair[1]], folder),
                                    args.pairs, args.jobs))
    for outcome in outcomes if args.list else ():
        list_kernels(outcome, SLOWER if args.list == "slower" else 0)
    list_left_out(builds)
    report(outcomes, args.flags)
    return max([verdict(outcome.title, outcome.shortfalls()) for outcome in outcomes])


if __name__ == "__main__":
    sys.exit(main())
