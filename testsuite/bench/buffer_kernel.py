"""One loop over memory, and the reader for files of them.  Each starts like this, with the bytes that it reads and
writes for N items:

    /* 3 * n -> 4 * n: what it does */
    void k_name (uint8_t *out, const uint8_t *in, size_t n)
"""

import re
from dataclasses import dataclass
from pathlib import Path

HEADING = re.compile(r"^/\* ([^\n]+?) -> ([^\n]+?):(?:(?!\*/).)*\*/\n"
                     r"void\s(k_\w+) ?\((\w+) \*(restrict )?\w+,\s+const (\w+) \*", re.M | re.S)


@dataclass
class Kernel:
    family: str
    in_size: str
    out_size: str
    name: str
    out_type: str
    restrict: str
    in_type: str

    def may_overlap(self) -> bool:
        return not self.restrict and (self.in_type == self.out_type or "uint8_t" in (self.in_type, self.out_type))


def read_kernels(path: Path) -> list[Kernel]:
    """Every `void k_name` that starts a line of PATH.  Raises ValueError if one lacks its heading."""
    text = path.read_text()
    kernels = [Kernel(path.stem, *found) for found in HEADING.findall(text)]
    if bare := set(re.findall(r"^void\s(k_\w+)", text, re.M)) - {kernel.name for kernel in kernels}:
        raise ValueError(f"{min(bare)} in {path.name} lacks a heading such as /* 3 * n -> 4 * n: what it does */")
    if not kernels:
        raise ValueError(f"{path.name} has no kernels")
    return kernels


def driver_table(kernels: list[Kernel]) -> str:
    """The text of kernels.inc, for buffers/driver.c."""
    text = "".join(f"__attribute__((weak)) void {k.name}(void *, const void *, size_t);\n"
                   f"static size_t in_{k.name}(size_t n) {{ return {k.in_size}; }}\n"
                   f"static size_t out_{k.name}(size_t n) {{ return {k.out_size}; }}\n" for k in kernels)
    rows = "".join(f"  {{{k.name}, in_{k.name}, out_{k.name}, sizeof({k.in_type}), sizeof({k.out_type}), "
                   f"{k.may_overlap():d}, {'float' in (k.in_type, k.out_type):d}}},\n" for k in kernels)
    return f"{text}static const kernel kernels[] = {{\n{rows}}};\n"
