"""What library_functions/driver.c finds of each adapted function: whether it is right, and its time."""

import time
from pathlib import Path

from adapter import DATA
from adapter_builds import SHARED_OBJECT, SYSTEM_GCC, Builds
from buffer_costs import SLOWER
from toolchain import run
from yardstick import Row

BUILDS = "gcc", "ours", "clang", "own"  # in the driver's order
TURNS, MOST_TURNS = 20, 80
PAUSE = 0.05  # seconds between turns, so that even a few functions' turns outlast a busy moment


def is_slower(row: Row, baseline: str) -> bool:
    return baseline in row and bool(row["ours"] > row[baseline] * SLOWER["nanoseconds"])


def drive(mode: str, rows: list[Row], builds: Builds, folder: Path) -> list[tuple[Row, dict[str, str]]]:
    """What the driver says of each row's function, in each build that has it."""
    files = " ".join(str(builds.folders[name] / SHARED_OBJECT) if name in builds.folders else "-" for name in BUILDS)
    lines = run(f"./driver {mode} {files} {' '.join(row['name'] for row in rows)}", folder).splitlines() if rows else []
    return [(row, {name: word for name, word in zip(BUILDS, line.split()) if word != "-"})
            for row, line in zip(rows, lines, strict=True)]


def checked_rows(builds: Builds, folder: Path) -> list[Row]:
    before, after = builds.code("gcc"), builds.code("ours")
    if not before:
        raise SystemExit(f"the adapter for {builds.library} has no FUNCTION")
    rows: list[Row] = [{"family": builds.library, "name": name, "same": before[name] == after[name]}
                       for name in sorted(before)]
    for row, verdicts in drive("check", rows, builds, folder):
        row["wrong"] = [f"{name} ({word})" for name, word in verdicts.items() if word != "ok"]
    return rows


def measure(libraries: list[Builds], folder: Path) -> list[Row]:
    """A row for each function, with its best time in each build unless a result is wrong."""
    run(f"{SYSTEM_GCC} -O2 {DATA / 'driver.c'} -o driver -ldl", folder)
    tables = [checked_rows(builds, folder) for builds in libraries]
    for turn in range(MOST_TURNS):
        time.sleep(PAUSE)
        for builds, rows in zip(libraries, tables):
            due = [row for row in rows if not row["wrong"] and (turn < TURNS or is_slower(row, "gcc"))]
            for row, times in drive("time", due, builds, folder):
                row |= {name: min(float(took), row.get(name, float("inf"))) for name, took in times.items()}
                if row["same"]:  # any difference is noise
                    row["gcc"] = row["ours"] = min(row["gcc"], row["ours"])
    return [row for rows in tables for row in rows]
