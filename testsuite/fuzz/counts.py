"""Shifts by a variable count, which is either masked or guarded.

To guard a count, its range is cut into spans.  Each span gets code that is defined throughout it, and a
random tree of tests tells the spans apart."""

from dataclasses import dataclass
from typing import NamedTuple

from function import COUNTS_AT, Function

COUNT_TYPES = ("s8", "u8", "s16", "u16", "s32", "s32", "s32", "u32", "u32", "s64", "u64")
# The code for counts that a caller keeps from its helper.
REFUSED = "q + 1"


def funnel(f: Function) -> str:
    width, top, x = f.width, f.width - 1, f.value()
    y = x if f.chance(0.5) else f.value()
    forth, back = f.pick(("<<", ">>"), (">>", "<<"))
    join = f.rng.choice("||+^")
    count = f"({f.pick('u8', 's32', 'u32', 'u64')})({f.value()} & {f.missed(top, width) & top})"
    other = f"{f.value()} {join} " * f.chance(0.2)
    pair = f"({x} {forth} n) {join} {other}({y} {back} ({width} - n))"
    constant = f.rng.randrange(1, width)
    value = f.pick(
        f"n ? {pair} : {y if f.chance(0.1) else x}",
        f"({x} {forth} n) {join} {other}({y} {back} (-n & {top}))",
        f"({x} {forth} n) {join} ((u{width})({y} {back} 1) {back} ({top} {f.rng.choice('-^')} n))",
        f"({x} {forth} {constant}) {join} {other}({y} {back} {f.missed(width - constant, width)})",
        f"({x} & ({f.word})1 << n) {f.pick('==', '!=')} 0",
    )
    mask = f" & {f.literal(f.rng.getrandbits(width))}" * f.chance(0.15)
    return f.block(f"__auto_type n = {count}; u{width} r = {'~' * f.chance(0.05)}({value}){mask};")


class Span(NamedTuple):
    low: int
    high: int
    code: str


@dataclass
class Guard:
    """Makes an expression in p, q and the count n.

    With masks, every arm is computed whatever the count, so counts are reckoned unsigned, and all that is
    undefined is a shift whose value is then masked off."""

    f: Function
    count_type: str
    has_masks: bool
    has_lanes: bool = False  # p and q have the vector type V

    def __post_init__(self) -> None:
        self.f.has_counts = True
        self.forth, self.back = self.f.pick(("<<", ">>"), (">>", "<<"))
        self.low_half = self.f.pick("p", "q")
        self.bits, self.is_signed = int(self.count_type[1:]), self.count_type[0] == "s"
        self.least = -(1 << self.bits - 1) if self.is_signed else 0
        self.most = self.least + (1 << self.bits) - 1
        self.type = "V" if self.has_lanes else self.f.word
        self.unsigned = "(V)" if self.has_lanes else f"(u{max(self.bits, 32)})"
        self.n = f"{self.unsigned}n" if self.has_masks else "n"
        self.zero = "(V){ 0 }" if self.has_lanes else "0"

    def shift(self, k: str, forth: str, back: str) -> Span:
        """A shift by K, and the values of K for which it is meant."""
        f, q, width, top = self.f, self.low_half, self.f.width, self.f.width - 1
        promoted = width < 32 and not self.has_lanes and f.chance(0.5)
        first = f"(p {forth} {k}) {f.rng.choice('|||+^')}"
        forms = [Span(1 - promoted, top + promoted, f"{first} ({q} {back} ({width} - {k}))")] * 3 + [
            Span(0, top, f"{first} ({q} {back} 1 {back} ({top} {f.rng.choice('-^')} {k}))"),
            Span(0, 31 if promoted else top, f"{first} ({q} {back} (-{k} & {top}))"),
            Span(0, f.pick(top, width, 2 * width - 1), f"p {forth} ({k} & {top}) | {q} {back} (-{k} & {top})"),
            Span(0, 31 if promoted else top, f"p {forth} {k}"),
        ]
        if 2 * width <= f.machine.widest and not self.has_lanes:
            pair = f"((u{max(2 * width, 32)})p << {width} | {q})"
            forms.append(Span(0, f.pick(top, width, 2 * width - 1),
                              f"({self.type})({pair} {f.pick(f'>> {k}', f'<< {k} >> {width}')})"))
        return f.rng.choice(forms)

    def spans(self, may_refuse: bool = False) -> list[Span]:
        f, width = self.f, self.f.width
        offset = f.pick(*[0] * 10, 1, -1, 3, -f.rng.randrange(width))
        main = self.shift(f"({self.n} {'-+'[offset > 0]} {abs(offset)})" if offset else self.n, self.forth, self.back)
        arms = [Span(main.low - offset, main.high - offset - f.chance(0.05), main.code)]
        if self.is_signed and f.chance(0.35):
            arm = self.shift(f"(-{self.n})", self.back, self.forth)
            arms.append(Span(-arm.high, -arm.low, arm.code))
        if f.chance(0.15):
            arm = self.shift(f"({self.n} - {width})", self.forth, self.back)
            arms.append(Span(arm.low + width, arm.high + width, arm.code))
        # Counts outside the arms need not all be treated alike.
        usual = f.pick(*[self.zero] * 4, "p", "p", "q", f"p {self.forth} {width - 1}")
        cuts = {self.least, self.most + 1, *(arm.low for arm in arms), *(arm.high + 1 for arm in arms)}
        cuts |= {cut for cut in (-offset, 2 * width) if f.chance(0.9 if may_refuse else 0.5)}
        cuts |= {cut for cut in (width + 1, -width, 256) if f.chance(0.15)}
        edges = sorted(cut for cut in cuts if self.least <= cut <= self.most + 1)
        spans: list[Span] = []
        for low, end in zip(edges, edges[1:]):
            other = "p" if low == end - 1 == -offset and f.chance(0.9) else usual if f.chance(0.8) else f.pick("~p", "q")
            if may_refuse and f.chance(0.9 if 0 <= low < 2 * width else 0.3):
                other = REFUSED
            code = next((arm.code for arm in arms if arm.low <= low <= arm.high), other)
            spans.append(Span(spans.pop().low if spans and spans[-1].code == code else low, end - 1, code))
        return spans

    def test(self, low: int | None, high: int | None) -> str:
        """Whether n is from LOW to HIGH.  None stands for a bound that is known to hold."""
        f = self.f
        if low is None:
            assert high is not None
            return f.pick(f"n <= {high}", f"n < {high + 1}")
        if high is None:
            return f.pick(f"n >= {low}", f"n > {low - 1}")
        if low == 0 and not high & high + 1 and f.chance(0.4):
            return f"n >> {high.bit_length()} == 0"
        return f.pick(f"(n >= {low}) {'&' if self.has_masks else '&&'} (n <= {high})",
                      f"{self.unsigned}n {'+-'[low > 0]} {abs(low)} <= {high - low}")

    def split(self, spans: list[Span]) -> tuple[str, list[Span], list[Span]]:
        """A test, the spans that pass it, and the others."""
        first, end = sorted(self.f.rng.sample(range(len(spans) + 1), 2))
        if end - first == len(spans):
            end = 1
        inside, outside = spans[first:end], spans[:first] + spans[end:]
        low, high = inside[0].low, inside[-1].high
        if low == high:
            return f"n == {low}", inside, outside
        return self.test(low if first else None, high if end < len(spans) else None), inside, outside

    def choose(self, test: str, then: str, otherwise: str) -> str:
        f = self.f
        if self.has_lanes or self.has_masks and f.chance(0.8):
            mask = f"(V)({test})" if self.has_lanes else f"-({self.type})({test})"
            if otherwise == self.zero:
                return f"({then}) & {mask}"
            # An arm appears once, as two undefined shifts need not give the same value.
            t = f.local("t")
            return f.pick(f"(({then}) & {mask}) | (({otherwise}) & ~{mask})",
                          f"({{ {self.type} {t} = {otherwise}; {t} ^ (({t} ^ ({then})) & {mask}); }})")
        r = f.local("r")
        return f.pick(f"{test} ? ({then}) : ({otherwise})", f"!({test}) ? ({otherwise}) : ({then})",
                      f"({{ {self.type} {r}; if ({test}) {r} = {then}; else {r} = {otherwise}; {r}; }})")

    def tree(self, spans: list[Span]) -> str:
        if len({span.code for span in spans}) == 1:
            return spans[0].code
        test, inside, outside = self.split(spans)
        return self.choose(test, self.tree(inside), self.tree(outside))

    def returns(self, spans: list[Span]) -> str:
        """The same, as the body of a function that returns early."""
        text = ""
        while len({span.code for span in spans}) > 1:
            test, inside, spans = self.split(spans)
            text += f"if ({test}) return {self.tree(inside)}; "
        return f"{text}return {spans[0].code};"

    def accepted(self, spans: list[Span]) -> list[Span]:
        """SPANS, less those refused.  A shift may spread over those, so that its guard is only partial."""
        kept = []
        for n, (low, high, code) in enumerate(spans):
            if "n" in code and self.f.chance(0.8):
                low = spans[n - 1].low if n and spans[n - 1].code == REFUSED else low
                high = spans[n + 1].high if spans[n + 1:] and spans[n + 1].code == REFUSED else high
            kept += [Span(low, high, code)] * (code != REFUSED)
        return kept

    def call(self) -> str:
        """The same, in a helper.  It need not be defined for counts that its caller refuses."""
        f, spans = self.f, self.spans(may_refuse=self.f.chance(0.7))
        refusals = [f"({self.test(low if low > self.least else None, high if high < self.most else None)})"
                    for low, high, code in spans if code == REFUSED]
        spans = self.accepted(spans)
        body = f"return {self.tree(spans)};" if self.has_masks or f.chance(0.5) else self.returns(spans)
        linkage = "__attribute__ ((noipa))" if refusals else f.pick("static", "static inline", "")
        name = f.define(f"{linkage} u{f.width}", f"({f.word} p, {f.word} q, {self.count_type} n) {{ {body} }}")
        return f"{' || '.join(refusals)} ? {REFUSED} : " * bool(refusals) + f"{name} (p, q, n)"

    def saturated(self) -> str:
        """A shift whose count is first brought into range."""
        low, high, code = self.shift("k", self.forth, self.back)
        return f"({{ {self.count_type} k = n < {low} ? {low} : n > {high} ? {min(high, self.most)} : n; {code}; }})"


def guarded(f: Function, has_masks: bool, count_type: str, count: str, is_call: bool = False) -> str:
    guard = Guard(f, count_type, has_masks)
    # A signed remainder keeps its sign, so it still needs a guard.
    count = f"({count_type}){count}" + f.pick(*[""] * 8, f" % {f.width}", f" & {2 * f.width - 1}")
    value = guard.call() if is_call else guard.saturated() if not has_masks and f.chance(0.15) else guard.tree(guard.spans())
    return f.block(f"{f.word} p = {f.value()}, q = {f.value()}; {count_type} n = {count}; u{f.width} r = {value};")


def guards(f: Function, has_masks: bool = False) -> str:
    return guarded(f, has_masks, f.rng.choice(COUNT_TYPES), f.pick("c", f"m[{COUNTS_AT[64]}]"), is_call=f.chance(0.5))


def masks(f: Function) -> str:
    return guards(f, has_masks=True)


def stepped(f: Function) -> str:
    """A loop that moves bits a step at a time, for a count that is known only when it runs."""
    width, step, f.has_counts = f.width, f.pick(1, 1, 1, 2, 3), True
    ring, index = f.pick(width, width, f.rng.randint(5, width)), f.pick("int", "unsigned", "long", "u8")
    count = f.pick("c & 7", "c & 15", "c & 31", "c & 63", "5 + (c & 3)", "(u8) c", f"c % {width + 1}", "(s8) c")
    mask = f"{(1 << ring) - 1}ULL"
    body = f.pick(
        f"x = ((u64) x << {step} | x >> {ring - step}) & {mask};",
        f"x = (x >> {step} | (u64) x << {ring - step}) & {mask};",
        f"x = (u64) x << {step};", f"x = (s{width}) x >> {step};",
        f"y = (u64) y << {step} | (x & {(1 << step) - 1}); x >>= {step};",
        f"y = (u64) y << 1 | (x >> (i & {width - 1}) & 1);",
        f"if (x >> (i & {width - 1}) & 1) y |= 1ULL << ((n - 1 - i) & {width - 1});",
        f"u{width} t = x & 1; x = x >> 1 | (u64) y << {width - 1}; y = t;",
        f"y = (u64) y << 1 | x >> {width - 1}; x = (u64) x << 1;",
        f"x = (u64) x << 1 | ((x >> {width - 1} ^ x >> 2) & 1);",
        f"y = (u64) y << 1 | (x & 1); x >>= 1; if (i == {f.rng.randrange(20)}) y ^= 1;",
    )
    loop = f.pick(f"for (; i < n; i++) {{ {body} }}", f"for (int left = n; left > 0; left--, i++) {{ {body} }}",
                  f"for (unsigned left = (u8) n; left--; i++) {{ {body} }}", f"do {{ {body} }} while (++i < n);")
    if index == "unsigned":
        count = f"(u8) ({count})"
    return (f"{{ u{width} x = a, y = {f.pick('0', '0', 'b')}; {index} i = 0, n = {count}; {loop}"
            f" m[0] = y; {f.pick('', 'm[1] = x;', 'm[1] = x; m[2] = i;')} }}")


def rotates(f: Function) -> str:
    """Rotates in a row, which may undo each other; or the halves of a long shift, joined."""
    width, top, f.has_counts = f.width, f.width - 1, True
    steps = f"u{width} r = {f.value()};"
    for _ in range(f.pick(1, 2, 2, 3)):
        n = f.pick("c", "c", "b", "(c + 1)", "-c", f"(c & {top // 2})", "5")
        forth, back = f.pick(("<<", ">>"), (">>", "<<"))
        forms = [f"r = ({f.word}) r {forth} ({n} & {top}) | r {back} (-{n} & {top});"] * 2
        if 2 * width <= f.machine.widest:
            forms.append(f"{{ u{2 * width} w = (u{max(2 * width, 32)}) r << ({n} & {f.pick(top, top, 2 * width - 1)});"
                         f" r = (u{width}) (w >> {f.missed(width, 2 * width)}) {f.rng.choice('|+^')} (u{width}) w; }}")
        steps += f" {f.rng.choice(forms)} {f.pick('', '', '', '', 'r += 1;', 'm[1] = r;')}"
    return f.block(steps)
