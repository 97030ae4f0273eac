"""Build zlib and libdecnumber with the plugin, and run their tests."""

import argparse
import gzip
import sys
import tempfile
from pathlib import Path

from sources import real_files
from toolchain import attempt, campaign_parser, run, targets_of

DECIMAL_TEST = Path(__file__).resolve().with_name("decimal.c")


def build(args: argparse.Namespace, library: str, programs: list[Path], folder: Path, plugin: bool = True) -> int:
    """Compile LIBRARY in FOLDER, link each of PROGRAMS with it, and return the number of rewrites."""
    files, flags = real_files(library)
    ours = f"-fchecking -fplugin={args.plugin} -fplugin-arg-bitperm-report" if plugin else ""
    done = attempt(f"{args.cc} -O2 {flags} {ours} -c {' '.join(map(str, files))}", folder)
    if done.returncode or "failed its proof" in done.stderr:
        raise SystemExit(f"{done.stderr[-3000:]}{library} does not compile, or the checker refused a plan")
    run(f"ar cr {library}.a {' '.join(f'{path.stem}.o' for path in files)}", folder)
    for program in programs:
        # The two halves of libdecnumber each define the same tables.
        run(f"{args.cc} -O2 {flags} -static -Wl,-z,muldefs {program} {library}.a -o {program.stem}", folder)
    return done.stderr.count("note: bitperm") - done.stderr.count("left alone")


def check_zlib(args: argparse.Namespace, runner: str, folder: Path) -> int:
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


def check_decnumber(args: argparse.Namespace, runner: str, folder: Path) -> int:
    build(args, "libdecnumber", [DECIMAL_TEST], folder, plugin=False)
    expected = run(f"{runner} ./decimal", folder)
    rewrites = build(args, "libdecnumber", [DECIMAL_TEST], folder)
    if run(f"{runner} ./decimal", folder) != expected:
        raise SystemExit("the plugin changed a decimal encoding")
    return rewrites


def main() -> int:
    args = campaign_parser(__doc__).parse_args()
    runner = next(iter(targets_of(args.cc).values())).runner() or ""
    for library, check in (("zlib", check_zlib), ("libdecnumber", check_decnumber)):
        with tempfile.TemporaryDirectory() as folder:
            print(f"{library}: passed, with {check(args, runner, Path(folder))} rewrites", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
