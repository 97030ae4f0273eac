"""The functions in GCC's assembly output."""

import re
from pathlib import Path


def read_functions(listing: Path) -> dict[str, str]:
    """The text of each function, by name."""
    return dict(re.findall(r"^([A-Za-z_][\w.]*):\n(.*?)^\t\.size", listing.read_text(), re.M | re.S))


def fingerprints(listing: Path) -> dict[str, str]:
    """Each function's instructions and those of the functions that it calls, with labels left out."""
    own = {name: re.sub(r"\.L\w+", "", text) for name, text in read_functions(listing).items()}
    found = {}
    for name in own:
        reached = [name]
        for each in reached:
            reached += sorted((own.keys() & re.findall(r"[\w.]+", own[each])) - set(reached))
        found[name] = "".join(own[each] for each in reached)
    return found
