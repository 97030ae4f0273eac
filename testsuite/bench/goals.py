"""The reader for files of goals."""

from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path


@dataclass
class Goal:
    family: str
    baseline: str
    most: float  # that ours / baseline may be

    def shortfall(self, ratio: float) -> list[str]:
        """A complaint if RATIO misses this goal."""
        missed = round(ratio, 2) > self.most
        return [f"{self.family} {ratio:.2f} of {self.baseline}, goal {self.most:.2f}"] if missed else []


def read_goals(path: Path, target: str) -> list[Goal]:
    """The goals in PATH that hold for TARGET, in the file's order."""
    lines = [line.split() for line in path.read_text().splitlines() if line and line[0] != "#"]
    return [Goal(family, baseline, float(most)) for family, baseline, most, *patterns in lines
            if any(fnmatch(target, pattern) for pattern in patterns)]
