"""The programs that link buffers/driver.c with one compiler's code for the kernels."""

import argparse
from pathlib import Path

from buffer_kernel import Kernel, driver_table
from listing import fingerprints
from toolchain import Target, run
from yardstick import BARE, BOCHS, HERE, NATIVE, compiler_commands, refuse_slow_instructions

DATA = HERE / "buffers"


def build(args: argparse.Namespace, target: Target, kernels: list[Kernel], files: list[Path], unit: str, folder: Path,
          rivals: bool = True) -> list[str]:
    """Link the driver with each compiler's code for FILES, and return the programs' names.  The RIVALS are Clang and
    the intrinsics."""
    linker, common = target.gcc(), f"{target.flags} {BARE} -falign-functions=64"
    common += " -falign-loops=64" * (unit == "nanoseconds")  # or a short loop's time depends on where it falls
    commands = compiler_commands(args, target)
    builds = {"reference": (commands["reference"], files), "gcc": (commands["gcc"], files),
              "ours": (commands.get("plugin", commands["gcc"]), files)}
    if rivals:
        builds["clang"] = commands["clang"], files
    if rivals and args.target in ("skylake", "native", "dispatch"):
        builds["hand"] = f"{linker} -O2", [path for file in files for path in file.parent.parent.glob(f"hand/{file.name}")]
    (folder / "kernels.inc").write_text(driver_table(kernels))
    run(f"{linker} -O1 {common} -I. {'-DUNGUARDED' * (target.emulator == BOCHS)} -c {DATA / 'driver.c'}", folder)
    for name, (compiler, sources) in builds.items():
        for source in sources:
            own = NATIVE.flags if (name, args.target) == ("hand", "dispatch") else ""
            run(f"{compiler} {common} {own} -save-temps=obj -c {source} -o {source.stem}.{name}.o", folder)
        objects = " ".join(f"{source.stem}.{name}.o" for source in sources)
        run(f"{linker} -static -Wl,-z,muldefs driver.o {objects} -o {name}", folder)
    refuse_slow_instructions(args.target, target, (folder / f"{file.stem}.ours.s" for file in files))
    return list(builds)


def wrong_builds(programs: list[str], target: Target, kernels: list[Kernel], folder: Path) -> list[list[str]]:
    """For each kernel, the programs that leave memory otherwise than the reference does, and in which test."""
    wrong: list[list[str]] = [[] for _ in kernels]
    for mode, names in ("hash", ["gcc", "ours", "hand"]), ("overlap", ["gcc", "ours"]):
        expected = run(f"{target.emulator} ./reference {mode}", folder).split()
        if "fault" in expected:
            raise SystemExit(f"{kernels[expected.index('fault')].name} leaves its buffers at -O0")
        for name in (name for name in names if name in programs):
            for i, got in enumerate(run(f"{target.emulator} ./{name} {mode}", folder).split()):
                if got not in (expected[i], "-"):
                    wrong[i].append(f"{name} ({'fault' if got == 'fault' else mode})")
    return wrong


def code_of(program: str, files: list[Path], folder: Path) -> dict[str, str]:
    """The fingerprint of each function in PROGRAM."""
    return {name: text for file in files for name, text in fingerprints(folder / f"{file.stem}.{program}.s").items()}
