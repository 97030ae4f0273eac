"""An adapter's builds: a shared object from each compiler, with its assembly, compile time and size."""

import argparse
import hashlib
import re
import resource
import shlex
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from adapter import DATA, Adapter
from listing import fingerprints
from toolchain import TARGETS, Target, run
from yardstick import compiler_commands

COMMON = ("-w -std=gnu11 -DNDEBUG -fPIC -fno-semantic-interposition -fno-stack-protector -ffp-contract=off "
          "-ffunction-sections -fdata-sections -falign-functions=64 -falign-loops=64")
SYSTEM_GCC = TARGETS["avx2"].gcc()
OWN = f"{SYSTEM_GCC} -O3 {TARGETS['avx2'].flags} -mpclmul -DOWN"
SHARED_OBJECT = "library.so"


@dataclass
class Builds:
    library: str
    folders: dict[str, Path]  # of gcc, ours, clang and perhaps own
    seconds: dict[str, float]  # that gcc and ours took to compile

    def size(self, build: str) -> int:
        """The bytes of code and of its constants, in whole files."""
        folder = self.folders[build]
        sections = run(f"size -A {objects(folder)}", folder)
        return sum(map(int, re.findall(r"^\.(?:text|rodata\.cst)\S* +(\d+)", sections, re.M)))

    def code(self, build: str) -> dict[str, str]:
        """The fingerprint of each adapted function."""
        return {name.removeprefix("adapted_"): text for listing in sorted(self.folders[build].glob("part*.s"))
                for name, text in fingerprints(listing).items() if re.fullmatch(r"adapted_\w+", name)}


def objects(folder: Path, pattern: str = "*.o") -> str:
    return shlex.join(map(str, sorted(folder.glob(pattern))))


def cached(adapter: Adapter, name: str, key: object, fill: Callable[[Path], None]) -> Path:
    """A folder under real-builds, which FILL fills once for each KEY."""
    digest = hashlib.sha256(repr((adapter.heading, adapter.source, COMMON, key)).encode()).hexdigest()[:16]
    folder = Path("real-builds", "adapters", f"{adapter.name}.{name}.{digest}").resolve()
    if not (folder / "done").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        (folder / "done").touch()
    return folder


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Builder:
    """Compiles and links one adapter, whose library it first configures."""

    def __init__(self, adapter: Adapter):
        self.adapter = adapter
        self.parts = range(1, int(adapter["parts"] or 1) + 1)
        self.configured = cached(adapter, "configured", None, self.configure)
        self.flags = f"{COMMON} -I{DATA} -I{self.configured} {adapter['flags']}"

    def configure(self, folder: Path) -> None:
        run(f"sh -c {shlex.quote(self.adapter['configure'])}", folder)
        for index, file in enumerate(self.adapter.files("support")):
            run(f"{SYSTEM_GCC} -O2 {COMMON} -I. {self.adapter['flags']} -c {file} -o support{index}.o", folder)

    def compile(self, compiler: str, part: int, folder: Path) -> float:
        """Return the CPU time, less the assembler's."""
        start = cpu_seconds()
        run(f"{compiler} {self.flags} -DPART={part} -S {self.adapter.path} -o part{part}.s", folder)
        seconds = cpu_seconds() - start
        run(f"{compiler} -c part{part}.s", folder)
        return seconds

    def compile_own_files(self, folder: Path) -> None:
        for index, file in enumerate(self.adapter.files("own")):
            nasm = f"nasm -f elf64 -I{self.configured}/ {self.adapter['nasm']}"
            run(f"{nasm if file.suffix == '.asm' else f'{OWN} {self.flags} -c'} {file} -o own{index}.o", folder)

    def link(self, folder: Path) -> None:
        # With all else hidden and collected, the rest of the library need not be there.
        (folder / "exports").write_text("{ global: about_*; local: *; };\n")
        run(f"{SYSTEM_GCC} -shared -Wl,--gc-sections,--version-script=exports,-z,lazy,-z,noexecstack {objects(folder)} "
            f"{objects(self.configured, 'support*.o')} -lm -o {SHARED_OBJECT}", folder)

    def build_once(self, name: str, compiler: str) -> Path:
        def fill(folder: Path) -> None:
            for part in self.parts:
                self.compile(compiler, part, folder)
            if name == "own":
                self.compile_own_files(folder)
            self.link(folder)

        texts = self.adapter.path.read_text(), (DATA / "adapter.h").read_text()
        # The predefined macros tell the compiler's version, and what `native` means here.
        return cached(self.adapter, name, (compiler, run(f"{compiler} -dM -E -xc /dev/null", Path()), texts), fill)


def build_all(adapter: Adapter, args: argparse.Namespace, target: Target, top: Path) -> Builds:
    """GCC's builds are made afresh under TOP, and in turns, so that both compile times meet the same noise."""
    builder, commands = Builder(adapter), compiler_commands(args, target)
    compilers = {"gcc": commands["gcc"], "ours": commands.get("plugin", commands["gcc"])}
    folders, seconds = {name: top / f"{adapter.name}.{name}" for name in compilers}, dict.fromkeys(compilers, 0.0)
    for folder in folders.values():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for part in builder.parts:
        for name, compiler in compilers.items():
            seconds[name] += builder.compile(f"{compiler} {target.flags}", part, folders[name])
    for folder in folders.values():
        builder.link(folder)

    rivals = {"clang": f"{commands['clang']} {target.flags}"}
    if adapter.has_own_simd() and TARGETS["avx2"].is_native():
        rivals["own"] = OWN
    for name, compiler in rivals.items():
        folders[name] = shutil.copytree(builder.build_once(name, compiler), top / f"{adapter.name}.{name}",
                                        dirs_exist_ok=True)
    return Builds(adapter.name, folders, seconds)
