"""A private copy of the plugin, built in another way."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from toolchain import attempt, run

TOP = Path(__file__).resolve().parents[2]


def configure(name: str, cc: str, flags: str) -> Path:
    """A fresh copy of the source in the folder NAME, ready to build for CC with FLAGS."""
    copy = Path(name).resolve()
    shutil.rmtree(copy, ignore_errors=True)
    for file in run("git ls-files", TOP).split():
        (copy / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TOP / file, copy / file)
    run("autoreconf -i", copy)
    run(f"./configure 'TARGET_CC={cc}' {flags}", copy)
    return copy


def fuzz(args: argparse.Namespace, cc: str, copy: Path, options: str) -> subprocess.CompletedProcess[str]:
    """Build COPY, and run the fuzzer on it."""
    run(f"make -j{args.jobs}", copy)
    return attempt(f"{sys.executable} {TOP}/testsuite/fuzz/fuzz.py --cc '{cc}' --plugin bitperm.so "
                   f"--seed {args.seed} --jobs {args.jobs} {options}", copy)
