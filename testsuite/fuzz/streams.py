"""Loops over memory, which GCC may vectorise."""

import counts
import loops
import words
from function import COUNTS_AT, Function, Shape


def stream(f: Function, shape: Shape) -> str:
    """SHAPE, applied to each e of an array."""
    outer, f.variables = f.variables, {"e": f.width}
    kept, f.kept = f.kept, []
    step = shape(f)
    result, f.variables, f.kept = list(f.variables)[-1], outer, kept
    return (f"{{ typedef u{f.width} __attribute__ ((may_alias)) E; E *s = (E *) (m + 32);"
            f" for (int k = 0; k < 32; k++) {{ u{f.width} e = s[k]; {step} s[k] = {result}; }} }}")


def streams(f: Function) -> str:
    shapes: list[Shape] = [words.fields, counts.funnel, words.swaps, words.branches, words.chains, loops.loop]
    return stream(f, f.rng.choice(shapes))


def guarded(f: Function, has_masks: bool = False) -> str:
    """The count is each element's own, or the same for all."""
    count = f"((E *) (m + {COUNTS_AT[f.width]}))[k]" if f.chance(0.8) else "c"
    return stream(f, lambda f: counts.guarded(f, has_masks, f"{f.rng.choice('su')}{f.width}", count))


def masked(f: Function) -> str:
    return guarded(f, has_masks=True)


def groups(f: Function) -> str:
    """Elements that change places within small groups, which the vectoriser does with permutes."""
    size = f.pick(2, 2, 4, 4, 3, 8)
    moves = " ".join(f"d[k + {n}] = s[k + {f.rng.randrange(size)}];" for n in range(size))
    return (f"{{ typedef u{f.width} __attribute__ ((may_alias)) E; E *s = (E *) m, *d = (E *) (m + 32);"
            f" for (int k = 0; k < {2048 // f.width // size * size}; k += {size}) {{ {moves} }} }}")
