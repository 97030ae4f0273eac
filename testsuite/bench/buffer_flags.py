"""The check that better flags make no kernel slower: -O3 against -O2, and avx2 against sse2."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from buffer_builds import build, code_of, wrong_builds
from buffer_costs import Costs, costs
from buffer_kernel import Kernel
from toolchain import TARGETS, Target
from yardstick import verdict

MOST = 1.25  # times the cost with the lesser flags
LESSER_CPU = {"avx2": "sse2"}
LEVELS = "-O2", "-O3"
COMPILERS = "gcc", "ours"


class Setting(NamedTuple):
    cpu: str
    level: str

    def __str__(self) -> str:
        return f"{self.cpu} {self.level}"

    def program(self, compiler: str) -> str:
        """The path of COMPILER's program."""
        return f"{self.cpu}{self.level}/{compiler}"


class Step(NamedTuple):
    lesser: Setting
    better: Setting


class Loss(NamedTuple):
    kernel: str
    step: Step
    ours: float  # the cost with the better flags, over that with the lesser
    gcc: float


def steps_up_to(cpu: str) -> list[Step]:
    cpus = [LESSER_CPU[cpu], cpu] if cpu in LESSER_CPU else [cpu]
    return [*(Step(*(Setting(each, level) for level in LEVELS)) for each in cpus),
            *(Step(*(Setting(each, level) for each in cpus)) for level in LEVELS if cpu in LESSER_CPU)]


def losses(steps: list[Step], kernels: list[Kernel], code: dict[str, dict[str, str]],
           measured: dict[str, Costs]) -> list[Loss]:
    """Where a step costs our build of a kernel too much, and not stock GCC's.  CODE and MEASURED are by program."""
    def cost(index: int, program: str) -> float:
        """The least in any program with the same code, since those differ only by noise."""
        name = kernels[index].name
        return min(measured[other][index][0] for other in code if code[other][name] == code[program][name])

    def growth(index: int, step: Step, compiler: str) -> float:
        return cost(index, step.better.program(compiler)) / cost(index, step.lesser.program(compiler))

    return [Loss(kernel.name, step, ours, gcc) for step in steps for index, kernel in enumerate(kernels)
            if (ours := growth(index, step, "ours")) > MOST and (gcc := growth(index, step, "gcc")) <= MOST]


def check_flags(args: argparse.Namespace, target: Target, kernels: list[Kernel], files: list[Path], unit: str,
                folder: Path) -> int:
    """Print the kernels that lose by a step up to TARGET at -O3, and return the exit status."""
    steps = steps_up_to(args.target)
    code: dict[str, dict[str, str]] = {}
    missed = []
    for setting in sorted({setting for step in steps for setting in step}):
        place = (folder / setting.program("ours")).parent
        place.mkdir(exist_ok=True)
        options = argparse.Namespace(**vars(args) | {"target": setting.cpu, "flags": f"{args.flags} {setting.level}"})
        cpu = target if setting.cpu == args.target else replace(TARGETS[setting.cpu], emulator=target.emulator)
        programs = build(options, cpu, kernels, files, unit, place, rivals=False)
        missed += [f"wrong result in {kernel.name} for {setting}"
                   for kernel, wrong in zip(kernels, wrong_builds(programs, cpu, kernels, place))
                   if any(by.startswith("ours") for by in wrong)]
        code |= {setting.program(by): code_of(by, files, place) for by in COMPILERS}
    if missed:
        return verdict(args.target, missed)

    def in_doubt(times: dict[str, Costs]) -> list[str]:
        return sorted({setting.program(by) for loss in losses(steps, kernels, code, times)
                       for setting in loss.step for by in COMPILERS})

    found = losses(steps, kernels, code, costs(list(code), target, unit, folder, in_doubt))
    for step in steps:
        part = [loss for loss in found if loss.step == step]
        print(f"{step.better}: {len(part)} of {len(kernels)} kernels take over {MOST} of their {unit} with {step.lesser}, "
              "where GCC's do not")
        for loss in part:
            print(f"  {loss.kernel:28} ours {loss.ours:5.2f}  gcc {loss.gcc:5.2f}")
    names = sorted({loss.kernel for loss in found})
    return verdict(args.target, [f"slower with better flags: {' '.join(names)}"] if names else [])
