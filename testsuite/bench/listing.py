"""The functions in GCC's assembly output."""

import re
from pathlib import Path


def read_functions(listing: Path) -> dict[str, str]:
    """The text of each function, by name."""
    text = listing.read_text()
    functions = set(re.findall(r"^\t\.type\t(\S+), @function", text, re.M))
    return {name: body for name, body in re.findall(r"^([A-Za-z_][\w.]*):\n(.*?)^\t\.size", text, re.M | re.S)
            if name in functions}


def fingerprints(listing: Path) -> dict[str, str]:
    """Each function's instructions and those of the functions that it calls, with labels left out."""
    own = {name: re.sub(r"\.L\w+|\.localalias", "", text) for name, text in read_functions(listing).items()}
    found = {}
    for name in own:
        reached = [name]
        for each in reached:
            reached += sorted((own.keys() & re.findall(r"[\w.]+", own[each])) - set(reached))
        found[name] = "".join(own[each] for each in reached)
    return found
