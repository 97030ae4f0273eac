"""Random loops and blocks over two buffers, for kernel-driver.c."""

from collections.abc import Callable, Sequence

import arms
import buffers
import contexts
import floats
import overwrites
import pointers
import structures
import wrapping
from function import Machine
from generate import Case
from kernel import Kernel

# What kernel-support.c defines.  Under LTO, a kernel and its caller are in different files.
PRELUDE = """\
u64 edge (long, unsigned, unsigned); u64 checksum (const void *, long); extern u8 pool[];
void clear_flags (void); void print_flags (void);
#ifndef LINKAGE
#define LINKAGE static
#endif
"""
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
    "sliding": (buffers.sliding, 2),
    "words": (buffers.word, 1),
    "records": (buffers.records, 2),
    "odd-vectors": (buffers.odd_vectors, 1),
    "near-misses": (buffers.near_miss, 2),
    "rings": (wrapping.ring, 6),
    "closed-forms": (wrapping.closed_form, 2),
    "arms": (arms.arms, 3),
    "table-pointers": (pointers.into_table, 2),
    "local-arrays": (pointers.into_local, 2),
    "long-addresses": (pointers.long_address, 1),
    "lost-bounds": (overwrites.bound, 1),
    "lost-pointers": (overwrites.pointer, 1),
    "mixed-members": (structures.mixed, 4),
    "pointer-members": (structures.of_pointers, 2),
    "float-flags": (floats.comparisons, 1),
}


def generate(seed: int, machine: Machine, names: Sequence[str]) -> Case:
    f = Kernel(seed)
    shape = f.rng.choices(names, [SHAPES[name][1] for name in names])[0]
    if f.chance(0.15):
        f.fixed_count = f.pick(4, 8, 16, 16, 31, 32, 64, 130, 255)
    body, may_overlap = SHAPES[shape][0](f), f.chance(0.7) and not f.in_type
    fix = "" if f.fixed_count is None else f"n = {f.fixed_count};"
    aliases, restrict = "__attribute__ ((may_alias))" * may_overlap, "restrict" * (not may_overlap and f.chance(0.6))
    types = " ".join([f"typedef u{f.out_width} {aliases} {f.name}_out;",
                      f"typedef {f.in_type or f'u{f.in_width}'} {aliases} {f.name}_in;", *f.types])
    common = f"{f.name}_out *{restrict} out, const {f.name}_in *{restrict} in, long n, unsigned k"
    body = f"{{ u64 r = 0; {fix} {body} return r; }}"
    if f.parameters or f.before or f.after or f.chance(0.35):
        head = f"u64 {f.name}_kernel ({', '.join([common, *(declaration for declaration, _ in f.parameters)])})"
        is_inlined = not f.is_opaque and f.chance(0.4 if f.parameters else 0.85)
        text = f"LINKAGE {'__attribute__ ((noipa))' * (not is_inlined)} {head} {body}"
        caller = (f"LINKAGE {head}; {'__attribute__ ((flatten))' * (is_inlined and f.chance(0.7))}"
                  f" u64 {f.name} ({f.name}_out *out, const {f.name}_in *in, long n, unsigned k)"
                  f" {{ u64 r = 0; {fix} {contexts.call(f, may_overlap)} return r; }}")
    else:
        text, caller = f"u64 {f.name} ({common}) {body}", f"u64 {f.name} ({common});"
    extents = " ".join(f"{name}[0] = ({first}) * {width // 8}; {name}[1] = ({end}) * {width // 8};"
                       for name, (first, end), width in (("out", f.writes, f.out_width), ("in", f.reads, f.in_width)))
    caller += f" void {f.name}_size (long n, unsigned k, long *out, long *in) {{ {fix} {extents} }}"
    longest = min(f.longest, 40) if fix else f.longest
    entry = f"{{ {f.name}, {f.name}_size, {max(f.out_width, f.in_width) // 8}, {int(may_overlap)}, {longest} }}"
    return Case(seed, " ".join([*f.helpers, text]), entry, shape, caller, types)
