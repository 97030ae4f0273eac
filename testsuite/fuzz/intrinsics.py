"""The targets' own shuffles and shifts, with any immediate or constant control."""

from typing import NamedTuple

from function import Function
from vectors import Step, lane_step, picks, run_steps, vector

BITS = {"char": 8, "short": 16, "int": 32, "long long": 64, "float": 32, "double": 64}
INTEGERS = {"b": "char", "w": "short", "d": "int", "q": "long long"}


class Builtin(NamedTuple):
    """One of x86's, which are called directly because <immintrin.h> is slow to compile.

    The letters of its operands are: p and q, the vectors; P and Q, the same, but mostly too small to saturate;
    h, as much of p as widens to the result; x, its low 128 bits; c, a constant vector; i, any byte; l, a bit for
    each lane; s, a count of bits; y, a count of bytes, given in bits."""

    feature: str
    stem: str
    suffixes: str  # for 128, 256 and 512 bits; "-" if there is none, and "." for the stem alone
    element: str
    operands: str
    result: str = ""  # its element, if that differs


SIZED, BARE = "128 256 512_mask", ". 256 512_mask"
X86 = [
    *(Builtin("SSE2", f"punpck{side}{name}", SIZED, INTEGERS[name[0]], "pq")
      for side in "lh" for name in ("bw", "wd", "dq", "qdq")),
    *(Builtin("SSE2", f"unpck{side}{name}", BARE, element, "pq")
      for side in "lh" for name, element in (("ps", "float"), ("pd", "double"))),
    *(Builtin("SSE2", f"ps{name}i", SIZED, INTEGERS[name[2]], "ps")
      for name in ("llw", "lld", "llq", "rlw", "rld", "rlq", "raw", "rad")),
    *(Builtin("SSE4_1", f"pmovzx{name}", SIZED, INTEGERS[name[0]], "h", INTEGERS[name[1]])
      for name in ("bw", "bd", "bq", "wd", "wq", "dq")),
    *(Builtin("AVX2", f"pbroadcast{letter}", "128 256 -", element, "x") for letter, element in INTEGERS.items()),
    *(Builtin("SSE2", name, ". - -", "float", "pq") for name in ("movss", "movhlps", "movlhps")),
    *(Builtin("AVX2", f"vperm2f128_{name}", "- 256 -", element, "pqi")
      for name, element in (("si", "int"), ("ps", "float"), ("pd", "double"))),
    *(Builtin("SSE2", name, "i128 i256 512", "long long", "py") for name in ("pslldq", "psrldq")),
    Builtin("SSE2", "movq", "128 - -", "long long", "p"),
    Builtin("SSE2", "pshufd", BARE, "int", "pi"),
    Builtin("SSE2", "pshuflw", BARE, "short", "pi"),
    Builtin("SSE2", "pshufhw", BARE, "short", "pi"),
    Builtin("SSE2", "shufps", BARE, "float", "pqi"),
    Builtin("SSE2", "shufpd", BARE, "double", "pql"),
    Builtin("SSE2", "packuswb", SIZED, "short", "PQ", "char"),
    Builtin("SSE2", "packsswb", SIZED, "short", "PQ", "char"),
    Builtin("SSE2", "packssdw", SIZED, "int", "PQ", "short"),
    Builtin("SSE2", "pmulhuw", SIZED, "short", "pc"),
    *[Builtin("SSSE3", "pshufb", SIZED, "char", "pc")] * 3,
    Builtin("SSSE3", "pshufb", SIZED, "char", "cp"),
    *[Builtin("SSSE3", "palignr", "128 256 512", "long long", "pqy")] * 3,
    Builtin("SSE4_1", "packusdw", SIZED, "int", "PQ", "short"),
    Builtin("SSE4_1", "blendps", ". 256 -", "float", "pql"),
    Builtin("SSE4_1", "blendpd", ". 256 -", "double", "pql"),
    Builtin("SSE4_1", "pblendw", "128 256 -", "short", "pqi"),
    Builtin("SSE4_1", "pblendvb", "128 256 -", "char", "pqc"),
    Builtin("SSE4_1", "insertps", "128 - -", "float", "pqi"),
    Builtin("AVX2", "pblendd", "128 256 -", "int", "pql"),
    Builtin("AVX2", "vpermilps", BARE, "float", "pi"),
    Builtin("AVX2", "vpermilvarps", BARE, "float", "pc"),
    Builtin("AVX2", "permti", "- 256 -", "long long", "pqi"),
    Builtin("AVX2", "permdi", "- 256 512_mask", "long long", "pi"),
    Builtin("AVX2", "permdf", "- 256 512_mask", "double", "pi"),
    Builtin("AVX2", "permvarsi", "- 256 512_mask", "int", "pc"),
    Builtin("AVX2", "permvarsf", "- 256 512_mask", "float", "pc"),
    Builtin("AVX512VL", "permvarhi", "128_mask 256_mask 512_mask", "short", "pc"),
    Builtin("AVX512VL", "alignd", "128_mask 256_mask 512_mask", "int", "pqi"),
    Builtin("AVX512VL", "prold", "128_mask 256_mask 512_mask", "int", "ps"),
    Builtin("AVX512VL", "shuf_i64x2", "- - _mask", "long long", "pqi"),
    Builtin("AVX512VBMI", "permvarqi", "128_mask 256_mask 512_mask", "char", "pc"),
    Builtin("AVX512VBMI2", "vpshld_v", "8hi 16hi 32hi", "short", "pqs"),
    Builtin("GFNI", "vgf2p8affineqb_v", "16qi 32qi 64qi", "char", "pci"),
]


def x86_operand(f: Function, letter: str, builtin: Builtin, size: int) -> str:
    bits = BITS[builtin.element]
    lanes = size // bits
    if letter in "PQ":
        return letter.lower() + f.pick("", f" & {(1 << bits // 2) - 1}", f" & {(1 << f.rng.randint(1, bits // 2 + 1)) - 1}")
    if letter in "hx":
        part = max(128, size * bits // BITS[builtin.result]) if letter == "h" else 128
        return f"((union {{ V whole; VECTOR ({builtin.element}, {part}) part; }}){{ p }}).part"
    if letter == "c":
        order = picks(f, lanes)
        control = f.pick(order, lambda i: f.rng.randrange(-128, 128), lambda i: -1 if f.chance(0.3) else order(i))
        return vector(lanes, control, f"VECTOR ({'int' if builtin.element == 'float' else builtin.element}, {size})")
    limits = {"i": 256, "l": 1 << lanes, "s": f.pick(bits, bits, bits + 2, 256), "y": f.pick(16, 16, 34)}
    return str(f.rng.randrange(limits[letter]) * (8 if letter == "y" else 1)) if letter in limits else letter


def x86_step(f: Function, size: int) -> Step:
    builtin, suffix = f.rng.choice([(builtin, suffix) for builtin in X86 if f.machine.has(builtin.feature)
                                    if (suffix := builtin.suffixes.split()[size // 256]) != "-"])
    operands = [x86_operand(f, letter, builtin, size) for letter in builtin.operands]
    if suffix.endswith("_mask"):
        result = builtin.result or builtin.element
        written = "-1" if f.chance(0.85) else hex(f.rng.getrandbits(size // BITS[result]))
        operands += [f"(VECTOR ({result}, {size})) q", written]
    return Step(builtin.element, f"__builtin_ia32_{builtin.stem}{suffix.strip('.')} ({', '.join(operands)})")


def powerpc_step(f: Function, size: int) -> Step:
    has_power8 = "_ARCH_PWR8" in f.machine.macros
    bits = f.pick(8, 16, 32, 64 if has_power8 else 32)
    lanes, other = size // bits, f.pick("p", "q", "q", "(V){ 0 }")
    count = f.rng.randrange(2 * bits)
    counts = vector(lanes, f.pick(lambda i: count, lambda i: f.rng.randrange(2 * bits)))
    control = vector(16, f.pick(picks(f, 16), lambda i: f.rng.randrange(256)), "VECTOR (u8, 128)")
    mask = vector(lanes, lambda i: f"{f.pick(0, (1 << bits) - 1, f.rng.getrandbits(bits)):#x}")
    forms = [f"vec_perm (p, ({other}), ({control}))", f"vec_sld (p, ({other}), {f.rng.randrange(16)})"] * 2 + [
        f"vec_merge{f.rng.choice('hl')} (p, ({other}))", f"vec_splat (p, {f.rng.randrange(lanes)})",
        f"vec_{f.pick('sl', 'sr', 'sra', 'rl')} (p, ({counts}))", f"vec_sel (p, q, ({mask}))", "vec_reve (p)",
        f"vec_splats (vec_merge{f.rng.choice('hl')} (p, q)[{f.rng.randrange(lanes)}])",
    ]
    forms += [f"vec_{f.pick('pack', 'pack', 'packs')} (p, ({other}))"] * (bits > 8)
    if f.machine.has("VSX"):
        forms += [f"vec_{name} (p, ({other}), {f.rng.randrange(4)})" for name in ("xxsldwi", "xxpermdi")]
    if has_power8:
        forms += ["vec_revb (p)", *[f"vec_merge{f.rng.choice('eo')} (p, q)"] * (bits == 32)]
    return Step("unsigned long long" if bits == 64 else f"u{bits}", f.rng.choice(forms))


def intrinsics(f: Function) -> str:
    step = powerpc_step if f.machine.has("ALTIVEC") else x86_step
    return run_steps(f, *(step if n == 0 or f.chance(0.85) else lane_step for n in range(f.pick(1, 2, 2, 3))))


def by_mask(f: Function) -> str:
    """Gathers and scatters under constant masks, with plain operations between them."""
    names = (["__builtin_ia32_pext_si", "__builtin_ia32_pdep_si"] if f.machine.has("BMI2")
             else ["__builtin_pextd", "__builtin_pdepd"] if "_ARCH_PWR10" in f.machine.macros else [])
    if f.width == 64 and f.machine.has("x86_64"):
        names = [name.replace("_si", "_di") for name in names]
    masks, value = [f.rng.getrandbits(64), 0x1111111111111111, 0xff << f.rng.randrange(25)], f.value()
    masks = f.rng.sample(masks, f.pick(1, 2))
    for _ in range(f.pick(1, 2, 3)):
        mask = f.literal(f.rng.choice(masks))
        value = f.pick(f"({value} >> 3)", f"({value} & {mask})", *[f"{name} ({value}, {mask})" for name in names * 2])
    return f.assign(value)
