"""Loops that store over their own bound, or over a pointer that they follow.  They work in the caller's memory."""

from kernel import Kernel


def bound(f: Kernel) -> str:
    """The bound may start at anything.  The input is zero from the turn that reaches it, which ends the loop."""
    width, made, taken = f.pick(8, 8, 8, 16, 32), f.pick(1, 1, 2, 3, 4), f.pick(1, 1, 2, 3)
    kind, cell = f.pick("unsigned long", "unsigned long", "unsigned long", "long", "u32", "int"), f"{f.name}_cell"
    f.types.append(f"typedef u{width} __attribute__ ((may_alias)) {cell};")
    f.reads, f.writes, f.longest, f.fixed_count = ("0", "0"), ("0", "0"), 60, None
    most = "(unsigned long) -1 / 2" if kind == "long" else "0x7fffffff" if kind == "int" else f"({kind}) -1"
    turn = f"n * sizeof ({kind}) / {made * width // 8}"
    f.before = (f"{kind} own[80] = {{ 0 }}; {cell} source[{taken * 500}];"
                f" __builtin_memcpy (source, pool + k, sizeof source);"
                f" __builtin_memset (source + {taken} * ({turn}), 0, {taken * 12} * sizeof *source);"
                f" own[n] = k % 4 == 0 ? k : k % 4 == 1 ? {most} - k / 32"
                f" : k % 4 == 2 ? {most} : {most} / {f.pick(2, 2, 4, max(made * width // 8, 2))} + 1 + k / 4;")
    f.after = "r += checksum (own, sizeof own);"
    to, source = f.parameter(f"{cell} *", f"({cell} *) own"), f.parameter(f"const {cell} *", "source")
    limit = f.parameter(f"const {kind} *", "own + n")

    def value() -> str:
        x, y = (f"{source}[{taken} * i + {f.rng.randrange(taken + 1)}]" for _ in range(2))
        return f.pick(x, f"{x} >> 4 | (u32) {y} << {width - 4}", f"{x} >> {f.rng.randrange(1, 8)}", f"{x} & 15")

    body = "".join(f"{to}[{made} * i + {at}] = {value()}; " for at in range(made))
    return f"{kind} i = 0;" + f.pick(f"for (; i < *{limit}; i++) {{ {body} }}", f"while (*{limit} > i) {{ {body} i++; }}",
                                     f"if (*{limit}) do {{ {body} }} while (++i < *{limit});") + "r += i;" * f.chance(0.5)


def pointer(f: Kernel) -> str:
    """One column of the output is a good pointer, which lands on the one that leads to the count or the input."""
    f.in_width, f.writes, f.longest, f.fixed_count = 8, ("0", "0"), 70, None
    made, state, word = f.pick(2, 2, 2, 3, 4), f"struct {f.name}_state", f"{f.name}_word"
    column, top = f.rng.randrange(made), "(8 * sizeof (uintptr_t) - 8)"
    f.types.append(f"{state} {{ {f.pick('unsigned long', 'long', 'int')} count; u8 bytes[80]; }};"
                   " typedef uintptr_t __attribute__ ((may_alias)) " + word + ";"
                   f" typedef {state} *__attribute__ ((may_alias)) {f.name}_link;")
    f.reads = "0", "n + 1"
    leads_to_count = f.chance(0.8)
    # It may be null only if the first turn replaces it before it is followed.
    row, old = f.pick(("0", "k & 1 ? 0 : &stale"), ("0", "0"), ("k % 4 ? k % 40 : 0", "k % 4 ? &stale : 0"))
    f.before = (f"{state} stale = {{ n / 2 + 1, {{ 7, 8, 9 }} }}, fresh = {{ n + 1 }}; {word} own[{made * 72}] = {{ 0 }};"
                f" __builtin_memcpy (fresh.bytes, pool + k, 80); {word} *slot = own + {made} * ({row}) + {column};"
                f" *({f.name}_link *) slot = {old};")
    # Addresses differ between builds, so only the top byte of a word that has a part of one is kept.
    f.after = (f"for (int i = 0; i < {made * 72}; i++) r = r * 3 + (i % {made} == {column}"
               f" ? own[i] == (uintptr_t) &fresh : own[i] >> {top});")
    to, link = f.parameter(f"{word} *", "own"), f.parameter(f"{f.name}_link *", f"({f.name}_link *) slot")
    good, early = f.parameter("uintptr_t", "(uintptr_t) &fresh"), f.pick(f"(uintptr_t) *{link}", f"(uintptr_t) *{link}", "k")
    cell = f"{to}[{made} * i + {column}]"
    body = f"uintptr_t early = {early};"
    body += f.pick(f"{cell} = {good};", f"__builtin_memcpy (&{cell}, &{good}, sizeof {good});")
    for at in range(made):
        byte = f.pick("in[i]", "in[i]", f"(*{link})->bytes[{f.pick('i', '1')}]" if not leads_to_count else "in[i]")
        body += f"{to}[{made} * i + {at}] = early >> {f.pick(8, 8, 16)} | (uintptr_t) {byte} << {top};" * (at != column)
    limit = f"(*{link})->count" if leads_to_count else "n + 1"
    return f"{f.pick('unsigned long', 'long', 'int')} i = 0;" + f.pick(
        f"do {{ {body} }} while (++i < {limit});", f"for (;;) {{ {body} if (++i >= {limit}) break; }}")
