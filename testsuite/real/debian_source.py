"""Debian's source packages, fetched by way of the machine's own list of mirrors."""

import re
from pathlib import Path

from toolchain import run

RELEASE = "bookworm"


def fetch(package: str) -> Path:
    """The unpacked source of PACKAGE, which is kept under debian-source in the current folder."""
    top = Path("debian-source").resolve()
    folder = top / package
    if not list(folder.glob("*/debian")):
        for path in folder, top / "parts", top / "lists/partial":
            path.mkdir(parents=True, exist_ok=True)
        for path in Path("/etc/apt").glob("sources.list*/*.sources"):
            (top / "parts" / path.name).write_text(re.sub(r"(?m)^Types: .*", "Types: deb-src", path.read_text()))
        apt = f"apt-get -q -o Dir::Etc::SourceParts={top}/parts -o Dir::State::Lists={top}/lists"
        run(f"{apt} update", top)
        run(f"{apt} source {package}/{RELEASE}", folder)
    return next(folder.glob("*/debian")).parent
