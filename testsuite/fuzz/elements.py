"""The values that kernels store."""

from collections.abc import Callable

from kernel import Kernel


def lookup(f: Kernel, x: str) -> str:
    bits, width = f.pick(2, 3, 4, 4, 5, 6, 8), f.pick(8, 8, 16, 32)
    places = [f.rng.randrange(bits + 2) for _ in range(width)]
    entries = [sum((e >> place & 1) << to for to, place in enumerate(places)) for e in range(1 << bits)]
    if f.chance(0.4):
        entries = [f.rng.getrandbits(width) for _ in entries]
    elif f.chance(0.2):
        entries[-1], entries[-2] = entries[-2], entries[-1]
    return f"{f.table(width, entries)}[{x} >> {f.rng.randrange(9 - bits)} & {(1 << bits) - 1}]"


def switch(f: Kernel, x: str) -> str:
    """GCC makes a table of it, with a test of the range in front."""
    first, bits = f.pick(0, 0, 1, 48), f.pick(8, 8, 16)
    cases = "".join(f"case {first + n}: s = {f.rng.getrandbits(bits)}; break; "
                    for n in range(f.rng.randint(4, 20)) if f.chance(0.95))
    return f"({{ u{bits} s; switch ((u8) {x} & {f.pick(7, 15, 63, 255)}) {{ {cases}default: s = 9; }} s; }})"


def computed(f: Kernel, x: str, y: str, width: int) -> str:
    """A little arithmetic on X and Y, whose values have WIDTH bits."""
    constant, wide = f"{f.rng.getrandbits(f.pick(3, 7, width))}U", f"(u{max(width, 32)})"
    relation = f.pick("<", ">", "<=", ">=", "==", "!=")
    choices: list[Callable[[], str]] = [
        lambda: f"({wide} {x} {f.pick('+', '-', '*', '^', '|', '&')} {f.pick(constant, y, 'k', '(u32) i')})",
        lambda: f"(({wide} {x} + {y} + 1) >> 1)",
        lambda: f"({wide} {x} {f.pick('<<', '>>')} (k & {f.pick(7, width - 1)}))",
        lambda: f"({wide} {x} >> ({y} & 7))",
        lambda: f"({x} {relation} {f.pick(constant, y, '0')} ? {f.pick(constant, x, '-1')} : {f.pick('0', y)})",
        lambda: f"((s{width}) {x} {relation} (s{width}) {f.pick(constant, y, 'k')})",
        lambda: f"(u64) ((s{width}) {x} >> {f.rng.randrange(width)})",
        lambda: f"({x} < {y} ? {x} : {y})",
        lambda: f"(u{width}) ~{x}",
        lambda: lookup(f, x),
        lambda: switch(f, x),
        lambda: f"(s32) ((float) (u8) {x} {f.pick('* 0.5f', '+ 3.5f', f'- (u8) {y}')})",
    ]
    return f.rng.choice(choices)()


def element(f: Kernel, source: Callable[[], str], style: int) -> str:
    """The value for one element of the output.  A higher STYLE does more to its sources."""
    if f.chance(0.06):
        return f.pick("0", "-1", "k", str(f.rng.getrandbits(7)))

    def operand() -> str:
        return computed(f, source(), source(), f.in_width) if style > 2 and f.chance(0.5) else source()

    if style % 3 == 0:
        return f"{f.pick('', '', f'(s{f.in_width})')} {operand()}"
    terms: list[str] = []
    at, wide = 0, max(f.out_width, f.in_width, 32)
    while at < f.out_width and len(terms) < 5:
        size = 8 if style % 3 == 1 else f.rng.randint(1, min(f.in_width, f.out_width - at))
        shift = f.rng.randrange(0, f.in_width - size + 1, 8 if style % 3 == 1 else 1)
        if f.chance(0.85):
            terms.append(f"(((u{wide}) {operand()} >> {shift} & {(1 << size) - 1}U) << {at})")
        at += size
    return f.pick(" | ", " | ", " + ", " ^ ").join(terms) or source()
