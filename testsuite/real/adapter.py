"""An adapter, which calls functions of one library, and the reader for its heading.  See library_functions/adapter.h."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from debian_source import fetch_upstream
from toolchain import attempt

DATA = Path(__file__).resolve().with_name("library_functions")
KEYS = {"package", "needs", "configure", "flags", "parts", "support", "own", "nasm"}


@dataclass
class Adapter:
    path: Path
    heading: dict[str, str]
    source: Path  # the library's

    @property
    def name(self) -> str:
        return self.path.stem

    def __getitem__(self, key: str) -> str:
        return self.heading.get(key, "").replace("$SRC", shlex.quote(str(self.source)))

    def files(self, key: str) -> list[Path]:
        return [self.source / file for file in self[key].split()]

    def has_own_simd(self) -> bool:
        return bool(self["own"] or re.search(r"\bOWN\b", self.path.read_text()))


def read_heading(path: Path) -> dict[str, str]:
    entries = re.findall(r"^( +)(\w+): +(.*(?:\n\1 .*)*)", path.read_text().split("*/")[0], re.M)
    heading = {key: " ".join(value.split()) for _, key, value in entries}
    if "package" not in heading or heading.keys() - KEYS or len(heading) < len(entries):
        raise SystemExit(f"the heading of {path.name} must have `package`, and only the keys in adapter.h, once each")
    return heading


def is_installed(package: str) -> bool:
    return "installed" in attempt(f"dpkg-query -Wf '${{db:Status-Status}} ' {package}", Path()).stdout.split()


def read_adapters(paths: list[Path]) -> list[Adapter]:
    """The adapters at PATHS, with their libraries fetched."""
    headings = {path: read_heading(path) for path in paths}
    needed = {package for heading in headings.values() for package in heading.get("needs", "").split()}
    if missing := sorted(package for package in needed if not is_installed(package)):
        raise SystemExit(f"install the packages {' '.join(missing)}")
    return [Adapter(path, heading, fetch_upstream(heading["package"])) for path, heading in headings.items()]
