"""The kernel that is being generated.  A shape takes one, and returns its body.

The body sees OUT *out, const IN *in, long n, unsigned k, which is below 256, and u64 r, which is returned."""

from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Kernel:
    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.name = f"f{seed}"
        self.helpers: list[str] = []
        self.in_width, self.out_width = self.pick(8, 8, 8, 16, 32, 64), self.pick(8, 8, 8, 16, 32, 64)
        self.in_type = ""  # if it is not an unsigned integer
        self.longest = 5000
        # The elements that are touched: the first, and the one past the last, in terms of n and k.
        self.reads = self.writes = ("0", "n")
        self.fixed_count: int | None = None

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: Item) -> Item:
        return self.rng.choice(choices)

    def table(self, width: int, entries: list[int]) -> str:
        name = f"{self.name}_{len(self.helpers)}"
        self.helpers.append(f"static const u{width} {name}[] = {{ {', '.join(f'{e}ULL' for e in entries)} }};")
        return name

    def loop(self, body: str, step: str = "", any_order: bool = False) -> str:
        """BODY for each i below n, each time followed by STEP."""
        index = self.pick("int", "int", "unsigned", "long", "unsigned long", "unsigned long", "s64", "u16", "u8")
        self.longest = min(self.longest, {"u8": 255}.get(index, self.longest))
        count, body = "n" if self.fixed_count is None else self.fixed_count, f"{{ {body} {step} }}"
        start = f"{index} i = 0, count = {count};"
        spellings = [f"for (; i < count; i++) {body}"] * 3 + [
            f"for (; i != count; i++) {body}",
            f"for (; count > 0; count--, i++) {body}",
            f"while (count--) {{ {body} i++; }}",
            f"if (count) do {body} while (++i < count);",
            f"for (; i + 1 <= count; i++) {body}",
            f"if (count) do {{ {body} i++; }} while (--count);",
        ]
        if any_order:
            spellings += [f"for (i = count; i--;) {body} i = 0;", f"for (long i = count - 1L; i >= 0; i--) {body}"]
        return f"{{ {start} {self.rng.choice(spellings)} {'r += i;' * self.chance(0.3)} }}"
