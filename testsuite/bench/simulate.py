"""The cycles that loops take on a model of a CPU, by llvm-mca."""

import re
from pathlib import Path

from hot_loop import LABEL, Body
from toolchain import run

# The difference between two runs leaves out the cycles in which the pipeline fills and drains.
FEW_TURNS, MORE_TURNS = 40, 100


def without_false_dependence(instruction: str) -> str:
    """The POWER models take a narrow load, or a move to a vector, to keep the rest of its register, and so to wait for
    the turn before.  Give them the whole-register instruction, which has the same timing."""
    instruction = re.sub(r"^l[bhw]z(u?)(\s+\d+),-?\d+\(", r"ld\1\2,8(", instruction)
    instruction = re.sub(r"^l[bhw]z(u?x)\b", r"ld\1", instruction)
    return re.sub(r"^mtvsrd(\s+\d+),(\d+)$", r"mtvsrdd\1,\2,\2", instruction)


def cycles_a_turn(bodies: list[Body], mca: str, source: Path) -> dict[Body, float]:
    """Write BODIES to SOURCE, and run the command MCA on them all at once."""
    if not bodies:
        return {}
    regions = ("".join(f"\t{without_false_dependence(instruction)}\n" for instruction in body) for body in bodies)
    source.write_text(f"{LABEL}:\n" + "".join(f"# LLVM-MCA-BEGIN\n{region}# LLVM-MCA-END\n" for region in regions))

    def total_cycles(turns: int) -> list[int]:
        report = run(f"{mca} -iterations={turns} -all-views=false -summary-view {source.name}", source.parent)
        totals = re.findall(r"^Instructions: +(\d+)\nTotal Cycles: +(\d+)", report, re.M)
        if [int(count) for count, _ in totals] != [turns * len(body) for body in bodies]:
            raise SystemExit(f"{mca} did not run every instruction of {source.name}")
        return [int(cycles) for _, cycles in totals]

    return {body: (more - few) / (MORE_TURNS - FEW_TURNS)
            for body, few, more in zip(bodies, total_cycles(FEW_TURNS), total_cycles(MORE_TURNS))}
