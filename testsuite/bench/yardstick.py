"""What the programs that compare compilers have in common: options, builds, rows of results and the verdict."""

import argparse
import re
import shlex
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from toolchain import X86, Target

Row = dict[str, Any]
HERE = Path(__file__).resolve().parent
BOCHS = shlex.quote(str(HERE / "bochs/run"))
BARE = "-w -fno-pie -fno-stack-protector"  # for every build, so that a distribution's defaults do not count
SKIPPED = 77  # the exit status where this CPU cannot run the target
NATIVE = Target(X86, "-march=native", (), needs="bmi2")
DISPATCH = Target(X86, "-march=x86-64", (), needs="avx2")  # with the plugin's argument of that name


def build_parser(description: str | None) -> argparse.ArgumentParser:
    """The options that say how GCC compiles the cases."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--plugin", help="bitperm.so, built for this target's GCC")
    parser.add_argument("--plugin-flags", default="", help="further flags for the build with the plugin")
    parser.add_argument("--gcc", help="another GCC for the target")
    parser.add_argument("--flags", default="-O2", help="as --flags=-O3")
    parser.add_argument("--seed", type=int, default=1, help="for the generated families")
    parser.add_argument("--keep", type=Path, help="leave sources and assembly in this folder")
    return parser


def yardstick_parser(description: str | None, targets: Iterable[str], families: list[str],
                     default: list[str]) -> argparse.ArgumentParser:
    """Those, and the arguments of a program that runs FAMILIES on one of TARGETS."""
    parser = build_parser(description)
    parser.add_argument("target", choices=list(targets))
    parser.add_argument("families", nargs="*", default=default, help=f"of: {' '.join(families)}; or a FILE.c")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--json", action="store_true", help="one record a case instead of the table")
    return parser


def gcc_commands(args: argparse.Namespace, gcc: str) -> dict[str, str]:
    """The commands for stock `gcc` and, if there is one, for the `plugin`."""
    commands = {"gcc": f"{args.gcc or gcc} {args.flags} -fno-ipa-icf"}
    if args.plugin:
        commands["plugin"] = f"{commands['gcc']} -fplugin={Path(args.plugin).resolve()} {args.plugin_flags}"
    return commands


def compiler_commands(args: argparse.Namespace, target: Target) -> dict[str, str]:
    """Those, and the commands for the `reference` and for `clang`."""
    commands = gcc_commands(args, target.gcc())
    if args.target == "dispatch" and args.plugin:
        commands["plugin"] += f" -fplugin-arg-{Path(args.plugin).stem}-dispatch"
    return {"reference": f"{target.gcc()} -O0", **commands, "clang": f"{args.clang} --target={target.triple} {args.flags}"}


def runnable(target: Target) -> Target:
    """TARGET, under Bochs if this CPU lacks what it needs."""
    return replace(target, emulator=BOCHS) if target.needs and not target.is_native() else target


@contextmanager
def work_folder(keep: Path | None) -> Iterator[Path]:
    """KEEP, or else a folder that goes away afterwards."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        yield folder


def refuse_slow_instructions(name: str, target: Target, listings: Iterable[Path]) -> None:
    for listing in listings if target.slow else ():
        if found := re.search(rf"^\s+({target.slow})[lq]?\s", listing.read_text(), re.M):
            raise SystemExit(f"{found[1]} is slow on {name}, and {listing.name} has it")


def by_family(rows: list[Row]) -> dict[str, list[Row]]:
    families: dict[str, list[Row]] = {}
    for row in rows:
        families.setdefault(row["family"], []).append(row)
    return families


def ratio(rows: list[Row], baseline: str) -> float | None:
    """The geometric mean of our cost over BASELINE's, in the rows that have one."""
    ratios = [row["ours"] / row[baseline] for row in rows if baseline in row]
    return geometric_mean(ratios) if ratios else None


def report_wrong_results(rows: list[Row]) -> None:
    for row in rows:
        for build in row["wrong"]:
            print(f"WRONG RESULT from {build}: {row['name']}", file=sys.stderr)


def verdict(subject: str, missed: list[str]) -> int:
    """Say what SUBJECT has MISSED, and return the exit status."""
    if missed:
        sys.stdout.flush()
        print(f"{subject} falls short: {'; '.join(missed)}", file=sys.stderr)
    return int(bool(missed))
