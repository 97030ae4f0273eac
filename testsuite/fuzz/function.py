"""The function that is being generated.  A shape takes one, and returns statements to add to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

WIDTHS = (8, 16, 32, 32, 64, 64)
PRELUDE = """\
#include <stdint.h>
#ifdef __ALTIVEC__
#include <altivec.h>
#endif
#ifdef __SIZEOF_INT128__
typedef unsigned __int128 u128; typedef __int128 s128;
#endif
typedef uint8_t u8; typedef uint16_t u16; typedef uint32_t u32; typedef uint64_t u64;
typedef int8_t s8; typedef int16_t s16; typedef int32_t s32; typedef int64_t s64;
#define VECTOR(type, bits) __typeof__ (type __attribute__ ((vector_size (bits / 8))))
extern volatile u32 shared; u64 opaque (u64, u64 *); u64 digest (const void *, int);
"""

# The word of m at which driver.c puts at least 32 counts of each width.  They are only to be read.
COUNTS_AT = {64: 64, 32: 96, 16: 112, 8: 120}


@dataclass
class Machine:
    vectors: tuple[int, ...]
    macros: Mapping[str, str]  # those that the compiler defines

    def has(self, feature: str) -> bool:
        return f"__{feature}__" in self.macros

    @property
    def widest(self) -> int:
        return 128 if self.has("SIZEOF_INT128") else 64


class Function:
    """The state of u64 NAME (u64 a, u64 b, u64 c, u64 *m), which may change the first 64 words of m."""

    def __init__(self, seed: int, machine: Machine) -> None:
        self.rng = Random(seed)
        self.name = f"f{seed}"
        self.machine = machine
        self.width = self.rng.choice(WIDTHS)
        self.variables = {"a": 64, "b": 64, "c": 64}
        self.kept: list[str] = []
        self.helpers: list[str] = []  # definitions that go before the function
        self.has_counts = False  # whether the driver should try every count
        self.names = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: Item) -> Item:
        return self.rng.choice(choices)

    def missed(self, number: int, limit: int) -> int:
        """Usually NUMBER, and otherwise a neighbour below LIMIT."""
        return (number + self.pick(-1, 1)) % limit if self.chance(0.06) else number

    def literal(self, value: int) -> str:
        value &= (1 << self.width) - 1
        if self.width == 128:
            return f"((u128) {value >> 64:#x}ull << 64 | {value % 2 ** 64:#x}ull)"
        return f"{value:#x}{'ull' if self.width == 64 else 'u'}"

    @property
    def word(self) -> str:
        """The type in which arithmetic cannot overflow."""
        return f"u{max(self.width, 32)}"

    @contextmanager
    def at_width(self, width: int) -> Iterator[None]:
        outer, self.width = self.width, width
        yield
        self.width = outer

    def local(self, stem: str) -> str:
        """A name that is new to this function."""
        self.names += 1
        return f"{stem}_{self.names}"

    def define(self, before: str, after: str) -> str:
        """Add a helper, whose name stands between BEFORE and AFTER, and return the name."""
        name = self.local(self.name)
        self.helpers.append(f"{before} {name} {after}")
        return name

    def value(self) -> str:
        names = list(self.variables)
        name = names[-1] if self.chance(0.5) else self.rng.choice(names)
        source = f"m[{self.rng.randrange(4)}]" if self.chance(0.08) else name
        if self.width == 128 and self.variables.get(source) != 128 and self.chance(0.9):
            source = f"((u128){source} << 64 | (u64){self.rng.choice(names)})"
        signed = f"(s{self.rng.choice(WIDTHS)})" * self.chance(0.08)
        return f"({self.word})(u{self.width}){signed}{source}"

    def assign(self, value: str) -> str:
        if self.chance(0.2) and (same := [n for n, w in self.variables.items() if w == self.width]):
            return f"{self.rng.choice(same)} = {value};"
        name = f"v{len(self.variables)}"
        self.variables[name] = self.width
        if self.chance(0.25):
            self.kept.append(name)
        return f"u{self.width} {name} = {value};"

    def block(self, statements: str) -> str:
        """STATEMENTS, which work on r."""
        return self.assign(f"({{ {statements} r; }})")

    def order(self, count: int) -> list[int]:
        """For each of COUNT bits of a result, the bit that it takes."""
        bits, flip = range(self.width), self.rng.randrange(self.width)
        return self.pick(
            self.rng.sample(bits, count), self.rng.choices(bits, k=count), sorted(self.rng.sample(bits, count)),
            [i ^ flip for i in range(count)], [(i * 8 + i // 8) % self.width for i in range(count)],
        )


Shape = Callable[[Function], str]


def braces(items: object) -> str:
    """An initialiser, from a list of numbers or of such lists."""
    return f"{{ {', '.join(map(braces, items))} }}" if isinstance(items, list) else str(items)
