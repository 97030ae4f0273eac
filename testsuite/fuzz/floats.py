"""Comparisons of floats, which must raise the exceptions that stock GCC's code raises."""

from kernel import Kernel


def comparisons(f: Kernel) -> str:
    """One element is special.  It may lie in a gap, where the source never looks."""
    kind, suffix = f.pick(("float", "f"), ("float", "f"), ("double", ""))
    stride, group = f.pick(1, 1, 1, 2), f.pick(1, 8, 8, 16)
    f.in_width, f.out_width, f.is_opaque = 8, max(group, 8), True
    f.longest, f.fixed_count = 80 if group == 1 else 40, f.pick(None, None, None, 4, 16)
    total, f.reads = f"{stride * group} * n", ("0", f"{stride * group} * n")
    specials = ", ".join([f'__builtin_nan{suffix} ("")'] * 3 + [f"-__builtin_inf{suffix} ()", "-0.0", "1e-40"])
    # The flags are printed, not hashed, since stock GCC's depend on the level of optimisation.
    f.before = (f"static const {kind} specials[] = {{ {specials} }}; static {kind} own[{stride * group * 80}];"
                f" for (long i = 0; i < {total}; i++) own[i] = (s8) in[i];"
                f" if (n) own[k * 7 % ({total})] = specials[k % 6]; clear_flags ();")
    f.after = "print_flags ();"
    x = f"{f.parameter(f'const {kind} *', 'own')}[{stride} * ({group} * i + b)]"
    y = f.pick("0", "1.5f", f.parameter(kind, "(s8) k"), f.parameter(kind, "specials[n % 6]"))
    relation = f.pick("<", ">", "<=", ">=", "==", "!=")
    quiet = f.pick("isless", "isgreater", "islessequal", "isgreaterequal", "islessgreater", "isunordered")
    test = f.pick(f"{x} {relation} {y}", f"{x} {relation} {y}", f"!({x} {relation} {y})", f"__builtin_isnan ({x})",
                  f"__builtin_{quiet} ({x}, ({kind}) {y})", f"__builtin_fabs{suffix} ({x}) {relation} {y}",
                  f"{x} == {x} && {x} {relation} {y}")
    add = f.pick(f"v = v << 1 | ({test});", f"v |= (u32) ({test}) << b;", f"if ({test}) v |= 1U << b;")
    return f.loop(f"u32 v = 0; for (int b = 0; b < {group}; b++) {add} out[i] = v;")
