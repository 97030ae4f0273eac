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
        self.types: list[str] = []  # definitions that the caller needs too
        # What the caller passes besides out, in, n and k: each declaration, and its value.
        self.parameters: list[tuple[str, str]] = []
        # The caller's statements on either side of the call.
        self.before = self.after = ""
        self.is_opaque = False  # whether it must not be inlined

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: Item) -> Item:
        return self.rng.choice(choices)

    def global_name(self) -> str:
        return f"{self.name}_{len(self.helpers) + len(self.types)}"

    def parameter(self, kind: str, value: str) -> str:
        """A variable of type KIND, whose VALUE is hidden from GCC unless the kernel is inlined."""
        name = f"a{len(self.parameters)}"
        self.parameters.append((f"{kind} {name}", value))
        return name

    def edge(self, kind: str) -> str:
        """An integer that is often close to where some type wraps."""
        return self.parameter(kind, f"edge (n, k, {len(self.parameters)})")

    def table(self, width: int, entries: list[int]) -> str:
        name = self.global_name()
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
        if self.chance(0.08):
            # A second counter falls in steps, to a bound that is within a step of wrapping.
            kind, fall = self.pick("unsigned", "unsigned long"), self.pick(2, 4, 4, 8)
            bound = self.parameter(kind, f"1 + k % {fall}")
            spellings = [f"for ({kind} left = {fall} * ({kind}) count; left >= {bound}; left -= {fall}, i++) {body}"]
        if any_order:
            spellings += [f"for (i = count; i--;) {body} i = 0;", f"for (long i = count - 1L; i >= 0; i--) {body}"]
        return f"{{ {start} {self.rng.choice(spellings)} {'r += i;' * self.chance(0.3)} }}"

    def repeat(self, count: int, body: str, written_share: float = 0.4) -> str:
        """BODY for each i below COUNT, as a loop or written out."""
        index = self.pick("int", "int", "unsigned", "long", "unsigned long")
        if count <= 32 and self.chance(written_share):
            return "".join(f"{{ const {index} i = {i}; {body} }}" for i in range(count))
        return f"for ({index} i = 0; i < {count}; i++) {{ {body} }}"

    def stream_or_block(self, body: str, is_block: bool) -> str:
        """BODY for each i below n, which in a block is a small constant."""
        if not is_block:
            return self.loop(body)
        self.fixed_count = self.pick(8, 16, 16, 16, 24, 32)
        return self.repeat(self.fixed_count, body, 0.7)

    def interleave(self, values: list[str], target: str = "out") -> str:
        """Stores of VALUES, in some order, as group I of TARGET, which has n groups."""
        self.rng.shuffle(values)
        self.writes = "0", f"{len(values)} * n"
        return "".join(f"{target}[{len(values)} * i + {at}] = {value}; " for at, value in enumerate(values))
