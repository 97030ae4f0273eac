"""The caller of a kernel.  What a rewrite tells GCC of types and pointers shows only in the code around it."""

from kernel import Kernel

# Above MOST_BYTES in kernel-driver.c, by more than any kernel's first offset.
STAGE_BYTES = 2400


def place(f: Kernel, buffer: str, kind: str) -> tuple[str, str]:
    """A test that BUFFER has room for an aligned KIND at some place, and the KIND that is there."""
    first, end = f.writes if buffer == "out" else f.reads
    at = f.pick(first, f"{first} + {f.rng.randrange(16)}", f"({end}) - {f.rng.randint(1, 9)}", f"{first} + k % 16")
    return (f"(long) ({at}) >= {first} && (long) (({at}) * sizeof *{buffer} + sizeof ({kind}))"
            f" <= (long) (({end}) * sizeof *{buffer}) && (uintptr_t) ({buffer} + ({at})) % sizeof ({kind}) == 0",
            f"*({kind} *) ({buffer} + ({at}))")


def store(f: Kernel, may_alias: bool) -> str:
    """Any type may be stored where the kernel's own accesses may alias it."""
    buffer = f.pick("in", "in", "out")
    own = f"s{f.out_width}" if buffer == "out" else f.in_type or f"s{f.in_width}"
    test, cell = place(f, buffer, f.pick("float", "double", "u16", "s32", "u64") if may_alias else f.pick(own, own, "u8"))
    return f"if ({test}) {cell} = k + {f.rng.randrange(99)};"


def reader(f: Kernel, may_alias: bool) -> str:
    if f.chance(0.2):
        return f"for (long i = {f.writes[0]}; i < (long) ({f.writes[1]}); i += {f.pick(1, 3, 7)}) r = r * 3 + out[i];"
    test, cell = place(f, "out", f.pick(f"{f.name}_out", "u8", "s8", f"{f.name}_out" if may_alias else f"s{f.out_width}"))
    return f"if ({test}) r = r * 3 + {cell};"


def invocation(f: Kernel) -> str:
    def called(first: str = "out, in, n") -> str:
        return f"r += {f.name}_kernel ({', '.join([first, 'k', *(value for _, value in f.parameters)])});"

    if f.chance(0.6):
        return called()
    members = [f"{f.name}_out *out;", f"const {f.name}_in *in;", "long n;", "u64 *sum;"]
    f.rng.shuffle(members)
    count, start = f.pick(8, 16, 33), "{ .out = out, .in = in, .n = n, .sum = &%s }"
    held = (f"u64 left = 1, right = 2; struct {{ {' '.join(members)} }} one = {start % 'left'}, other = {start % 'right'},"
            f" *job = k & 1 ? &one : &other; {called('job->out, job->in, job->n')} *job->sum += r; r += left * 5 + right;")
    # A second call would find what the first has overwritten.
    again = called() if f.before else f"for (unsigned turn = 0; turn <= k % 2; turn++) {called()}"
    # A block competes with GCC's code as a copy of the whole loop, whose exits and results then have two sources.
    nest = again if f.before else (f"u64 last = 0; for (unsigned turn = 0; turn <= k % 3; turn++) {{ {called()}"
                                   f" if (k >> turn & 8) break; last = last * 7 + r; }} r ^= last;")
    return f.pick(held, held, again, nest,
                  f"if (n == {count}) {called(f'out, in, {count}')} else {called()}",
                  f"if ({f.pick('k < 16', 'k > 127', 'n < 64', 'n > 20')}) {called()} else r += k;")


def staged(f: Kernel, code: str) -> str:
    """CODE, with a buffer replaced by a copy in an array of the caller's."""
    buffer = f.pick("in", "out")
    first, end = f.writes if buffer == "out" else f.reads
    size, kind = f"(({end}) - {first}) * sizeof *{buffer}", f"{f.name}_{buffer}"
    fill, drain = (f"if (({end}) > {first}) __builtin_memcpy ({to} + {first}, {source} + {first}, {size});"
                   for to, source in (("copy", buffer), (buffer, "copy")))
    return (f"{f.pick('', '', 'static')} {kind} copy[{STAGE_BYTES} / sizeof ({kind})]; {fill}"
            f" {{ {kind} *{buffer} = copy; {code} }} {drain * (buffer == 'out')}")


def call(f: Kernel, may_alias: bool) -> str:
    """The statements of the caller, which has the same out, in, n, k and r as a kernel."""
    is_staged = f.chance(0.15)
    may_alias &= not is_staged  # a declared array keeps its type
    stores, readers = ("".join(make(f, may_alias) for _ in range(f.pick(0, 1, 1, 2))) for make in (store, reader))
    code = f"{stores} {f.before} {{ {invocation(f)} }} {f.after} {readers}"
    return staged(f, code) if is_staged else code
