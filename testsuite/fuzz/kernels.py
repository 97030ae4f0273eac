"""Random loops and blocks over two buffers, for kernel-driver.c."""

from collections.abc import Callable, Sequence

import buffers
from function import Machine
from generate import Case
from kernel import Kernel

TABLE = "const struct { void *run, *measure; int alignment, may_overlap, longest; }"

SHAPES: dict[str, tuple[Callable[[Kernel], str], int]] = {
    "groups": (buffers.groups, 10),
    "in-place": (buffers.in_place, 2),
    "resized": (buffers.resized, 2),
    "unpack": (buffers.unpack, 3),
    "pack": (buffers.pack, 3),
    "spread": (buffers.spread, 2),
    "collect": (buffers.collect, 2),
    "carry": (buffers.carry, 1),
    "blocks": (buffers.block, 3),
    "words": (buffers.word, 1),
    "records": (buffers.records, 2),
    "odd-vectors": (buffers.odd_vectors, 1),
    "near-misses": (buffers.near_miss, 2),
}


def generate(seed: int, machine: Machine, names: Sequence[str]) -> Case:
    f, kinds = Kernel(seed), [SHAPES[name] for name in names]
    shape = f.rng.choices([shape for shape, _ in kinds], [weight for _, weight in kinds])[0]
    if f.chance(0.15):
        f.fixed_count = f.pick(4, 8, 16, 16, 31, 32, 64, 130, 255)
    body, may_overlap = shape(f), f.chance(0.7) and not f.in_type
    fix = "" if f.fixed_count is None else f"n = {f.fixed_count};"
    aliases, restrict = "__attribute__ ((may_alias))" * may_overlap, "restrict" * (not may_overlap and f.chance(0.6))
    extents = " ".join(f"{name}[0] = ({first}) * {width // 8}; {name}[1] = ({end}) * {width // 8};"
                       for name, (first, end), width in (("out", f.writes, f.out_width), ("in", f.reads, f.in_width)))
    text = (f"typedef u{f.out_width} {aliases} {f.name}_out; typedef {f.in_type or f'u{f.in_width}'} {aliases} {f.name}_in;"
            f" u64 {f.name} ({f.name}_out *{restrict} out, const {f.name}_in *{restrict} in, long n, unsigned k)"
            f" {{ u64 r = 0; {fix} {body} return r; }}"
            f" void {f.name}_size (long n, unsigned k, long *out, long *in) {{ {fix} {extents} }}")
    longest = min(f.longest, 40) if fix else f.longest
    return Case(seed, " ".join([*f.helpers, text]),
                f"{{ {f.name}, {f.name}_size, {max(f.out_width, f.in_width) // 8}, {int(may_overlap)}, {longest} }}")
