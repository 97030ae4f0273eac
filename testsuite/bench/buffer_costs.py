"""What each kernel costs in a program built from buffers/driver.c: time, or instructions executed."""

import re
from collections.abc import Callable
from pathlib import Path

from toolchain import X86, Target, run

Costs = list[list[float]]  # for each kernel, of a long call and of a short one; empty if the program lacks the kernel
TURNS, MOST_TURNS = 5, 25
SLOWER = {"nanoseconds": 1.10, "instructions": 1.03}  # the ratio beyond which a kernel counts as slower


def traced(program: str, target: Target, folder: Path) -> Costs:
    """Instructions between calls of `mark`, from qemu's log of blocks translated and run."""
    log = folder / "trace.log"
    run(f"{target.emulator} -d in_asm,exec,nochain -D {log} ./{program} trace", folder)
    symbols = re.findall(r"^(\w+) [Tt] \.?(\w+)$", run(f"{target.triple}-nm --synthetic -n {program}", folder), re.M)
    spans = {name: range(int(start, 16), int(end, 16)) for (start, name), (end, _) in zip(symbols, symbols[1:])}
    lengths: dict[int, int] = {}
    counts: list[float] = []
    counting, block = False, None
    with log.open() as lines:
        for line in lines:
            if line.startswith("Trace"):
                pc = int(line.split("/")[1], 16)
                if pc == spans["mark"].start:
                    counting = not counting
                    counts += [0.0] * counting
                elif counting and pc not in spans["mark"] and pc not in spans["traced"]:
                    counts[-1] += lengths[pc]
            elif line.startswith("IN:"):
                block = None
            elif re.match(r"0x\w+: .*\w  +[a-z.]", line):
                if block is None:
                    block = int(line[:line.index(":")], 16)
                    lengths[block] = 0
                lengths[block] += 1
    log.unlink()
    return [counts[i:i + 2] for i in range(0, len(counts), 2)]


def costs(programs: list[str], target: Target, unit: str, folder: Path,
          in_doubt: Callable[[dict[str, Costs]], list[str]]) -> dict[str, Costs]:
    """The costs in each of PROGRAMS.  Timing takes further turns for those that are IN_DOUBT, given the times so far."""
    def read(program: str, mode: str) -> Costs:
        lines = run(f"{target.emulator} ./{program} {mode}", folder).splitlines()
        return [[float(word) for word in line.strip("-").split()] for line in lines]

    if target.triple != X86:
        return {program: traced(program, target, folder) for program in programs}
    if unit == "instructions":
        return {program: read(program, "step") for program in programs}
    best = {program: read(program, "time") for program in programs}
    for turn in range(1, MOST_TURNS):
        for program in programs if turn < TURNS else in_doubt(best):
            best[program] = [[min(pair) for pair in zip(old, new)]
                             for old, new in zip(best[program], read(program, "time"))]
    return best
