"""Addresses whose object cannot be told from their arithmetic."""

from elements import element
from kernel import Kernel


def pointer_into(f: Kernel, array: str, last: int) -> str:
    """Statements that point p at one of the elements 0 to LAST of ARRAY, which has more than LAST + 7."""
    at, beyond = f.parameter("unsigned long", f"k % {last + 1}"), f.parameter("unsigned long", f"k % {last + 8}")
    low, high = f"({array} + {f.rng.randint(0, last)})", f"({array} + {last})"
    return f.pick(
        f"p = {array} + {at};",
        f"p = {array} + {beyond}; if (p > {high}) p = {high};",
        f"p = {array} + {beyond}; p = p < {high} ? p : {high};",
        f"p = {array} + {at}; if (p < {low}) p = {low};",
        f"p = k & 1 ? {low} : {array} + {at};",
        f"p = {array}; if (k > 99) p = {high};",
        f"p = (void *) ((uintptr_t) {array} + {at} * sizeof *p);",
        f"p = (void *) ((uintptr_t) ({array} + {at}) ^ {f.parameter('uintptr_t', '0')});",
        f"p = (void *) ((uintptr_t) ({array} + {at}) & -sizeof *p);",
        f"p = {high} - {at};",
        f"p = {array} + {at}; __asm__ (\"\" : \"+r\" (p));")


def into_table(f: Kernel) -> str:
    """A table is read by way of a pointer into it, or of that pointer's distance from its start."""
    f.in_width = f.pick(8, f.in_width)
    width, size = f.pick(8, 8, 8, 16, 32), f.pick(16, 16, 32, 64, 200)
    table, other = (f.table(width, [f.rng.getrandbits(width) for _ in range(size)]) for _ in range(2))
    last, start = size - 9, f"const u{width} *p;"
    if f.chance(0.5):
        # The caller may be in another file, so it is handed the table.
        getter = f.global_name()
        f.helpers.append(f"__attribute__ ((noipa)) const u{width} *{getter} (void) {{ return {table}; }}")
        f.types.append(f"const u{width} *{getter} (void);")
        start += f"p = {f.parameter(f'const u{width} *', f'{getter} () + k % {last + 1}')};"
    else:
        start += pointer_into(f, table, last)

    def entry() -> str:
        offset = f.pick("0", "0", "1", "(i & 3)", "(in[i] & 7)")
        distance = f.pick(f"(p - {table})", f"(p - {table})", f"((uintptr_t) p - (uintptr_t) {table}) / sizeof *p")
        return f.pick(f"{table}[{distance} + {offset}]", f"{table}[{distance} + {offset}]", f"p[{offset}]",
                      f"*({table} + {distance} + {offset})", f"{other}[{distance} + {offset}]",
                      f"(p - {distance})[{offset}]", f"{table}[{last} - {distance} + {offset}]")

    body = f.interleave(["in[i]", *(entry() for _ in range(f.pick(1, 1, 1, 2, 3)))])
    return start + f.stream_or_block(body, f.chance(0.25))


def into_local(f: Kernel) -> str:
    """A local array is filled, and then read or changed through a pointer."""
    f.in_width = f.out_width = f.pick(8, 8, 8, 16, 32)
    size, f.longest, f.fixed_count = f.pick(16, 32, 32, 64), 60, None
    count = f.pick(8, size // 2, size // 2)
    f.reads, f.writes = ("0", str(size)), ("0", str(count))

    def order(length: int) -> str:
        return f.pick("i", f"{length - 1} - i", f"i ^ {f.pick(1, 3, 7)}", f"(i + {f.rng.randrange(length)}) % {length}")

    fill = f.repeat(size, f"t[i] = {element(f, lambda: f'in[{order(size)}]', f.pick(0, 0, 0, 1))};")
    point, use = pointer_into(f, "t", size - count), f.repeat(count, f"out[i] = p[{order(count)}];")
    if f.chance(0.25):
        use = f.repeat(count, f"p[i] = in[{order(count)}];") + f.repeat(count, f"out[i] = t[{order(size)}];")
    holder = f.pick(f"u{f.out_width} t[{size}];", f"u{f.out_width} t[{size}];",
                    f"struct {{ int tag; u{f.out_width} cells[{size}]; }} own; u{f.out_width} *t = own.cells;")
    return f"{holder} u{f.out_width} *p; {f.pick(fill + point, point + fill)} {use}"


def long_address(f: Kernel) -> str:
    """A subscript of many terms reads the array that the loop is storing to."""
    f.in_width = f.out_width = f.pick(8, 8, 8, 16, 32)
    kind, terms = f.pick("long", "long", "unsigned long", "int"), f.rng.randint(2, 10)
    subscript = " + ".join(f"{f.pick('', '', '', '2 * ')}{f.parameter(kind, f'(k * 37 + n) >> {at} & 1')}"
                           for at in range(terms))
    subscript += f.pick("", "", "", " + i")
    array, made, f.longest = f.pick("out", "static", "static", "member", "local"), f.pick(2, 2, 3, 4), 100
    size, cells, start = 255 * made + 24, "out", ""
    if array == "local":
        cells, start = "cells", f"u{f.out_width} cells[{size}] = {{ 0 }};"
    elif array != "out":
        name = f.global_name()
        cells = name if array == "static" else f"{name}.cells"
        f.helpers.append(f"static u{f.out_width} {name}[{size}];" if array == "static"
                         else f"static struct {{ int tag; u{f.out_width} cells[{size}]; }} {name};")
    body = f.interleave([f"{cells}[{subscript}]"] + ["in[i]"] * (made - 1), cells)
    code = start + f.stream_or_block(body, f.chance(0.25))
    if array == "out":
        f.writes = "0", f"{made} * n + 24"
        return code
    # Subscripts alone, since it matters whether the array's address is taken.
    return f"{code} for (long i = 0; i < {made} * n; i++) out[i] = {cells}[i] + k;"
