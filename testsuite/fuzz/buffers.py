"""Loops and blocks whose addresses advance evenly through two buffers."""

from elements import element
from kernel import Kernel


def groups(f: Kernel) -> str:
    """A few elements in, and a few out."""
    taken, made, style = f.pick(1, 1, 2, 3, 4, 4, 5, 8), f.pick(1, 1, 2, 3, 4, 4, 6, 8), f.rng.randrange(6)
    walks, mirrors, used = f.chance(0.4), f.chance(0.15), set[int]()
    ahead = f.pick(0, 0, 0, 0, 1)

    def source() -> str:
        used.add(at := f.rng.randrange(taken + ahead))
        return f"in[{at}]" if walks and not mirrors else f"in[{taken} * {'(n - 1 - i)' if mirrors else 'i'} + {at}]"

    kept = [at for at in range(made) if f.chance(0.95)] or [0]
    if f.chance(0.2):
        f.rng.shuffle(kept)
    values, target = [element(f, source, style) for _ in kept], "out[{}]" if walks else f"out[{made} * i + {{}}]"
    operator = f.pick(*"=" * 8, "|=", "^=", "+=")
    if f.chance(0.3):
        body = "".join(f"u{f.out_width} t{at} = {value}; " for at, value in zip(kept, values))
        body += "".join(f"{target.format(at)} {operator} t{at}; " for at in kept)
    else:
        body = "".join(f"{target.format(at)} {operator} {value}; " for at, value in zip(kept, values))
    if f.chance(0.06):
        body += f"r = r << 1 ^ {source()};"
    f.reads = str(min(used, default=0)), f"n ? {taken} * (n - 1) + {max(used, default=0) + 1} : 0"
    f.writes = str(min(kept)), f"n ? {made} * (n - 1) + {max(kept) + 1} : 0"
    step = f"out += {made}; {f'in += {taken};' * (not mirrors)}" * walks
    if walks and not mirrors and f.chance(0.3) and " i" not in body.replace(" in", ""):
        return (f"for (const __typeof__ (*in) *end = in + {taken} * n; in {f.pick('<', '!=')} end;)"
                f" {{ {body} {step} }}")
    return f.loop(body, step, not walks)


def in_place(f: Kernel) -> str:
    size, f.in_width, style = f.pick(1, 2, 3, 4, 8, 16), f.out_width, f.rng.randrange(6)
    body = "".join(f"u{f.out_width} t{at} = out[{size} * i + {at}]; " for at in range(size))
    body += "".join(f"out[{size} * i + {at}] = {element(f, lambda: f't{f.rng.randrange(size)}', style)}; "
                    for at in range(size) if f.chance(0.95))
    f.reads, f.writes = ("0", "0"), ("0", f"{size} * n")
    return f.loop(body, any_order=True)


def resized(f: Kernel) -> str:
    """Elements that shrink or grow in place.  Going the wrong way, a turn reads what earlier ones stored."""
    f.in_width, style = f.out_width, f.rng.randrange(3)
    taken, made = f.rng.sample((1, 2, 3, 4, 6), 2)
    ahead, behind = (f.pick("0", "0", "0", "1", "40", "k % 64", "n") for _ in range(2))
    order = f.pick(list(range(made)), list(range(made))[::-1])
    at = "(n - 1 - i)" if (made > taken) == f.chance(0.85) else "i"
    cells = [f"out[{ahead} + {taken} * {at} + {part}]" for part in range(taken)]
    body = ""
    if f.chance(0.5):
        body = "".join(f"u{f.out_width} t{part} = {cell}; " for part, cell in enumerate(cells))
        cells = [f"t{part}" for part in range(taken)]
    body += "".join(f"out[{behind} + {made} * {at} + {part}] = {element(f, lambda: f.rng.choice(cells), style)}; "
                    for part in order)
    f.reads, f.writes = ("0", "0"), ("0", f"{ahead} + {behind} + {max(taken, made)} * n")
    if f.chance(0.5):
        return f.loop(body)
    return (f"__typeof__ (out) from = out + {ahead}, to = out + {behind};"
            + f.loop(body.replace(f"; out[{behind} + ", "; to[").replace(f"out[{ahead} + {taken} *", f"from[{taken} *")))


def unpack(f: Kernel) -> str:
    f.in_width = 8
    width, is_high_first = f.rng.randint(1, min(f.out_width, 24)), f.chance(0.5)
    mask, f.reads = (1 << width) - 1, ("0", f"({width} * n + 7) / 8")
    value = f.pick("v", "v", "v", f"(s32) (v << {32 - width}) >> {32 - width}", f"v - {mask // 2}", "v * 3")
    if f.chance(0.3):
        bit = f"(in[at / 8] >> {'(7 - at % 8)' if is_high_first else 'at % 8'} & 1)"
        join = f"v = v << 1 | {bit}" if is_high_first else f"v |= {bit} << b"
        return f.loop(f"u32 v = 0; for (int b = 0; b < {width}; b++) {{ long at = i * {width}L + b; {join}; }}"
                      f" out[i] = {value};")
    fill = "held = held << 8 | *in++" if is_high_first else "held |= (u64) *in++ << bits"
    take = f"held >> bits & {mask}" if is_high_first else f"held & {mask}; held >>= {width}"
    return "u64 held = 0; int bits = 0; " + f.loop(
        f"while (bits < {width}) {{ {fill}; bits += 8; }} bits -= {width}; u32 v = {take}; out[i] = {value};"
    ) + "r += held + bits;" * f.chance(0.5)


def pack(f: Kernel) -> str:
    f.out_width = 8
    width, is_high_first = f.rng.randint(1, min(f.in_width, 24)), f.chance(0.5)
    value = f.pick("in[i]", "in[i]", f"in[i] >> {f.in_width - width}", "(in[i] + 5U)")
    value, f.writes = f"({value} & {(1 << width) - 1})", ("0", f"{width} * n / 8")
    add = f"held = held << {width} | {value}" if is_high_first else f"held |= (u64) {value} << bits"
    drain = "*out++ = held >> bits;" if is_high_first else "*out++ = held; held >>= 8;"
    return "u64 held = 0; int bits = 0; " + f.loop(
        f"{add}; bits += {width}; while (bits >= 8) {{ bits -= 8; {drain} }}") + "r += held + bits;" * f.chance(0.5)


def position(f: Kernel, size: int, width: int) -> tuple[str, str]:
    """Where field I of SIZE bits lies among words of WIDTH."""
    per = width // size
    index, place = (f"i / {per}", f"i % {per}") if f.chance(0.5) else (f"i >> {per.bit_length() - 1}", f"(i & {per - 1})")
    return index, f"{size} * ({f.pick(place, f'{per - 1} - {place}')})"


def spread(f: Kernel) -> str:
    size = f.pick(1, 1, 1, 2, 4)
    index, shift = position(f, size, f.in_width)
    f.reads, field = ("0", f"(n * {size} + {f.in_width - 1}) / {f.in_width}"), f"(in[{index}] >> {shift} & {2 ** size - 1})"
    if size == 1 and f.in_width == 8 and f.chance(0.3):
        return "u8 byte = 0, mask = 0; " + f.loop(
            "if (!mask) { byte = *in++; mask = 128; } out[i] = byte & mask ? k : 0; mask >>= 1;")
    return f.loop(f.pick(f"out[i] = {field};", f"out[i] = -{field};", f"out[i] = {field} ? k : ~k;",
                         f"out[i] = {field} * 17;", f"if ({field}) out[i] = 3; else out[i] ^= 4;"), any_order=True)


def collect(f: Kernel) -> str:
    relation = f.pick("<", ">", "<=", ">=", "==", "!=")
    test = f.pick("@ != 0", f"@ {relation} (u{f.in_width}) k", "@ & 1", f"(s{f.in_width}) @ < 0", "@ >> 3 & 1")
    if f.in_width >= 32 and f.chance(0.4):
        f.in_type, test = "float" if f.in_width == 32 else "double", f"@ {relation} (int) k - 99"
    if f.chance(0.5):
        index, shift = position(f, 1, f.out_width)
        f.writes, bit = ("0", f"(n + {f.out_width - 1}) / {f.out_width}"), test.replace("@", "in[i]")
        return f.loop(f.pick(f"out[{index}] |= (u64) ({bit}) << {shift};", f"if ({bit}) out[{index}] |= 1ULL << {shift};"))
    f.reads, bit = ("0", f"{f.out_width} * n"), test.replace("@", f"in[{f.out_width} * i + b]")
    add = f.pick(f"v = v << 1 | ({bit});", f"v |= (u64) ({bit}) << b;", f"if ({bit}) v |= 1ULL << b;")
    return f.loop(f"u{f.out_width} v = 0; for (int b = 0; b < {f.out_width}; b++) {add} out[i] = v;")


def carry(f: Kernel) -> str:
    f.in_width = width = f.out_width
    count, (near, far) = f.pick(str(f.rng.randrange(1, width)), f"(1 + k % {width - 1})"), f.pick(("<<", ">>"), (">>", "<<"))
    return f"u{width} carry = {f.pick('0', 'k')}; " + f.loop(
        f"u{width} x = in[i]; out[i] = x {near} {count} | carry; carry = x {far} ({width} - {count});",
        any_order=True) + "r += carry;"


def block(f: Kernel) -> str:
    """A transpose or a scan of a fixed size, perhaps with a stride, or by way of a local array."""
    rows, columns = f.pick(2, 3, 4, 4, 8, 8, 16), f.pick(2, 4, 4, 5, 8, 8)
    f.out_width, size, f.longest = f.pick(f.in_width, f.in_width, f.out_width), rows * columns, 40
    stride, back = (f.pick(str(size), f"({size} + k % 7)") for size in (columns, rows))
    f.reads, f.writes = ("0", f"{rows - 1} * {stride} + {columns}"), ("0", f"{columns - 1} * {back} + {rows}")
    source = f"in[i * {stride} + j]"
    if f.chance(0.4):
        source, f.reads = f"in[{f.table(8, f.rng.sample(range(size), size))}[i * {columns} + j]]", ("0", str(size))
    value = element(f, lambda: source, f.pick(0, 0, 0, 1, 2, 3))
    nest = f"for (int i = 0; i < {rows}; i++) for (int j = 0; j < {columns}; j++)"
    if f.chance(0.6):
        return f"{nest} out[j * {back} + i] = {value};"
    f.writes = "0", str(size)
    return (f"u{f.out_width} t[{size}]; {nest} t[j * {rows} + i] = {value}; __builtin_memcpy (out, t, sizeof t);"
            + f"r += t[k % {size}];" * f.chance(0.2))


def sliding(f: Kernel) -> str:
    """A block in a loop that moves on by less than the block's size."""
    f.out_width, group = f.pick(f.out_width, 32), f.pick(2, 2, 4)
    size, step = f.pick(16, 32, 32, 64) * 8 // f.out_width * 2, f.pick(1, 2, 2, 3, 4)
    f.reads, f.writes, f.longest = ("0", f"2 * n + {size}"), ("0", f"{step} * n + {size}"), 40
    moves = "".join(f"u{f.out_width} t{at} = {f.pick(*['out'] * 7, 'in')}[{group} * i + {at}];" for at in range(group))
    moves += "".join(f"out[{group} * i + {at}] = t{group - 1 - at};" for at in range(group))
    return (f"for (unsigned j = 0; j < {f.pick('n', 'n', 'n', '(n & 3)')}; j++, out += {step}, in += 2)"
            f" {{ {f.repeat(size // group, moves)} }}")


def word(f: Kernel) -> str:
    """Elements to a scalar, and a scalar to elements."""
    size, f.longest = f.pick(1, 4, 8, 8), 40
    count, f.in_width = f.rng.randint(3, 64 // size), 8
    place = f"{size} * {f.pick('i', f'({count - 1} - i)')}"
    f.reads = f.writes = "0", str(count)
    steps = [f"r |= (u64) (in[i] & {2 ** size - 1}) << {place};", f"out[i] = r >> {place} & {2 ** size - 1};"]
    return "r = r * 0x9e3779b97f4a7c15 + k;".join(
        "".join(f"{{ int i = {i}; {step} }}" for i in range(count)) if f.chance(0.4)
        else f"for (int i = 0; i < {count}; i++) {step}" for step in steps)


def records(f: Kernel) -> str:
    """Bit-fields, by way of pointers and a count that are themselves in memory."""
    sizes = [f.rng.randint(1, 7) for _ in range(f.pick(2, 3, 4))]
    f.in_width, f.reads, f.writes = 32, ("0", "n"), ("0", f"{len(sizes)} * n")
    fields = "".join(f"{f.rng.choice('us')}32 m{n} : {size}; " for n, size in enumerate(sizes))
    if f.chance(0.4):
        # GCC reads a field at the top of a word as a part of that word.
        union = f"union {{ u32 w; struct {{ {fields}u32 : {31 - sum(sizes)}; u32 top : 1; }}; }} u = {{ in[i] }};"
        names = [*(f"m{n}" for n in range(1, len(sizes))), f.pick("top ? 255 : 0", "m0 ? 1 : 2")]
        return f.loop(union + "".join(f"out[{len(sizes)} * i + {n}] = u.{name}; " for n, name in enumerate(names)))
    f.helpers.append(f"struct {f.name}_s {{ struct __attribute__ ((may_alias)) {{ {fields}}} *in;"
                     f" u{f.out_width} __attribute__ ((may_alias)) *out; int n; }};")
    body = "".join(f"s->out[{len(sizes)} * i + {n}] = s->in[i].m{n}; " for n in range(len(sizes)))
    return (f"struct {f.name}_s own = {{ (void *) in, (void *) out, n }}, *s = &own;"
            ' __asm__ ("" : "+r" (s) : : "memory");'
            f" for (int i = 0; i < s->n; i++) {{ {body}}}")


def odd_vectors(f: Kernel) -> str:
    """Shuffles of vectors that may be narrower or wider than any register."""
    f.in_width = f.out_width
    lanes = max(f.pick(32, 64, 64, 256, 512) // f.in_width, 2)
    f.reads, f.writes = ("0", f"{2 * lanes} * n"), ("0", f"{lanes} * n")
    indices = ", ".join(str(f.rng.randrange(2 * lanes)) for _ in range(lanes))
    return (f"typedef u{f.in_width} V __attribute__ ((vector_size ({lanes * f.in_width // 8}), aligned (1), may_alias));"
            + f.loop(f"V x = ((V *) in)[2 * i], y = ((V *) in)[2 * i + 1];"
                     f" ((V *) out)[i] = __builtin_shuffle (x, {f.pick('x', 'y')}, (V) {{ {indices} }});"))


def near_miss(f: Kernel) -> str:
    distance = f.pick(1, 2, 15, 16, 33, 200)
    f.writes = "0", f"n + {distance}"
    return "u8 at = 0; " + f.loop(f.pick(
        "if (in[i] == 255) break; out[i] = in[i] >> 1;",
        "if (in[i] & 1) out[i] = in[i] >> 1;",
        f"out[i + {distance}] = out[i] >> 1 ^ in[i];",
        f"out[i] = out[i + {distance}] >> 1 ^ in[i];",
        f"out[i] = in[i] >> 2; out[i + {distance}] = in[i] >> 1;",
        "out[0] = in[i] >> 1; out[i] ^= out[0] >> 1;",
        "out[(u8) (i + 250) % (n + 1)] = in[i] >> 1;",
        "out[i] = in[(u8) i] >> 1;",
        "out[i] = in[at++] >> 1;",
    ), any_order=True)
