"""Debian's source packages, fetched by way of the machine's own list of mirrors."""

import re
import shutil
from pathlib import Path

from toolchain import run

RELEASE = "bookworm"
TOP = Path("debian-source")


def download(package: str, folder: Path, options: str = "") -> None:
    """Run `apt-get source` in FOLDER, with a private copy of the list."""
    top = TOP.resolve()
    for path in folder, top / "parts", top / "lists/partial":
        path.mkdir(parents=True, exist_ok=True)
    for path in Path("/etc/apt").glob("sources.list*/*.sources"):
        (top / "parts" / path.name).write_text(re.sub(r"(?m)^Types: .*", "Types: deb-src", path.read_text()))
    apt = f"apt-get -q -o Dir::Etc::SourceParts={top}/parts -o Dir::State::Lists={top}/lists"
    run(f"{apt} update", top)
    run(f"{apt} source {options} {package}/{RELEASE}", folder)


def fetch(package: str) -> Path:
    """The unpacked source of PACKAGE, which is kept under debian-source in the current folder."""
    folder = TOP.resolve() / package
    if not list(folder.glob("*/debian")):
        download(package, folder)
    return next(folder.glob("*/debian")).parent


def fetch_upstream(package: str) -> Path:
    """The same without Debian's patches, which change from one update to the next."""
    folder = TOP.resolve() / "upstream" / package
    if not (folder / "tree").exists():
        shutil.rmtree(folder, ignore_errors=True)
        download(package, folder, "--download-only --tar-only")
        archive = min(folder.glob("*.orig.tar.*"))
        run(f"tar xf {archive.name} --one-top-level=partial --strip-components=1 --no-same-owner", folder)
        (folder / "partial").rename(folder / "tree")
    return folder / "tree"
