"""Two builds of one program, with the plugin and without, and how they differ."""

import argparse
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from toolchain import attempt, complaints, in_parallel, rewrite_notes, run, verified

LOGGED_CC = Path(__file__).resolve().with_name("logged-cc")
# No file may take more than this many times stock GCC's time, and these seconds.
MOST_TIMES, MOST_SECONDS = 2, 0.1
RETRIES = 3


@dataclass
class Compilation:
    seconds: float
    place: str
    command: str

    def repeat(self) -> None:
        """Time it afresh.  The log has no quotes, and no word of a command has a space."""
        command = re.sub(r" -o \S+", " -o /dev/null", self.command).split()
        done = attempt(f"time -f '%U %S' {shlex.join(command)}", Path(self.place))
        if not done.returncode:
            self.seconds = sum(map(float, done.stderr.split()[-2:]))


def is_slow(before: Compilation, after: Compilation) -> bool:
    for _ in range(RETRIES):
        if after.seconds <= MOST_TIMES * before.seconds + MOST_SECONDS:
            return False
        before.repeat()
        after.repeat()
    return after.seconds > MOST_TIMES * before.seconds + MOST_SECONDS


class Build:
    """A folder with the compilers `cc` and `c++`, which keep logs."""

    def __init__(self, name: str, args: argparse.Namespace, flags: str, has_plugin: bool, words: dict[str, object]):
        setting = re.sub(r"[^\w.]+", "-", f"{Path(args.cc).name} {args.flags} both")
        self.folder = Path("real-builds", name, setting, "ours" if has_plugin else "stock").resolve()
        common = self.folder.parents[1] / Path(args.cc).name
        common.mkdir(parents=True, exist_ok=True)
        plain_cxx = "g++".join(args.cc.rsplit("gcc", 1))
        self.words = words | {"common": common, "plain_cxx": plain_cxx, "folder": self.folder,
                              "cc": self.folder / "cc", "cxx": self.folder / "c++", "make": f"make -j{args.jobs}"}
        if has_plugin:
            flags += f" -fplugin={args.plugin} -fplugin-arg-bitperm-report -fno-diagnostics-show-caret"
            flags += f" {args.plugin_flags}"
        self.scripts = {name: f'#!/bin/sh\nexec {LOGGED_CC} {self.folder} {compiler} "$@" {flags}\n'
                        for name, compiler in (("cc", args.cc), ("c++", plain_cxx))}

    def run(self, command: str) -> str:
        """COMMAND can name any of the words."""
        return run(command.format(**self.words), self.folder, timeout=7200)

    def start(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        for name, script in self.scripts.items():
            (self.folder / name).write_text(script)
            (self.folder / name).chmod(0o755)

    def is_verified(self) -> bool:
        said = complaints((self.folder / "notes").read_text())
        print("".join(f"  {line}\n" for line in said), end="")
        return not said

    def compilations(self) -> dict[str, Compilation]:
        """By the name of the object file."""
        found = re.findall(r"(?m)^([\d.]+) ([\d.]+) (\S*) (.* -o (\S+\.o) .*)", (self.folder / "times").read_text())
        return {f"{place}/{target}".replace(str(self.folder), ""): Compilation(float(user) + float(system), place, command)
                for user, system, place, command, target in found}

    def text_size(self, tools: str, pattern: str) -> int:
        files = " ".join(map(str, self.folder.glob(pattern)))
        return int(self.run(f"{tools}size -t {files}").splitlines()[-1].split()[0])


def build_both(stock: Build, ours: Build, commands: list[str]) -> None:
    """Side by side, so that both meet the same noise."""
    def make(build: Build) -> None:
        build.start()
        for command in commands:
            build.run(command)

    list(in_parallel(make, (stock, ours), 2))


def compare(stock: Build, ours: Build, tools: str, pattern: str) -> bool:
    """Say what changed in the files that match PATTERN, and return whether all is well."""
    notes = (ours.folder / "notes").read_text()
    checked, not_run = verified(notes)
    print(f"  rewrites: {len(rewrite_notes(notes))}; verify checked {checked}, and could not run {not_run}")
    print(f"  size: {ours.text_size(tools, pattern) / stock.text_size(tools, pattern) - 1:+.1%}")
    before, after = stock.compilations(), ours.compilations()
    both = sorted(before.keys() & after.keys())
    print(f"  compile time: {sum(after[n].seconds for n in both) / sum(before[n].seconds for n in both) - 1:+.0%}")
    slow = [name for name in both if is_slow(before[name], after[name])]
    for name in slow:
        print(f"  slow to compile: {name}, {before[name].seconds:.2f} s to {after[name].seconds:.2f} s")
    return ours.is_verified() and not slow
