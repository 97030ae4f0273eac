"""The CPUs that the campaigns compile for, and how their programs run."""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Target:
    triple: str
    flags: str
    vectors: tuple[int, ...]
    emulator: str = ""
    needs: str = ""  # a flag of the host's CPU
    slow: str = ""  # instructions that some CPU of this target runs in microcode

    def gcc(self) -> str:
        return f"{self.triple}-gcc"

    def is_native(self) -> bool:
        return self.needs in Path("/proc/cpuinfo").read_text().split()

    def runner(self) -> str | None:
        """The command that runs its programs, or None if this machine cannot."""
        return self.emulator if not self.needs or self.is_native() else os.environ.get("BITPERM_EMULATOR")


X86, LE = "x86_64-linux-gnu", "powerpc64le-linux-gnu"
TARGETS = {
    "ppc32": Target("powerpc-linux-gnu", "-mcpu=750", (), "qemu-ppc"),
    "power7": Target("powerpc64-linux-gnu", "-mcpu=power7", (128,), "qemu-ppc64 -cpu power7"),
    "power8": Target(LE, "-mcpu=power8", (128,), "qemu-ppc64le -cpu power8"),
    "power9": Target(LE, "-mcpu=power9", (128,), "qemu-ppc64le -cpu power9"),
    "power10": Target(LE, "-mcpu=power10", (128,), "qemu-ppc64le -cpu power10"),
    "i686": Target("i686-linux-gnu", "-march=i686", (), "qemu-i386"),
    "sse2": Target(X86, "-march=x86-64", (128,), needs="sse2"),
    "sse4": Target(X86, "-march=x86-64-v2", (128,), needs="sse4_2"),
    "avx2": Target(X86, "-march=x86-64-v3", (128, 256), needs="avx2", slow="pext|pdep"),
    "znver2": Target(X86, "-march=znver2", (128, 256), needs="sse4a", slow="pext|pdep"),
    "skylake": Target(X86, "-march=skylake", (128, 256), needs="avx2"),
    "avx512": Target(X86, "-march=x86-64-v4", (128, 256, 512), needs="avx512vl"),
    "icelake": Target(X86, "-march=icelake-server", (128, 256, 512), needs="avx512_bitalg"),
}


def attempt(command: str, folder: Path, timeout: int = 1800) -> subprocess.CompletedProcess[str]:
    """Run COMMAND.  Its status is 124 if it takes too long."""
    return subprocess.run(["timeout", str(timeout), *shlex.split(command)], cwd=folder, capture_output=True,
                          text=True, errors="replace")


def run(command: str, folder: Path, timeout: int = 1800) -> str:
    """The output of COMMAND, which must succeed."""
    done = attempt(command, folder, timeout)
    if done.returncode:
        raise SystemExit(f"{done.stdout[-1000:]}{done.stderr[-3000:]}exit status {done.returncode} from: {command}")
    return done.stdout


def complaints(messages: str) -> list[str]:
    """The lines in which the plugin says that a rewrite was wrong, or that an assumption broke."""
    return re.findall(r"^.*\b(?:warning|error): bitperm: .*", messages, re.M)


def rewrite_notes(messages: str) -> list[str]:
    """The lines of a report that tell of a rewrite."""
    notes = re.findall(r"^.*\bnote: bitperm: .*", messages, re.M)
    return [note for note in notes if not re.search(r"bitperm: (verify|not a )|left alone|would take|would be", note)]


def verified(messages: str) -> tuple[int, int]:
    """How many rewrites `verify` checked, and how many it could not run."""
    counts = re.findall(r"bitperm: verify: (\d+) rewrites checked, (\d+) could not be run", messages)
    return sum(int(checked) for checked, _ in counts), sum(int(not_run) for _, not_run in counts)


def targets_of(cc: str) -> dict[str, Target]:
    """Those that CC compiles for and this machine can run."""
    machine = run(f"{cc} -dumpmachine", Path()).split("-")[0]
    return {name: t for name, t in TARGETS.items() if t.triple.split("-")[0] == machine and t.runner() is not None}


def unpack_gcc_source(*parts: str) -> Path:
    """A folder, below the current one, that holds these PARTS of GCC 12's source."""
    folder = Path("gcc-source").resolve()
    archives = list(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
    if not archives:
        raise SystemExit("cannot find GCC's source; install the package gcc-12-source")
    folder.mkdir(exist_ok=True)
    if missing := " ".join(f"*/{part}" for part in parts if not (folder / part).exists()):
        run(f"tar xf {archives[0]} --strip-components=1 --wildcards --no-wildcards-match-slash {missing}", folder)
    return folder


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    with ThreadPoolExecutor(jobs) as pool:
        yield from pool.map(work, items)


def campaign_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--cc", default="gcc", help="the GCC that the plugin was built for")
    parser.add_argument("--plugin", required=True, type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, help="how many cases to run")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser
