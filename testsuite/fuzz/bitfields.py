"""Bit-fields: copied, computed with, and in constant tables."""

from function import Function, braces
from loops import move_bit, repeat


def copies(f: Function) -> str:
    cuts = [0, *sorted(f.rng.sample(range(1, f.width), 3)), f.width]
    members = [f"{f.rng.choice('uus')}{f.width} f{n} : {end - at};" for n, (at, end) in enumerate(zip(cuts, cuts[1:]))]
    first, second = (f"union {{ u{f.width} w; struct {{ {' '.join(f.rng.sample(members, 4))} }}; }}" for _ in range(2))
    moves = " ".join(f"t.f{n} = s.f{f.missed(n, 4)};" for n in f.rng.sample(range(4), 3))
    return f.block(f"{first} s = {{ {f.value()} }}; {second} t = {{ {f.value()} }}; {moves} u{f.width} r = t.w;")


def odd_widths(f: Function) -> str:
    """GCC computes with a field that is wider than an int in a type of just that width."""
    with f.at_width(f.pick(32, 64, 64, 64, f.machine.widest)):
        size = f.pick(f.rng.randint(2, f.width), f.rng.randint(f.width // 2, f.width), 8 * f.rng.randint(3, f.width // 8))
        sign, join = f.rng.choice("uuus"), f.rng.choice("|^^+")
        # A signed or promoted field could overflow.
        cast = f"({f.word})" * (sign == "s" or size <= 32)
        p, q = f"{cast}s.p", f"{cast}s.{f.rng.choice('ppq')}"
        text = f"struct {{ {sign}{f.width} p : {size}, q : {size}; }} s = {{ {f.value()}, {f.value()} }};"
        for _ in range(f.pick(1, 1, 2)):
            by = f.rng.randrange(1, size)
            terms = [f"({p} << {by})", f"({q} >> {f.missed(size - by, size)})", *[f"{cast}s.q"] * f.chance(0.5)]
            f.rng.shuffle(terms)
            chain = f"s.p = {f' {join} '.join(terms)};"
            text += " " + f.pick(
                chain, chain, chain,
                f"{{ int n = (u8) c % {size}; s.p = n ? ({p} << n) {join} ({q} >> ({size} - n)) : {p}; }}",
                f"{{ int n = c & {(1 << size.bit_length() - 1) - 1}; s.p = {p} << n | {q} >> 1 >> ({size - 1} - n); }}",
                f"s.p = (s.p >> {by} & s.q) ^ ({p} << {f.rng.randrange(size)});",
                repeat(f, "i", f.rng.randint(2, size), f"s.p = {p} << 1 | (s.q >> i & 1);"),
            )
        return f.block(f"{text} {f.word} r = s.p;")


def tables(f: Function) -> str:
    """A loop over a table of records that say which bit goes where."""
    count, needed = f.rng.randint(2, min(f.width, 12)), f.width.bit_length() - 1
    columns = {"from": f.order(count), "to": f.order(count), "flip": f.rng.choices((0, 0, 1), k=count),
               "junk": f.rng.choices((0, 1), k=count)}
    members, rows, biases = [], [], {}
    for name in f.rng.sample(list(columns), 4):
        sign, unit = f.rng.choice("uuus"), f.pick(8, 16, 32, 32, 32, 64)
        size = f.rng.randint(needed if name in ("from", "to") else 1, f.pick(unit, min(unit, 13)))
        # The bias fills the field's upper bits, and makes a signed one negative.
        biases[name] = -(1 << size - 1) if sign == "s" else f.pick(0, 0, (1 << size) - 1 - max(columns[name]))
        members.append(f"{sign}{unit} {name}{f' : {size}' * f.chance(0.85)};")
        members += [f"u8 : {f.rng.randrange(8)};"] * f.chance(0.1)
        rows.append([f"({sign}64){(entry + biases[name]) % 2 ** 64:#x}" for entry in columns[name]])
    layout = f.pick(*[""] * 8, "packed", "packed", 'scalar_storage_order ("big-endian")',
                    'scalar_storage_order ("little-endian")')
    access, start = f.pick(("t[i].", ""), ("t[i].", ""), ("e.", "struct entry e = t[i]; "),
                           ("e->", "const struct entry *e = t + i; "))

    def read(name: str) -> str:
        return f"(int)({access}{name} - {biases[name] % 2 ** 64:#x}ull)" if biases[name] else f"(int){access}{name}"

    bit = f"x >> {read('from')} & 1"
    step = move_bit(f, "r", f"({bit}) ^ {read('flip')}" if f.chance(0.3) else bit, read("to"))
    return f.block(f"struct __attribute__ (({layout})) entry {{ {' '.join(members)} }};"
                   f" {f.pick('static const', 'static const', 'const', '')} struct entry t[] ="
                   f" {braces([list(row) for row in zip(*rows)])}; {f.word} r = 0, x = {f.value()};"
                   f" {repeat(f, 'i', count, start + step)}")
