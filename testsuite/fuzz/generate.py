"""Random functions that are dense in what the plugin rewrites, and in near misses.

Each is defined for all arguments, and is a function of its seed and the vector sizes alone."""

from collections.abc import Callable
from random import Random

WIDTHS = (8, 16, 32, 32, 64, 64)
PRELUDE = """\
#include <stdint.h>
typedef uint8_t u8; typedef uint16_t u16; typedef uint32_t u32; typedef uint64_t u64;
typedef int8_t s8; typedef int16_t s16; typedef int32_t s32; typedef int64_t s64;
extern volatile u32 shared; u64 opaque (u64, u64 *);
"""


class Function:
    """The statements of u64 f (u64 a, u64 b, u64 c, u64 *m), where m has 64 words."""

    def __init__(self, seed: int, vectors: tuple[int, ...]) -> None:
        self.rng = Random(seed)
        self.vectors = vectors
        self.width = self.rng.choice(WIDTHS)
        self.variables = {"a": 64, "b": 64, "c": 64}
        self.kept: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def missed(self, number: int, limit: int) -> int:
        """Usually NUMBER, and otherwise a neighbour below LIMIT."""
        return (number + self.rng.choice((-1, 1))) % limit if self.chance(0.06) else number

    def literal(self, value: int) -> str:
        return f"{value & (1 << self.width) - 1:#x}{'ull' if self.width == 64 else 'u'}"

    @property
    def word(self) -> str:
        """The type in which arithmetic cannot overflow."""
        return f"u{max(self.width, 32)}"

    def value(self) -> str:
        names = list(self.variables)
        name = names[-1] if self.chance(0.5) else self.rng.choice(names)
        source = f"m[{self.rng.randrange(4)}]" if self.chance(0.08) else name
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

    def field(self, source: str, start: int, to: int, size: int) -> str:
        ones, shift = (1 << size) - 1, f"<< {to - start}" if to >= start else f">> {start - to}"
        return self.rng.choice((
            f"(({source} >> {start} & {self.literal(ones)}) << {to})",
            f"({source} {shift} & {self.literal(ones << to)})",
            f"(({source} & {self.literal(ones << start)}) {shift})",
            f"({source} / {self.literal(1 << start)} % {self.literal(1 << min(size, self.width - 1))}"
            f" * {self.literal(1 << to)})",
        ))

    def fields(self) -> str:
        width, sources = self.width, [self.value() for _ in range(self.rng.randint(1, 3))]
        cuts = [0, *sorted(self.rng.sample(range(1, width), self.rng.randint(2, 6))), width]
        terms = []
        for to, end in zip(cuts, cuts[1:]):
            source = "~" * self.chance(0.06) + self.rng.choice(sources)
            term = self.field(source, self.rng.randint(0, width - (end - to)), self.missed(to, width), end - to)
            terms.append(term if self.chance(0.85) else self.literal(self.rng.getrandbits(end - to) << to))
        self.rng.shuffle(terms)
        return self.assign(f" {self.rng.choice('||+^')} ".join(terms))

    def funnel(self) -> str:
        width, top, x = self.width, self.width - 1, self.value()
        y = x if self.chance(0.5) else self.value()
        forth, back = self.rng.choice((("<<", ">>"), (">>", "<<")))
        join = self.rng.choice("||+^")
        count = f"({self.rng.choice(('u8', 's32', 'u32', 'u64'))})({self.value()} & {self.missed(top, width) & top})"
        other = f"{self.value()} {join} " * self.chance(0.2)
        pair = f"({x} {forth} n) {join} {other}({y} {back} ({width} - n))"
        constant = self.rng.randrange(1, width)
        value = self.rng.choice((
            f"n ? {pair} : {y if self.chance(0.1) else x}",
            f"({x} {forth} n) {join} {other}({y} {back} (-n & {top}))",
            f"({x} {forth} n) {join} ((u{width})({y} {back} 1) {back} ({top} {self.rng.choice('-^')} n))",
            f"({x} {forth} {constant}) {join} {other}({y} {back} {self.missed(width - constant, width)})",
            f"({x} & ({self.word})1 << n) {self.rng.choice(('==', '!='))} 0",
        ))
        mask = f" & {self.literal(self.rng.getrandbits(width))}" * self.chance(0.15)
        return self.block(f"__auto_type n = {count}; u{width} r = ({value}){mask};")

    def swaps(self) -> str:
        text = f"{self.word} r = {self.value()}, t;"
        for _ in range(self.rng.randint(1, 4)):
            by = 1 << self.rng.randrange(self.width.bit_length() - 1)
            halves = sum(1 << i for i in range(self.width) if not i & by)
            mask = self.literal(halves & self.rng.choice((-1, self.rng.getrandbits(64))) | self.chance(0.05) << by)
            text += self.rng.choice((
                f" t = (r ^ r >> {by}) & {mask}; r ^= t ^ t << {by};",
                f" r = (r & {mask}) << {by} | (r >> {by} & {mask});",
                f" r &= {mask}; r = (r | r << {by}) & {self.literal(self.rng.getrandbits(64))};",
                f" r = __builtin_bswap{max(self.width, 32)} (r) >> {max(32 - self.width, 0)};",
            ))
        return self.block(text)

    def signs(self) -> str:
        width, x = self.width, self.value()
        top = self.rng.randrange(1, width)
        sign, low = self.literal(1 << top), self.literal((2 << self.missed(top, width)) - 1)
        return self.assign(self.rng.choice((
            f"(({x} & {low}) ^ {sign}) - {sign}",
            f"{x} & {sign} ? {x} | ~{low} : {x} & {low}",
            f"(s{width})({x} << {self.rng.randrange(width)}) >> {top}",
        )))

    def order(self, count: int) -> list[int]:
        """For each of COUNT bits of a result, the bit that it takes."""
        bits, flip = range(self.width), self.rng.randrange(self.width)
        return self.rng.choice((
            self.rng.sample(bits, count), self.rng.choices(bits, k=count), sorted(self.rng.sample(bits, count)),
            [i ^ flip for i in range(count)], [(i * 8 + i // 8) % self.width for i in range(count)],
        ))

    def branches(self) -> str:
        sources = [self.value() for _ in range(self.rng.randint(1, 2))]
        text = f"{self.word} r = 0;"
        for to, start in enumerate(self.order(self.rng.randint(2, 8))):
            test = f"({self.rng.choice(sources)} & {self.literal(1 << start | self.chance(0.04) << to)})"
            test = "!" * self.chance(0.15) + test
            bit = self.literal(1 << self.missed(to, self.width))
            text += self.rng.choice((f" if ({test}) r {self.rng.choice('||+^')}= {bit};", f" r |= {test} ? {bit} : 0;",
                                     f" r += !!{test} * {bit};"))
        return self.block(text)

    def loop(self) -> str:
        count = self.width if self.chance(0.3) else self.rng.randint(2, min(self.width, 16))
        table = ", ".join(map(str, self.order(count)))
        each = f"for (int i = 0; i < {count}; i++)"
        storage = self.rng.choice(("static const ",) * 8 + ("", "static volatile "))
        spy = self.rng.choice(("",) * 6 + (f"r ^= t[x % {count}];", "m[5] = t[1];", "t[x & 1] = 1;"))
        body = self.rng.choice((
            f"{each} r = r << 1 | (x >> p[i] & 1);",
            f"{each} r |= (x >> i & 1) << p[i];",
            f"{each} if (x >> p[i] & 1) r ^= ({self.word})1 << i;",
            f"{each} {{ r = r * 2 + (x & 1); x >>= {self.rng.randint(1, 3)}; }}",
            f"{each} r |= ({self.word})(((u8 *) m)[p[i] / 8] >> p[i] % 8 & 1) << i;",
            f"u8 t[{count}]; {each} t[i] = x >> p[i] & 1; {spy} {each} r ^= ({self.word})t[i] << i;",
            f"union {{ u{self.width} w; u8 b[8]; }} s = {{ x }}, t = {{ 0 }}; int n = {self.width // 8};"
            f" for (int i = 0; i < n; i++) t.b[i] = s.b[p[i % {count}] / 8]; r = t.w;",
        ))
        return self.block(f"{storage}u8 p[] = {{ {table} }}; {self.word} r = 0, x = {self.value()}; {body}")

    def bit_fields(self) -> str:
        cuts = [0, *sorted(self.rng.sample(range(1, self.width), 3)), self.width]
        members = [f"{self.rng.choice('uus')}{self.width} f{n} : {end - at};" for n, (at, end) in
                   enumerate(zip(cuts, cuts[1:]))]
        first, second = (f"union {{ u{self.width} w; struct {{ {' '.join(self.rng.sample(members, 4))} }}; }}"
                         for _ in range(2))
        copies = " ".join(f"t.f{n} = s.f{self.missed(n, 4)};" for n in self.rng.sample(range(4), 3))
        return self.block(f"{first} s = {{ {self.value()} }}; {second} t = {{ {self.value()} }}; {copies}"
                          f" u{self.width} r = t.w;")

    def lane_step(self, size: int) -> str:
        bits = self.rng.choice((8, 16, 32, 64))
        lanes, top = size // bits, bits - 1

        def vector(item: Callable[[int], int]) -> str:
            return f"(V){{ {', '.join(str(item(i)) for i in range(lanes))} }}"

        turn, count = self.rng.randrange(2 * lanes), self.rng.randrange(1, bits)
        order = vector(self.rng.choice((lambda i: self.rng.randrange(2 * lanes), lambda i: (i + turn) % (2 * lanes),
                                        lambda i: i ^ turn, lambda i: i + lanes * self.chance(0.5))))
        each, other = vector(lambda i: self.rng.randrange(1, bits)), self.rng.choice("pq")
        value = self.rng.choice((
            f"__builtin_shuffle (p, q, {order})", f"__builtin_shuffle (p, (V){{ 0 }}, {order})",
            f"p << {count} | {other} >> {self.missed(bits - count, bits)}",
            f"p << {each} ^ {other} >> ({bits} - {each})",
            f"p << (q & {top}) | p >> (-q & {self.missed(top, bits) & top})",
            f"p >> (q & {top}) | {other} << 1 << (~q & {top})",
            f"(p >> {count} & 0x33) | (q & 0xcc)",
        ))
        return (f"{{ typedef u{bits} V __attribute__ ((vector_size ({size // 8}))); V p = (V) x, q = (V) y;"
                f" x = (W) ({value}); }}")

    def lanes(self) -> str:
        size = self.rng.choice(self.vectors)
        steps = " ".join(self.lane_step(size) for _ in range(self.rng.randint(1, 2)))
        return (f"{{ typedef u64 W __attribute__ ((vector_size ({size // 8}), may_alias));"
                f" W x = *(W *) (m + 8), y = *(W *) (m + 16); {steps} *(W *) (m + 8) = x; }}")

    def streamed(self) -> str:
        outer, self.variables = self.variables, {"e": self.width}
        kept, self.kept = self.kept, []
        step = self.rng.choice((self.fields, self.funnel, self.swaps, self.branches, self.loop))()
        result, self.variables, self.kept = list(self.variables)[-1], outer, kept
        return (f"{{ typedef u{self.width} __attribute__ ((may_alias)) E; E *s = (E *) (m + 32);"
                f" for (int k = 0; k < 32; k++) {{ u{self.width} e = s[k]; {step} s[k] = {result}; }} }}")

    def disturbance(self) -> str:
        return self.rng.choice((
            f"shared ^= {self.value()};",
            f"((u8 *) m)[{self.value()} & 31] = {self.value()};",
            f"c += opaque ({self.value()}, m);",
            f"if (c & 0x300) m[{self.rng.randrange(4)}] = {self.value()};",
        ))

    def text(self, name: str) -> str:
        kinds = [self.fields] * 3 + [self.funnel, self.loop] * 2 + [self.swaps, self.signs, self.branches]
        kinds += [self.bit_fields] + [self.streamed] * self.chance(0.3) + [self.lanes] * 2 * bool(self.vectors)
        statements = []
        if self.chance(0.1):  # more live values than there are registers
            self.kept = [f"k{n}" for n in range(12)]
            statements += [f"u32 {kept} = shared + {n};" for n, kept in enumerate(self.kept)]
        for _ in range(self.rng.choice((1, 1, 2, 2, 3))):
            self.width = self.rng.choice(WIDTHS) if self.chance(0.3) else self.width
            statements.append(self.rng.choice(kinds)())
            if self.chance(0.2):
                statements.append(self.disturbance())
        result = " + ".join([list(self.variables)[-1], *(f"3 * (u64) {name}" for name in self.kept), "(c ^ a ^ b)"]
                            if self.kept or len(self.variables) == 3 else [list(self.variables)[-1]])
        return f"u64 {name} (u64 a, u64 b, u64 c, u64 *m) {{ {' '.join(statements)} return {result}; }}"
