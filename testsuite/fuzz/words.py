"""Straight code that moves the bits of words by constant distances."""

from function import Function


def field(f: Function, source: str, start: int, to: int, size: int) -> str:
    ones, shift = (1 << size) - 1, f"<< {to - start}" if to >= start else f">> {start - to}"
    return f.pick(
        f"(({source} >> {start} & {f.literal(ones)}) << {to})",
        f"({source} {shift} & {f.literal(ones << to)})",
        f"(({source} & {f.literal(ones << start)}) {shift})",
        f"({source} / {f.literal(1 << start)} % {f.literal(1 << min(size, f.width - 1))} * {f.literal(1 << to)})",
    )


def fields(f: Function, joins: str = "||+^") -> str:
    width, sources = f.width, [f.value() for _ in range(f.rng.randint(1, 3))]
    cuts = [0, *sorted(f.rng.sample(range(1, width), f.rng.randint(2, 6))), width]
    terms = []
    for to, end in zip(cuts, cuts[1:]):
        source = "~" * f.chance(0.06) + f.rng.choice(sources)
        term = field(f, source, f.rng.randint(0, width - (end - to)), f.missed(to, width), end - to)
        terms.append(term if f.chance(0.85) else f.literal(f.rng.getrandbits(end - to) << to))
    f.rng.shuffle(terms)
    return f.assign(f" {f.rng.choice(joins)} ".join(terms))


def sums(f: Function) -> str:
    """Fields that are added in a double word."""
    with f.at_width(f.machine.widest):
        return fields(f, "+")


def inserts(f: Function) -> str:
    """A rotated word under a mask that may wrap, and another word elsewhere."""
    width, x, by = f.width, f.value(), f.rng.randrange(1, f.width)
    run = ((1 << f.rng.randrange(1, width)) - 1) << f.rng.randrange(width)
    mask = run | run >> width
    return f.assign(f"(({x} << {by} | {x} >> {width - by}) & {f.literal(mask)})"
                    f" | ({f.value()} & {f.literal(~mask ^ f.chance(0.05))})")


def swaps(f: Function) -> str:
    text, bits = f"{f.word} r = {f.value()}, t;", max(f.width, 32)
    for _ in range(f.rng.randint(1, 4)):
        by = 1 << f.rng.randrange(f.width.bit_length() - 1)
        halves = sum(1 << i for i in range(f.width) if not i & by)
        mask = f.literal(halves & f.pick(-1, f.rng.getrandbits(bits)) | f.chance(0.05) << by)
        text += f.pick(
            f" t = (r ^ r >> {by}) & {mask}; r ^= t ^ t << {by};",
            f" r = (r & {mask}) << {by} | (r >> {by} & {mask});",
            f" r &= {mask}; r = (r | r << {by}) & {f.literal(f.rng.getrandbits(bits))};",
            f" r = __builtin_bswap{bits} (r) >> {bits - f.width};",
        )
    return f.block(text)


def signs(f: Function) -> str:
    width, x = f.width, f.value()
    top = f.rng.randrange(1, width)
    sign, low = f.literal(1 << top), f.literal((2 << f.missed(top, width)) - 1)
    return f.assign(f.pick(
        f"(({x} & {low}) ^ {sign}) - {sign}",
        f"{x} & {sign} ? {x} | ~{low} : {x} & {low}",
        f"(s{width})({x} << {f.rng.randrange(width)}) >> {top}",
    ))


def branches(f: Function) -> str:
    sources = [f.value() for _ in range(f.rng.randint(1, 2))]
    text = f"{f.word} r = 0;"
    for to, start in enumerate(f.order(f.rng.randint(2, 8))):
        test = f"({f.rng.choice(sources)} & {f.literal(1 << start | f.chance(0.04) << to)})"
        test = "!" * f.chance(0.15) + test
        bit = f.literal(1 << f.missed(to, f.width))
        text += f.pick(f" if ({test}) r {f.rng.choice('||+^')}= {bit};", f" r |= {test} ? {bit} : 0;",
                       f" r += !!{test} * {bit};")
    return f.block(text)


def chains(f: Function) -> str:
    """The halves of rotates, among other terms."""
    x, terms = f.value(), [f"({f.value()} >> {f.rng.randrange(f.width)})" for _ in range(f.rng.randint(1, 2))]
    for by in f.rng.sample(range(1, f.width), f.rng.randint(1, 3)):
        terms += [f"({x} << {by})", f"({x} >> {f.missed(f.width - by, f.width)})"]
    f.rng.shuffle(terms)
    return f.assign(f" {f.rng.choice('|+^^')} ".join(terms))


def products(f: Function) -> str:
    """The rotate of a product or quotient, with one shift folded into the constant."""
    width, x, by = f.width, f.value(), f.rng.randrange(2, f.width)
    factor = f.rng.getrandbits(f.pick(by, by, min(by + 1, width), width)) | 3
    merged = factor << f.missed(width - by, width) & (1 << width) - 1
    operator, shift = f.pick(("*", ">>"), ("/", "<<"))
    terms = [f"(({f.word})(u{width})({x} {operator} {f.literal(factor)}) {shift} {by})",
             f"({x} {operator} {f.literal(merged)})", *[f.value()] * f.chance(0.3)]
    f.rng.shuffle(terms)
    return f.assign(f" {f.rng.choice('||+^')} ".join(terms))


def gathers(f: Function) -> str:
    """Sparse bits, moved by a multiplication whose partial products may collide."""
    mask, factor = (sum(1 << i for i in f.rng.sample(range(f.width), f.rng.randint(2, 4))) for _ in range(2))
    return f.assign(f"({f.value()} & {f.literal(mask)}) * {f.literal(factor)}"
                    f" {f.pick(f'>> {f.rng.randrange(f.width)}', f'& {f.literal(f.rng.getrandbits(f.width))}')}")
