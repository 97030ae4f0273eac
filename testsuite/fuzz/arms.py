"""Branches whose arms compute the same value, or nearly, where GCC knows more of it in one arm."""

from kernel import Kernel


def condition(f: Kernel, x: str, width: int) -> str:
    """A test that gives X a range."""
    limit = f.pick(7, 15, 15, 16, 31, 63, 100, 127)
    return f.pick(*[f"{x} < {limit}"] * 4, f"{x} > {limit}", f"!({x} & ~{limit}U)", f"(s{width}) {x} >= 0",
                  f"{x} >> {f.rng.randrange(3, width)} == 0", f"{x} - 1U < {limit}")


def choice(f: Kernel, x: str, width: int, others: tuple[str, str], extends: bool) -> str:
    """Statements that define v from X, and w as one of OTHERS.  If EXTENDS, each arm widens v in its own way."""
    constant = f.pick(1, 1, 2, 5, 16)
    value = f.pick(*[f"{x} + {constant}U", f"{x} * {constant + 2}U"] * 3, f"{x} - {constant}U", f"{x} - {constant}U",
                   f"{x} + k", f"{x} ^ {constant}", f"{x} << 1", f"{constant}U - {x}")
    narrow = f.pick(*[width] * 6, 8, 16, 32)
    casts = [f"(u{narrow})"] * 2
    if extends:
        casts[f.rng.randrange(2)] = f.pick(*[f"(s{narrow})"] * 6, "(u64)", "(u16)")
    first, second = (f"{cast} ({value})" for cast in casts)
    is_unrelated = f.chance(0.7 if extends else 0.1)
    test = f.parameter("int", f"k >> {f.rng.randrange(8)} & 1") if is_unrelated else condition(f, x, width)
    kind = f.pick("u64", "s64", "s64" if extends else "u32", "s64" if extends else "u32")
    return f"{kind} v; u64 w; " + f.pick(
        *[f"if ({test}) {{ v = {first}; w = {others[0]}; }} else {{ v = {second}; w = {others[1]}; }}"] * 2,
        f"if ({test}) {{ w = {others[0]}; v = {first}; }} else {{ w = {others[1]}; v = {second}; }}",
        f"v = {test} ? ({kind}) {first} : ({kind}) {second}; w = {others[0]};",
        f"v = {second}; w = {others[1]}; if ({test}) v = {first}, w = {others[0]};")


def arms(f: Kernel) -> str:
    width, extends = f.pick(*[32] * 6, 16, 8, 64), f.chance(0.5)
    if f.chance(0.7):
        f.in_width = f.out_width = 8
    x = f.edge(f"u{width}")
    if f.chance(0.6 if extends else 0.2):
        return serialised(f, x, width, extends)
    if f.chance(0.15):
        x, width = "in[i]", f.in_width
    others = f.pick(*[("in[i] & 15", "in[i] >> 4")] * 2, ("in[i]", "in[i] >> 1"), ("in[i]", "0"), ("in[i]", "in[i]"))
    chosen = choice(f, x, width, others, extends)
    shifts = (0, 8, 24, 32, 32, 56) if extends else (0, 0, 0, 0, 4, 8, 24)
    parts = [f"(u64) v >> {f.rng.choice(shifts)}" for _ in range(f.pick(1, 1, 1, 2, 3))]
    return f.stream_or_block(chosen + f.interleave([*parts, "w"]), f.chance(0.2))


def serialised(f: Kernel, x: str, width: int, extends: bool) -> str:
    """A block that stores a few words in pieces."""
    f.out_width, f.longest, f.fixed_count = f.pick(8, 8, 8, 16), 300, None
    words = ["v"] + ["w" if f.chance(0.2) else f.edge("u64") for _ in range(f.pick(1, 1, 1, 3))]
    f.rng.shuffle(words)
    per, is_high_first = 64 // f.out_width, f.chance(0.8)
    f.reads, f.writes = ("0", "0"), ("0", str(per * len(words)))
    shift = f"{f.out_width} * ({f'{per - 1} - i' if is_high_first else 'i'})"
    steps = [f.repeat(per, f"out[{per * at} + i] = (u64) {word} >> {shift};", 0.7) for at, word in enumerate(words)]
    first_use = min(at for at, word in enumerate(words) if word in ("v", "w"))
    steps.insert(f.pick(0, first_use, first_use), choice(f, x, width, ("k", f.pick("k", "n")), extends))
    return "".join(steps)
