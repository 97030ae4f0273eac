"""Random functions that are dense in what the plugin rewrites, and in near misses.

Each has one right answer for all arguments, and depends only on its seed, the machine and the shapes allowed."""

from collections.abc import Sequence
from typing import NamedTuple

import bitfields
import counts
import intrinsics
import loops
import streams
import vectors
import words
from function import WIDTHS, Function, Machine, Shape


def wide(f: Function) -> str:
    """Another shape, in a double word."""
    shapes: list[Shape] = [words.fields, words.inserts, words.swaps, words.signs, words.branches, words.chains,
                           words.products, counts.funnel, counts.guards, loops.loop, loops.calls, bitfields.copies]
    with f.at_width(f.machine.widest):
        return f.rng.choice(shapes)(f)


class Kind(NamedTuple):
    shape: Shape
    weight: int
    needs_vectors: bool = False


# Those with "mask" in their names shift too far, and discard the value.  The others are wholly defined.
SHAPES = {
    "fields": Kind(words.fields, 8),
    "sums": Kind(words.sums, 1),
    "inserts": Kind(words.inserts, 2),
    "swaps": Kind(words.swaps, 3),
    "signs": Kind(words.signs, 3),
    "branches": Kind(words.branches, 3),
    "chains": Kind(words.chains, 2),
    "products": Kind(words.products, 2),
    "gathers": Kind(words.gathers, 1),
    "funnels": Kind(counts.funnel, 6),
    "guards": Kind(counts.guards, 7),
    "masks": Kind(counts.masks, 3),
    "loops": Kind(loops.loop, 5),
    "pointers": Kind(loops.pointers, 2),
    "pipelines": Kind(loops.pipeline, 5),
    "nests": Kind(loops.nest, 2),
    "calls": Kind(loops.calls, 2),
    "bit-fields": Kind(bitfields.copies, 2),
    "odd-widths": Kind(bitfields.odd_widths, 3),
    "tables": Kind(bitfields.tables, 3),
    "stepped": Kind(counts.stepped, 2),
    "rotates": Kind(counts.rotates, 2),
    "by-mask": Kind(intrinsics.by_mask, 1),
    "wide": Kind(wide, 3),
    "streams": Kind(streams.streams, 1),
    "stream-guards": Kind(streams.guarded, 1),
    "stream-masks": Kind(streams.masked, 1),
    "groups": Kind(streams.groups, 1, True),
    "lanes": Kind(vectors.lanes, 6, True),
    "lane-masks": Kind(vectors.lane_masks, 1, True),
    "elements": Kind(vectors.elements, 3, True),
    "comparisons": Kind(vectors.comparisons, 1, True),
    "collections": Kind(vectors.collections, 1, True),
    "odd-sizes": Kind(vectors.odd_sizes, 2, True),
    "intrinsics": Kind(intrinsics.intrinsics, 6, True),
}


class Case(NamedTuple):
    seed: int
    text: str  # one line, helpers included
    entry: str  # for the table that driver.c reads
    shape: str = ""
    caller: str = ""  # more of that line, which goes in a file of its own under LTO
    types: str = ""  # the start of the line, which both files need


def kinds_for(machine: Machine, names: Sequence[str]) -> list[Kind]:
    return [kind for name, kind in SHAPES.items() if name in names and (machine.vectors or not kind.needs_vectors)]


def disturbance(f: Function) -> str:
    return f.pick(
        f"shared ^= {f.value()};",
        f"((u8 *) m)[{f.value()} & 31] = {f.value()};",
        f"c += opaque ({f.value()}, m);",
        f"if (c & 0x300) m[{f.rng.randrange(4)}] = {f.value()};",
    )


def result(f: Function) -> str:
    def folded(name: str) -> str:
        return f"((u64) {name} + 5 * (u64) ({name} >> 64))" if f.variables.get(name) == 128 else name

    last = folded(list(f.variables)[-1])
    if f.kept or len(f.variables) == 3:
        return " + ".join([last, *(f"3 * (u64) {folded(name)}" for name in f.kept), "(c ^ a ^ b)"])
    return last


def generate(seed: int, machine: Machine, names: Sequence[str]) -> Case:
    f, kinds, statements = Function(seed, machine), kinds_for(machine, names), []
    if f.chance(0.06):  # more live values than there are registers
        f.kept = [f"k{n}" for n in range(12)]
        statements += [f"u32 {kept} = shared + {n};" for n, kept in enumerate(f.kept)]
    for kind in f.rng.choices(kinds, [kind.weight for kind in kinds], k=f.pick(1, 1, 1, 2, 2, 3)):
        f.width = f.rng.choice(WIDTHS) if f.chance(0.3) else f.width
        statements.append(kind.shape(f))
        if f.chance(0.2):
            statements.append(disturbance(f))
    text = f"u64 {f.name} (u64 a, u64 b, u64 c, u64 *m) {{ {' '.join(statements)} return {result(f)}; }}"
    return Case(seed, " ".join([*f.helpers, text]), f"{{ {f.name}, {int(f.has_counts)} }}")
