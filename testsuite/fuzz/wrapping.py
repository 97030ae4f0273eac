"""Subscripts and counters that wrap."""

from collections.abc import Callable

from elements import element
from kernel import Kernel


def of_counter(f: Kernel) -> str:
    """A value that follows from the counter by way of a narrow type, often as a mask for odd turns."""
    width = f.pick(8, 8, 8, 8, 16, 32)
    if f.chance(0.55):
        return f"(s{width}) ((u32) i {f.pick(f'* {1 << width - 1}U', f'<< {width - 1}')}) >> {width - 1}"
    factor = f.pick(1, 3, 1 << width - 1, 1 << width - 2, f.rng.getrandbits(width))
    return (f"({f.pick('s', 'u')}{width}) ((u32) i * {factor}U{f.pick('', '', ' + k', ' + 100')})"
            f" >> {f.pick(width - 1, f.rng.randrange(width))}")


def ring(f: Kernel) -> str:
    """One side is a ring buffer, whose subscript is cast, masked or held in a narrow variable."""
    size, is_written, is_block = f.pick(*[256] * 10, 65536, 65536, 64, 100), f.chance(0.1), f.chance(0.45)
    size = min(size, 256) if is_written else size
    if size > 256 or f.chance(0.8):
        f.in_width = f.out_width = 8
    stride, sign, narrow = f.pick(*[1] * 6, 2, 3), f.pick("+", "-", "-"), {256: "8", 65536: "16"}.get(size)
    base = "out" if is_written else "in" if size <= 256 else "(pool + 65536)"
    if f.chance(0.1 if is_block else 0.65):
        # Fast turns have run before it wraps.
        distance = f.pick(f.rng.randrange(64, 128), f.rng.randrange(64, 128), f.rng.randrange(256))
        start = f"{(distance if sign == '-' else -distance) % size}U"
    else:
        start = "k" if f.chance(0.5) else f.edge(f.pick("u32", "u32", "u32", "u64", "u16", "u8"))
        start += f" + {f.pick(0, 1, 15, 15, 31, 31, 63)}U"
    spellings = [f"{base}[(u32) (@) % {size}]"] + [f"{base}[(@) & {size - 1}]"] * (size != 100)
    if narrow:
        spellings += [f"{base}[(u{narrow}) (@)]"] * 8 + [f"({base} + {size // 2})[(s{narrow}) (@)]"]
    spelling, is_stepped = f.rng.choice(spellings), narrow and f.chance(0.15)
    position = "at" if is_stepped else f"{start} {sign} {stride} * i"

    def cell() -> str:
        return spelling.replace("@", f"{position} + {f.rng.randrange(stride)}")

    def value(source: Callable[[], str]) -> str:
        return source() if f.chance(0.6) else element(f, source, f.rng.randrange(4))

    if is_written:
        body, f.writes = f"{cell()} = {value(lambda: 'in[i]')};", ("0", str(size))
    else:
        # They are computed first or in place, since the order decides which range is assumed first.
        sides = [of_counter(f) for _ in range(f.pick(0, 0, 0, 0, 1) if is_block else f.pick(0, 1, 1, 1, 1, 3))]
        body = "".join(f"s32 t{n} = {side}; " for n, side in enumerate(sides))
        sides = [f.pick(f"t{n}", f"t{n}", side) for n, side in enumerate(sides)]
        body += f.interleave([value(cell) for _ in range(f.pick(1, 1, stride))] + sides)
        f.reads = "0", str(size if base == "in" else 0)
    code = f.stream_or_block(body + f"at {sign}= {stride};" * bool(is_stepped), is_block)
    f.longest = min(f.longest, 300)
    return f"u{narrow} at = {start}; {code} r += at;" if is_stepped else code


def closed_form(f: Kernel) -> str:
    """A variable count of turns over scalars, each of which shifts in bits of arithmetic that may wrap."""
    width, held = f.pick(32, 32, 32, 64, 16, 8), f.pick(32, 32, 64, 16)
    x, y, wide = f.edge(f"u{width}"), f.edge(f"u{width}"), f"u{max(width, 32)}"
    f.reads = f.writes = "0", "0"
    f.longest, f.fixed_count, shift = 400, None, f.rng.randint(2, 4)

    def bit() -> str:
        term = f.pick(f"({wide}) {x} * i", f"({wide}) {x} * i", f"({wide}) {x} * (i + 1)", f"({wide}) {x} + i",
                      f"({wide}) {x} - i", f"({wide}) {x} * i + {y}", f"({wide}) {x} << i % 8")
        term, relation = f"({f.pick('u', 'u', 'u', 's')}{width}) ({term})", f.pick("==", "==", "!=", "<", ">=")
        return f.pick(f"({term} >> {shift} {relation} {x})", f"({term} / {1 << shift} {relation} {x})",
                      f"({term} {relation} {f.pick(x, y, '0')})", f"((u64) {term} {relation} (u64) {x} * i)",
                      f"((u64) {term} >> {f.pick(shift, width - 1, min(width, 63))} & 1)", f"({x} >> i % {width} & 1)")

    step = f.pick(f"v = v << 1 | {bit()};", f"v = v * 2 + {bit()};", f"v = v >> 1 | (u{held}) {bit()} << {held - 1};",
                  f"v = v << 2 | {bit()} << 1 | {bit()};",
                  f"v = v << 1 | ({x} & 1); {x} = {x} >> 1 {f.pick('', '| i << 7')};")
    index, count = f.pick("u32", "u32", "u64", "int", "u8"), f.parameter("u32", f.pick("n % 20", "n % 70"))
    count = f.pick(count, count, f"({count} & 15)", f"({count} & 31)")
    return f"u{held} v = {f.pick('0', '0', y)};" + f.pick(
        f"for ({index} i = 0; i < {count}; i++) {{ {step} }}", f"for ({index} i = 0; i != {count}; i++) {{ {step} }}",
        f"for ({index} i = 0, left = {count}; left--; i++) {{ {step} }}") + f"r = v + 3ULL * {f.pick('0', x)};"
