"""Loops with constant trip counts: alone, feeding one another, and in a callee."""

from typing import NamedTuple

from function import Function, braces


def repeat(f: Function, i: str, count: int | str, body: str) -> str:
    """BODY, for each I below COUNT, which is not zero."""
    return f.pick(
        *[f"for ({f.pick('int', 'int', 'unsigned', 'u8', 'long')} {i} = 0; {i} < {count}; {i}++) {{ {body} }}"] * 4,
        f"for (int {i} = {count} - 1; {i} >= 0; {i}--) {{ {body} }}",
        f"{{ unsigned {i} = {count}; while ({i}--) {{ {body} }} }}",
        f"{{ int {i} = 0; do {{ {body} }} while (++{i} != {count}); }}",
    )


def index(f: Function, i: str, count: int, limit: int) -> str:
    """A number below LIMIT for each I below COUNT."""
    if f.chance(0.3):
        entries = braces(f.rng.choices(range(limit), k=count))
        return f.define(f"static const {f.pick('u8', 'u8', 's16', 'int')}", f"[] = {entries};") + f"[{i}]"
    formula = f"({i} * {f.rng.randrange(1, 10)} + {f.rng.randrange(limit)}) % {limit}"
    return f.pick(formula, i, f"({limit - 1} - {i})") if count <= limit else formula


def move_bit(f: Function, r: str, bit: str, to: str) -> str:
    """A statement that adds BIT to the word R, at TO or at an end."""
    one = f"({f.word})1 << {to}"
    return f.pick(
        f"{r} = {r} << 1 | ({bit});", f"{r} = {r} >> 1 | ({f.word})({bit}) << {f.width - 1};",
        f"{r} {f.rng.choice('|^')}= ({f.word})({bit}) << {to};", f"if ({bit}) {r} |= {one};",
        f"if ({bit}) {r} |= {one}; else {r} &= ~({one});", f"if ({bit}) {r} = {r} * 2 + 1; else {r} <<= 1;",
        f"if (!({bit})) continue; {r} ^= {one};",
    )


def gather(f: Function, x: str, count: int, start: str = "0") -> str:
    """An expression whose loop takes COUNT bits of the word X, from START on."""
    r, j = f.local("r"), f.local("j")
    at = index(f, j, count, f.width) if start == "0" else f"({index(f, j, count, f.width)} + {start}) % {f.width}"
    return f"({{ {f.word} {r} = 0; {repeat(f, j, count, move_bit(f, r, f'{x} >> {at} & 1', j))} {r}; }})"


def loop(f: Function) -> str:
    count = f.width if f.chance(0.3) else f.rng.randint(2, min(f.width, 16))
    each = f"for (int i = 0; i < {count}; i++)"
    storage = f.pick(*["static const "] * 8, "", "static volatile ")
    spy = f.pick(*[""] * 6, f"r ^= t[x % {count}];", "m[5] = t[1];", "t[x & 1] = 1;")
    body = f.pick(
        f"{each} r = r << 1 | (x >> p[i] & 1);",
        f"{each} r |= (x >> i & 1) << p[i];",
        f"{each} if (x >> p[i] & 1) r ^= ({f.word})1 << i;",
        f"{each} {{ r = r * 2 + (x & 1); x >>= {f.rng.randint(1, 3)}; }}",
        f"{each} r |= ({f.word})(((u8 *) m)[p[i] / 8] >> p[i] % 8 & 1) << i;",
        f"u8 t[{count}]; {each} t[i] = x >> p[i] & 1; {spy} {each} r ^= ({f.word})t[i] << i;",
        f"union {{ u{f.width} w; u8 b[{max(f.width // 8, 8)}]; }} s = {{ x }}, t = {{ 0 }}; int n = {f.width // 8};"
        f" for (int i = 0; i < n; i++) t.b[i] = s.b[p[i % {count}] / 8]; r = t.w;",
        repeat(f, "i", count, move_bit(f, "r", "x >> p[i] & 1", "i")),
        f"r = x; u{f.width} k = -1; for (int s = {f.width // 2}; s > {f.pick(0, 0, 1, 4)}; s >>= 1) "
        "{ k ^= k << s; r = (r >> s & k) | (r << s & ~k); }",
        f"r = x & {f.pick(*[2 ** (f.width // 2) - 1] * 3, 255)}u; for (int s = {f.width // 4}; s; s /= 2) "
        f"r = (r | r << s) & (u{f.width})-1 / ((1u << s) + 1);",
        f"for (u{f.width} bit = 1; bit; bit <<= {f.pick(1, 1, 2, 3)}) {{ r <<= 1; if (x & bit) r |= 1; }}",
    )
    return f.block(f"{storage}u8 p[] = {braces(f.order(count))}; {f.word} r = 0, x = {f.value()}; {body}")


def pointers(f: Function) -> str:
    """A walk through memory or a table.  Where the pointer ends may matter too."""
    count, size = f.rng.randint(2, 8), f.pick(1, 2, 4, 7, 8) % f.width
    if f.chance(0.5):
        start, step = f"(u8 *) m + {f.rng.randrange(16)}", f"r = r << {size} | (*p & {(1 << size) - 1 or 255});"
    else:
        start, step = f.define("static const u8", f"[] = {braces(f.order(count))};"), "r = r << 1 | (x >> *p & 1);"
    walk = f.pick(f"for (p = s; p {f.pick('<', '!=')} s + {count}; p++) {step}",
                  f"for (p = s + {count}; p != s;) {{ p--; {step} }}",
                  f"p = s; {repeat(f, 'i', count, step + ' p++;')}")
    after = f.pick("", "", "m[6] = p - s;", "m[6] = digest (s, p - s);")
    return f.block(f"const u8 *s = {start}, *p; {f.word} r = 0, x = {f.value()}; {walk} {after}")


class Buffer(NamedTuple):
    variable: str
    array: str
    bits: int
    length: int


def new_buffer(f: Function) -> tuple[Buffer, str]:
    """A local array, bare or in a struct, and its declaration."""
    name, bits, count = f.local("t"), f.pick(8, 8, 8, 16, 32), f.pick(2, 3, 4, 4, 8, 8, 8, 16)
    zeros = " = { 0 }" * f.chance(0.2)
    if f.chance(0.5):
        return Buffer(name, name, bits, count), f"u{bits} {name}[{count}]{zeros};"
    return Buffer(name, f"{name}.e", bits, count), f"struct {{ u{bits} e[{count}]; }} {name}{zeros};"


def element(f: Function, count: int, source: Buffer | None) -> str:
    """What goes into element i of an array of COUNT."""
    if source and f.chance(0.8):
        read = f"{source.array}[{index(f, 'i', count, source.length)}]"
        return read if f.chance(0.7) else gather(f, f"({f.word}){read}", f.rng.randint(2, 8))
    if f.chance(0.4):
        return gather(f, "x", f.rng.randint(2, 8), f"i * {f.pick(1, 1, 4, 8)}")
    part = f"x >> {index(f, 'i', count, f.width)}"
    if f.chance(0.3):
        return f"(u.w = {part}, u.b[{index(f, 'i', count, f.width // 8)}])"
    return part + f.pick("", " & 1", " & 15")


def fill(f: Function, buffer: Buffer, source: Buffer | None) -> str:
    value = element(f, buffer.length, source)
    if f.chance(0.2):
        return f"{{ u{buffer.bits} *p = {buffer.array}; {repeat(f, 'i', buffer.length, f'*p++ = {value};')} }}"
    return repeat(f, "i", buffer.length, f"{buffer.array}[{f.pick('i', 'i', f'{buffer.length - 1} - i')}] = {value};")


def drain(f: Function, buffer: Buffer) -> str:
    """Statements that bring BUFFER into r."""
    size = min(buffer.bits, max(f.width // buffer.length, 1))
    read = f"{buffer.array}[{index(f, 'i', buffer.length, buffer.length)}]"
    return f.pick(
        repeat(f, "i", buffer.length, f"r = r << {size} | ({read} & {(1 << size) - 1}u);"),
        repeat(f, "i", buffer.length, move_bit(f, "r", f"{read} >> {f.pick(0, f.rng.randrange(8))} & 1", f"i % {f.width}")),
        f"u.w = 0; __builtin_memcpy (&u, {buffer.array}, {min(f.width, buffer.bits * buffer.length) // 8}); r ^= u.w;",
    )


def observe(f: Function, buffer: Buffer) -> str:
    """A use of BUFFER that keeps it, or the loop that filled it, alive."""
    array, any_element = buffer.array, f"{buffer.array}[{f.rng.randrange(buffer.length)}]"
    return f.pick(
        f"m[4] += digest ({array}, sizeof {array});", f"m[4] += digest ({array}, sizeof {array});",
        f"__builtin_memcpy (m + 24, {array}, sizeof {array});", f"m[5] += {array}[b % {buffer.length}];",
        f"m[6] += {any_element};", f"if (b & 4) {any_element} = a;", f"{array}[b % {buffer.length}] ^= 1;",
    )


def pipeline(f: Function) -> str:
    """Loops in a row, which hand bits on through words and local arrays."""
    text = [f"{f.word} r = 0, x = {f.value()}; union {{ u{f.width} w; u8 b[{f.width // 8}]; }} u;"]
    buffers: list[Buffer] = []
    for _ in range(f.pick(1, 1, 2)):
        buffer, declaration = new_buffer(f)
        text += [declaration, fill(f, buffer, buffers[-1] if buffers else None)]
        if buffer.variable != buffer.array and f.chance(0.5):
            copy = f.local("t")
            text.append(f"__auto_type {copy} = {buffer.variable};")
            buffer = buffer._replace(variable=copy, array=f"{copy}.e")
        buffers.append(buffer)
        if f.chance(0.15):
            text.append(observe(f, buffer))
    is_drained = f.chance(0.6)
    if is_drained:
        text.append(drain(f, buffers[-1]))
    if not is_drained or f.chance(0.25):
        source = f.pick("r", "x") if is_drained else f"({f.value()})"
        text.append(f"r ^= {gather(f, source, f.pick(8, f.rng.randint(2, f.width)))};")
    if not is_drained or f.chance(0.25):
        text.append(observe(f, f.rng.choice(buffers) if is_drained else buffers[-1]))
    return f.block(" ".join(text))


def nest(f: Function) -> str:
    """An inner loop for each field of a word, and perhaps another loop after them."""
    size = f.pick(2, 4, 4, 8) if f.width > 8 else 4
    count = f.rng.randint(2, min(f.width // size, 8))
    inner = gather(f, "x", size, f"i * {f.pick(1, size)}")
    step = f.pick(f"r = r << {size} | {inner};", f"r ^= {inner} << i * {size};", f"r = x = {inner} | x << {size};")
    after = f" m[7] = {gather(f, f'({f.value()})', f.rng.randint(2, 8))};" if f.chance(0.4) else ""
    return f.block(f"{f.word} r = 0, x = {f.value()}; {repeat(f, 'i', count, step)}{after}")


def calls(f: Function) -> str:
    """Calls that give a table, a count or both to a function with a loop."""
    entry, base = f.pick("u8", "u8", "char", "int"), f.pick(0, 1) if f.width < 128 else 0
    bit = f"x >> (t[i] - {base}) & 1"
    body = f.pick(
        repeat(f, "i", "n", move_bit(f, "r", bit, "i")), repeat(f, "i", "n", move_bit(f, "r", bit, "i")),
        repeat(f, "i", "n", move_bit(f, "r", "x >> i & 1", "(n - 1 - i)")),
        f"while (n--) r = r << 1 | (x >> (*t++ - {base}) & 1);",
        f"u8 s[{f.width}]; {repeat(f, 'i', 'n', f's[i] = {bit};')} {repeat(f, 'i', 'n', move_bit(f, 'r', 's[i]', 'i'))}",
    )
    effect = f.pick(*[""] * 12, "shared++;", "if (x == 0) return 1;", "r = shared & 1;")
    linkage = f.pick("static", "static", "static", "", "", "static inline", "__attribute__ ((noinline))",
                     "__attribute__ ((weak))", "static inline __attribute__ ((no_bitperm))")
    name = f.define(f"{linkage} u{f.width}",
                    f"({f.word} x, const {entry} *t, int n) {{ {f.word} r = 0; {effect} {body} return r; }}")

    def call(x: str) -> str:
        count, skipped = f.pick(f.width, 8, f.rng.randint(2, min(f.width, 16))), f.pick(0, 0, 0, 2)
        entries = [base] * skipped + [at + base for at in f.order(count)]
        if entry == "char" and f.chance(0.5):
            table = '"' + "".join(f"\\{at:o}" for at in entries) + '"'
        else:
            table = f.define(f"{f.pick(*['static const'] * 6, 'const', '')} {entry}", f"[] = {braces(entries)};")
        return f"{name} ({x}, {table} + {skipped}, {count if f.chance(0.95) else f'{count} - (b & 1)'})"

    first = call(f.value())
    if effect or f.chance(0.3):
        return f.assign(first)
    # GCC would inline a static function that is called once.
    return f.assign(call(first) if f.chance(0.5) else f"{first} ^ {call(f.value())}")
