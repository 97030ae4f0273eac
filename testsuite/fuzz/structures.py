"""Structures whose members a wide access must not confuse: those of different types, and pointers."""

from kernel import Kernel

OF_SIZE = {2: ("s16", "u16"), 4: ("s32", "float", "u32", "float"), 8: ("s64", "double", "double")}


def mixed(f: Kernel) -> str:
    """Passes over single members of an array of structures, among stores through pointers to members."""
    size, count = f.pick(*[4] * 6, 8), f.pick(8, 8, 8, 16, 16, 16, 32)
    kinds = [f.pick(f"s{8 * size}", f"u{8 * size}"), "float" if size == 4 else "double"]
    kinds += [f.rng.choice(OF_SIZE[f.pick(size, size, 2)]) for _ in range(f.pick(*[0] * 10, 1, 2))]
    f.rng.shuffle(kinds)
    record, total = f"struct {f.name}_record", count + 7
    f.types.append(f"{record} {{ {' '.join(f'{kind} m{n};' for n, kind in enumerate(kinds))} }};")
    f.in_width, f.longest, f.fixed_count, f.reads = 8, 100, None, ("0", str(total * len(kinds)))
    f.before = f"{record} own[{total}]; for (int i = 0; i < {total}; i++) {{ " + "".join(
        f"own[i].m{n} = (s8) in[{len(kinds)} * i + {n}]; " for n in range(len(kinds))) + "}"
    f.after = f"for (int i = 0; i < {total}; i++) r = r * 3" + "".join(
        f" + (u64) (s64) own[i].m{n}" for n in range(len(kinds))) + ";"
    p, written = f.parameter(f"{record} *", "own"), 0

    def store(n: int) -> str:
        member = f.parameter(f"{kinds[n]} *", f"&own[(k + n) % {total}].m{n}")
        return f"*{member} = {f.pick('1', '-1', '(s8) k', '(s8) (r * 77)')};"

    def walk(start: int) -> str:
        nonlocal written
        row, n = divmod(start, len(kinds))
        member = f"{p}[i + {row}].m{n}"
        is_float = kinds[n] in ("float", "double")
        test = (f"{member} {f.pick('<', '>')} 0" if is_float
                else f"(s{kinds[n][1:]}) {member} {f.pick('<', '<', '<', '<', '>')} 0")
        if f.chance(0.85):
            return ("{ u32 m = 0;" + f.repeat(count, f"m |= (u32) ({test}) << i;", 0.15)
                    + f"r = r * 33 + {f.pick('m', '__builtin_popcount (m)', '__builtin_ctz (m | 1U << 31)')}; }}")
        if f.chance(0.3):
            return f.repeat(count // 2, f"{kinds[n]} t = {p}[i].m{n}; {p}[i].m{n} = {p}[{count - 1} - i].m{n};"
                            f" {p}[{count - 1} - i].m{n} = t;")
        written += count
        return f.repeat(count, f"out[{written - count} + i] = {test if is_float else member};")

    # Passes start a few members apart, so that a wide load of one may have the very address of one of another's.
    integers = [n for n, kind in enumerate(kinds) if kind[0] in "su"]
    first = 2 * len(kinds) + (f.rng.choice(integers) if f.chance(0.7) else f.rng.randrange(len(kinds)))
    starts = [first] + [first + f.pick(-3, -3, -1, 1, 3, 3, 3, 7) for _ in range(f.pick(1, 1, 2))]
    steps = [walk(start) for start in starts]
    for _ in range(f.pick(1, 1, 2)):
        at = f.rng.randrange(1, len(starts))
        earlier = f.pick(0, 0, 0, at)
        steps[earlier] = store(starts[at] % len(kinds)) + steps[earlier]
    f.writes = "0", str(written)
    # In a loop, GCC hoists whatever load it believes the stores to leave alone.
    return f"for (unsigned turn = 0; turn <= k % 3; turn++) {{ {''.join(steps)} }}" if f.chance(0.5) else "".join(steps)


def of_pointers(f: Kernel) -> str:
    """Pointers to locals change places in a local structure, and are then followed."""
    count, kind = f.pick(4, 4, 8, 8, 8, 16), f.pick("u32", "u32", "u8", "u64")
    f.reads, f.writes, f.longest, f.fixed_count = ("0", "0"), ("0", "0"), 40, None
    is_array = f.chance(0.15)
    names = [f"m[{n}]" if is_array else f"m{n}" for n in range(count)]
    members = f"{kind} *m[{count}];" if is_array else "".join(f"{kind} *{name}; " for name in names)
    start = ", ".join(f".{name} = &v{n}" for n, name in enumerate(names))
    flip, turn = f.rng.randrange(1, count), f.rng.randrange(1, count)
    order = f.pick([n ^ flip for n in range(count)], [n ^ flip % 4 for n in range(count)],
                   [(n + turn) % count for n in range(count)], f.rng.sample(range(count), count))
    source = f.pick("p", "p", "q")
    move = ("".join(f"{kind} *t{n} = {source}->{name}; " for n, name in enumerate(names))
            + "".join(f"p->{name} = t{n}; " for name, n in zip(names, order)))
    test = f.pick("n", "k & 1", "n > 3")
    return ("".join(f"{kind} v{n} = {n}; " for n in range(count))
            + f"struct {{ {members} }} x = {{ {start} }}, y = {{ {start} }}, *p = {test} ? &x : &y, *q = {test} ? &y : &x;"
            + f.pick(f"for (int i = 0; i < n; i++) {{ {move} }}", f"if (k & 6) {{ {move} }}", f"{{ {move} }}")
            + "".join(f"*{f.pick('x.', 'x.', 'y.', 'p->')}{f.rng.choice(names)} {f.pick('=', '+=')} {100 + n};"
                      for n in range(f.pick(1, 2, 3)))
            + "".join(f"r = r * 7 + v{n}; " for n in range(count)))
