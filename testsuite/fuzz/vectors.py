"""GCC's generic vectors.

A step is an expression, or a block with a value, in the vectors p and q of type V."""

from collections.abc import Callable
from typing import NamedTuple

from counts import Guard
from function import COUNTS_AT, Function


class Step(NamedTuple):
    element: str
    value: str


def vector(lanes: int, item: Callable[[int], object], kind: str = "V") -> str:
    return f"({kind}){{ {', '.join(str(item(i)) for i in range(lanes))} }}"


def picks(f: Function, lanes: int) -> Callable[[int], int]:
    """For each lane, one of those of two vectors."""
    turn = f.rng.randrange(2 * lanes)
    return f.pick(lambda i: f.rng.randrange(2 * lanes), lambda i: (i + turn) % (2 * lanes), lambda i: i ^ turn,
                  lambda i: i + lanes * f.chance(0.5))


def run_steps(f: Function, *makers: Callable[[Function, int], Step]) -> str:
    """A step from each of MAKERS, on vectors from memory, or on the arguments of a helper."""
    size = f.rng.choice(f.machine.vectors)
    steps, whole = "", f"VECTOR (u64, {size})"
    for element, value in (make(f, size) for make in makers):
        steps += f"{{ typedef VECTOR ({element}, {size}) V; V p = (V) x, q = (V) y; x = ({whole}) ({value}); }} "
    if f.chance(0.25):
        name = f.define(f"__attribute__ ((noipa)) {whole}", f"({whole} x, {whole} y, u64 c, u64 *m) {{ {steps}return x; }}")
        steps = f"x = {name} (x, y, c, m); "
    elif f.chance(0.1):
        steps = f"for (int k = 0; k < (b & 3); k++) {{ {steps}}} "
    return (f"{{ typedef u64 W __attribute__ ((vector_size ({size // 8}), may_alias));"
            f" {whole} x = *(W *) (m + 8), y = *(W *) (m + 16); {steps}*(W *) (m + 8) = x; }}")


def lane_step(f: Function, size: int) -> Step:
    bits = f.pick(8, 16, 32, 64)
    lanes, top, count, other = size // bits, bits - 1, f.rng.randrange(1, bits), f.rng.choice("pq")
    order, each = vector(lanes, picks(f, lanes)), vector(lanes, lambda i: f.rng.randrange(1, bits))
    factors = vector(lanes, lambda i: 1 << f.rng.randrange(bits) | f.chance(0.03))
    return Step(f"u{bits}", f.pick(
        f"__builtin_shuffle (p, q, {order})", f"__builtin_shuffle (p, (V){{ 0 }}, {order})",
        f"p << {count} | {other} >> {f.missed(bits - count, bits)}",
        f"p << {each} ^ {other} >> ({bits} - {each})",
        f"p << (q & {top}) | p >> (-q & {f.missed(top, bits) & top})",
        f"p >> (q & {top}) | {other} << 1 << (~q & {top})",
        f"(p >> {count} & 0x33) | (q & 0xcc)",
        f.pick(f"p << (int) (c & {top}) | p >> (int) (-c & {top})",
               f"p << (int) (c & {top}) | {other} >> 1 >> (int) (~c & {top})"),
        f.pick(f"p * {factors} | {other} >> {count}", f"p * {1 << count}u + ({other} >> {bits - count})"),
        f.pick(f"p << {count} ^ q ^ p >> {f.missed(bits - count, bits)}",
               f"(V) ((VECTOR (s{bits}, {size})) p >> {count}) & {(1 << f.rng.randrange(1, bits)) - 1}u"),
    ))


def lanes(f: Function) -> str:
    return run_steps(f, *[lane_step] * f.rng.randint(1, 2))


def guard_step(f: Function, size: int) -> Step:
    with f.at_width(f.pick(16, 32, 32, 64, 64, 8 if size == 128 else 32)):
        guard = Guard(f, f"{f.rng.choice('su')}{f.width}", has_masks=True, has_lanes=True)
        return Step(f"u{f.width}", f"{{ typedef {guard.count_type} N __attribute__ ((vector_size ({size // 8}), may_alias));"
                                   f" N n = *(N *) (m + {COUNTS_AT[f.width]}); {guard.tree(guard.spans())}; }}")


def lane_masks(f: Function) -> str:
    return run_steps(f, guard_step)


def element_step(f: Function, size: int) -> Step:
    element, bits = f.pick(("u8", 8), ("s16", 16), ("u32", 32), ("u64", 64), ("float", 32), ("double", 64))
    if size // bits > 16:
        element, bits = "u32", 32
    lanes, zeros = size // bits, f.pick(0, 0, 0.3)
    order, computes = picks(f, lanes), element[0] in "us" and f.chance(0.3)

    def take(i: int) -> str:
        pick = order(i)
        lane = f"{'pq'[pick // lanes]}[{pick % lanes}]"
        if computes:
            lane = f.pick(lane, f"({f.pick('u8', 's8', 'u16', 's16')}) {lane}", f"{lane} >> {f.pick(1, 7, 8)}",
                          f"{lane} & {f.pick(15, 0xff00)}", f"__builtin_bswap{max(bits, 16)} ({lane})", f"{lane} ^ 1")
        return "0" if f.chance(zeros) else lane

    inserted = " ".join(f"r[{i}] = {take(i)};" for i in f.rng.sample(range(lanes), f.rng.randint(1, min(lanes, 4))))
    shuffled = f"__builtin_shuffle (p, q, {vector(lanes, order, f'VECTOR (u{bits}, {size})')})"
    forms = [
        f"r = {vector(lanes, take)};", f"r = {vector(lanes, take)};", f"r = p; {inserted}", f"r = {shuffled}; {inserted}",
        f"r = {shuffled}; {element} e = r[{f.rng.randrange(lanes)}]; __builtin_memcpy (m + 7, &e, sizeof e);"
        f" r = {f.rng.choice('qr')};",
    ]
    if int(f.machine.macros["__GNUC__"]) >= 12:
        half = [", ".join(str(order(i)) for i in range(n * lanes // 2, (n + 1) * lanes // 2)) for n in range(2)]
        forms.append(f"r = __builtin_shufflevector (__builtin_shufflevector (p, q, {half[0]}),"
                     f" __builtin_shufflevector (p, q, {half[1]}), {', '.join(map(str, range(lanes)))});")
    # PowerPC converts a float that it takes out of a vector, which may quieten a NaN.
    tamed = "".join(f"{v} = (V) ((VECTOR (u32, {size})) {v} & ~(1u << 30)); " for v in "pq")
    return Step(element, f"{{ {tamed * (element == 'float' and f.machine.has('ALTIVEC'))}V r; {f.rng.choice(forms)} r; }}")


def elements(f: Function) -> str:
    return run_steps(f, *f.pick([element_step], [element_step], [element_step, lane_step], [lane_step, element_step]))


def comparison_step(f: Function, size: int) -> Step:
    """AVX-512 has the outcome in a mask register, where lanes can be shifted as bits."""
    bits = f.rng.choice([bits for bits in (8, 16, 32, 64) if size // bits >= 8] + [32])
    lanes = size // bits
    by = f.pick(-1, 1) * f.rng.randrange(1, lanes)
    order = vector(lanes, (lambda i: i + by if 0 <= i + by < lanes else lanes) if f.chance(0.7) else picks(f, lanes))
    outcome = f"(V) (p {f.pick('<', '>=', '>')} q)"
    return Step(f"{f.rng.choice('su')}{bits}", f"__builtin_shuffle ({outcome}, (V){{ 0 }}, {order})")


def comparisons(f: Function) -> str:
    return run_steps(f, comparison_step)


def collecting_step(f: Function, size: int) -> Step:
    """A bit of each lane, or of its comparison, goes to a word; or comes from one."""
    bits = f.rng.choice([bits for bits in (8, 16, 32, 64) if size // bits <= 16])
    lanes, join = size // bits, f.pick(" | ", " + ")
    places = f.pick(range(lanes), range(lanes), range(lanes)[::-1], f.rng.sample(range(32), lanes))
    source, bit = f.pick("p", "(V) (p < q)", "(V) (p == q)"), f.pick(bits - 1, bits - 1, 0, f.rng.randrange(bits))
    collected = join.join(f"(u32) (t[{i}] >> {f.missed(bit, bits)} & 1) << {place}" for i, place in enumerate(places))
    spread = vector(lanes, lambda i: f"-(c >> {places[i]} & 1)")
    return Step(f"{f.rng.choice('su')}{bits}", f"{{ V t = {source}; m[7] = {collected}; {f.pick('q', 't', spread)}; }}")


def collections(f: Function) -> str:
    return run_steps(f, collecting_step)


def odd_sizes(f: Function) -> str:
    """Shuffles of vectors that may be narrower or wider than any register, as arguments."""
    size = f.pick(16, 32, 32, 64, 64, 64, 256, 512)
    bits = f.rng.choice([bits for bits in (8, 16, 32, 64) if 2 <= size // bits <= 32])
    lanes, kind = size // bits, f"VECTOR ({f.rng.choice('su')}{bits}, {size})"
    value = "p"
    for _ in range(f.pick(1, 1, 2)):
        value = f"__builtin_shuffle ({value}, {f.pick('p', 'q', 'q', '(V){ 0 }')}, {vector(lanes, picks(f, lanes))})"
    name = f.define(f"{f.pick('static', '__attribute__ ((noipa))')} {kind}",
                    f"({kind} p, {kind} q) {{ typedef {kind} V; return {value} {f.pick('', '', '^ q')}; }}")
    return (f"{{ {kind} p, q; __builtin_memcpy (&p, m + 8, sizeof p); __builtin_memcpy (&q, m + 16, sizeof q);"
            f" p = {name} (p, q); __builtin_memcpy (m + 8, &p, sizeof p); }}")
