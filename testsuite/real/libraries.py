"""Build real libraries with the plugin, under verify, and run the tests of those that have some."""

import argparse
import gzip
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sources import LIBRARIES, real_files
from toolchain import attempt, campaign_parser, complaints, run, targets_of, verified

DECIMAL_TEST = Path(__file__).resolve().with_name("decimal.c")
# The share of rewrites that verify may be unable to run.
MAX_NOT_RUN = 0.05


@dataclass
class Rewrites:
    checked: int
    not_run: int


def build(args: argparse.Namespace, library: str, programs: list[Path], folder: Path, plugin: bool = True) -> Rewrites:
    """Compile LIBRARY in FOLDER, and link each of PROGRAMS with it."""
    files, flags = real_files(library)
    ours = f"-fchecking -fplugin={args.plugin} -fplugin-arg-bitperm-report -fplugin-arg-bitperm-verify" if plugin else ""
    done = attempt(f"{args.cc} -O2 {flags} {ours} -c {' '.join(map(str, files))}", folder)
    if said := complaints(done.stderr):
        raise SystemExit("\n".join(said))
    if done.returncode:
        raise SystemExit(f"{done.stderr[-3000:]}{library} does not compile")
    run(f"ar cr {library}.a {' '.join(f'{path.stem}.o' for path in files)}", folder)
    for program in programs:
        # The two halves of libdecnumber each define the same tables.
        run(f"{args.cc} -O2 {flags} -static -Wl,-z,muldefs {program} {library}.a -o {program.stem}", folder)
    return Rewrites(*verified(done.stderr))


def check_zlib(args: argparse.Namespace, runner: str, folder: Path) -> Rewrites:
    tests = real_files("zlib")[0][0].with_name("test")
    rewrites = build(args, "zlib", [tests / f"{name}.c" for name in ("example", "infcover", "minigzip")], folder)
    run(f"{runner} ./example", folder)
    run(f"{runner} ./infcover", folder)
    data = (folder / "zlib.a").read_bytes()
    run(f"{runner} ./minigzip zlib.a", folder)
    unpacked = gzip.decompress((folder / "zlib.a.gz").read_bytes())
    run(f"{runner} ./minigzip -d zlib.a.gz", folder)
    if not data == unpacked == (folder / "zlib.a").read_bytes():
        raise SystemExit("minigzip lost data")
    return rewrites


def check_decnumber(args: argparse.Namespace, runner: str, folder: Path) -> Rewrites:
    build(args, "libdecnumber", [DECIMAL_TEST], folder, plugin=False)
    expected = run(f"{runner} ./decimal", folder)
    rewrites = build(args, "libdecnumber", [DECIMAL_TEST], folder)
    if run(f"{runner} ./decimal", folder) != expected:
        raise SystemExit("the plugin changed a decimal encoding")
    return rewrites


def main() -> int:
    args = campaign_parser(__doc__).parse_args()
    runner = next(iter(targets_of(args.cc).values())).runner() or ""
    checks = {"zlib": check_zlib, "libdecnumber": check_decnumber}
    checked = not_run = 0
    for library in LIBRARIES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            rewrites = checks[library](args, runner, folder) if library in checks else build(args, library, [], folder)
        print(f"{library}: {'passed' if library in checks else 'built'}; verify checked {rewrites.checked} rewrites, "
              f"and could not run {rewrites.not_run}", flush=True)
        checked += rewrites.checked
        not_run += rewrites.not_run
    return int(not_run >= MAX_NOT_RUN * (checked + not_run))


if __name__ == "__main__":
    sys.exit(main())
