"""Plant faults in a copy of the plugin, one at a time, and see each caught."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import variant
from toolchain import TARGETS, attempt, campaign_parser, complaints, run


class Edit(NamedTuple):
    file: str
    right: str
    wrong: str


# The checker trusts these files, so the fuzzer has to catch each.  It is given the shapes that should.
FAULTS = (
    # Streams and blocks: their bounds, their tests of overlap, and the hand-over to the tail.
    ("--kernels", Edit("versioning/handover.cc", "(count.code == LT_EXPR)", "0")),
    ("--kernels", Edit("versioning/streams.cc", "step * periods", "step * periods / 2")),
    ("--kernels", Edit("versioning/streams.cc", "if (window->has_inputs && bp_has_stores (window))", "if (false)")),
    ("--kernels", Edit("versioning/streams.cc", "each->kind == BP_AT_LEAST_UNLESS_TWINS", "false")),
    ("--kernels", Edit("versioning/streams.cc", "end = whole;", "")),
    ("--kernels", Edit("versioning/handover.cc", "carried[n++]", "(n++, each.start)")),
    ("--kernels", Edit("effects/overlap.c", "guard->y.constant--;", "guard->y.constant -= 4;")),
    ("--kernels", Edit("effects/overlap.c", "lead = gap > lead ? gap : lead;", "(void)gap;")),
    ("--kernels", Edit("effects/overlap.c", "(lead.step > 0", "(lead.step")),
    # What an address, an arm and a guard may assume, and what GCC is told.
    ("--kernels --shapes rings", Edit("trace/affine.cc", "find_affine (x) && guard (x->assumes)", "find_affine (x)")),
    ("--kernels --shapes rings", Edit("versioning/fast-path.cc", "build_veil (&writer.front, x)", "x")),
    ("--kernels --shapes arms", Edit("trace/expressions.cc", "result && !known->is_speculative", "result")),
    ("--kernels --shapes local-arrays",
     Edit("trace/objects.cc", "pointer->code == SSA_NAME || pointer->code == MEM_REF", "pointer")),
    ("--kernels --shapes lost-bounds", Edit("effects/overlap.c", "guard.kind != BP_SAME_SIGN && guard.y.step", "false")),
    ("--kernels --shapes lost-pointers", Edit("versioning/write-affine.cc", "x->is_late && !is_guarded", "false")),
    ("--kernels --shapes mixed-members",
     Edit("kernel/check.c", "|= !bp_byte_at (window, at) ||", "&= !bp_byte_at (window, at) ||")),
    ("--kernels --shapes pointer-members",
     Edit("versioning/kernel-call.cc", "may_hold_tracked_fields (trace, window)", "false")),
    ("stepped", Edit("loops/closed-forms.cc", "guard (LT_EXPR", "guard (LE_EXPR")),
    # The readers.
    ("signs", Edit("glue/codes.cc", "return BP_SAR", "return BP_SHR")),
    ("branches", Edit("gimple/read-scalar.cc", "code == EQ_EXPR || code == GE_EXPR", "code == GE_EXPR")),
    ("loops", Edit("trace/statements.cc", "= BYTES_BIG_ENDIAN", "= !BYTES_BIG_ENDIAN")),
    ("tables", Edit("trace/tables.cc", "BYTES_BIG_ENDIAN ? 7", "true ? 7")),
    ("pipelines", Edit("core/region/removal.c", "each->writes & observed", "each->writes & observed & 0")),
    ("pipelines", Edit("loops/pass-loops.cc", "forget_clobbered_by (stmt);", "(void)0;")),
    ("lanes", Edit("gimple/read-vector.cc", "% (2 * count)", "% count")),
    ("intrinsics", Edit("gimple/read-vector.cc", "i = tree_to_uhwi (argument)", "i = 1 | tree_to_uhwi (argument)")),
    ("signs", Edit("glue/codes.cc", "GET_CODE (x))", "GET_CODE (x) == ASHIFTRT ? LSHIFTRT : GET_CODE (x))")),
    ("fields", Edit("rtl/facts.cc", "{ ~nonzero_bits (", "{ 1 | ~nonzero_bits (")),
    # The evaluator.
    ("signs", Edit("core/expr/eval.c", "expr->op == BP_SEXT ? map->bit[map->width - 1] : BP_ZERO", "BP_ZERO")),
    ("fields", Edit("core/expr/eval.c", "bp_majority (a, b, carry);", "BP_ZERO;")),
    ("branches", Edit("core/expr/eval-select.c", "sums, condition,", "sums, bp_not (condition),")),
    ("intrinsics", Edit("core/expr/eval-vector.c", "expr->op == BP_PACK && !is_zero", "false && !is_zero")),
    # The rotate recogniser.
    ("masks", Edit("rotate/poison.c", " || may_mask (q, expr->op, other)", " || (false && may_mask (q, expr->op, other))")),
    ("funnels", Edit("rotate/funnel.c", "bp_is_poison (s->query, &scope)", "!s->count || bp_is_poison (s->query, &scope)")),
    ("products", Edit("rotate/chain.c", "&& merged == (factor", "&& merged >= (factor")),
    ("chains", Edit("rotate/chain.c", "(site, x, count, 3,", "(site, x, width - count, 3,")),
    ("funnels", Edit("gimple/pass-funnels.cc", "return funnel.is_masked", "return false")),
    # The tables and the emitters.
    ("gathers loops", Edit("x86/insns.def", '"(scatter a b)"', '"(gather a b)"')),
    ("lanes", Edit("x86/vectors.c", "n % 16 + (unsigned)step->i / 8", "n % 16 + (unsigned)step->i / 8 - 1")),
    ("fields funnels", Edit("rtl/emit.cc", "GEN_INT (step->i)", "GEN_INT (step->i ^ 1)")),
    ("lanes", Edit("rtl/vector-step.cc", "32 * n, 32)", "32 * (n ^ 1), 32)")),
    ("funnels", Edit("core/expr/ops.def", "BP_WRAPS, ERROR_MARK, ROTATERT", "BP_WRAPS, ERROR_MARK, ROTATE")),
    ("lanes", Edit("gimple/write.cc", "(n % 2 != BYTES_BIG_ENDIAN)", "(n % 2 == BYTES_BIG_ENDIAN)")),
    ("loops", Edit("gimple/write.cc", "op != BP_SAR)", "op != BP_SAR && expr->op != BP_SHR)")),
)


class Relapse(NamedTuple):
    """A fault of version 0.1, with its fix taken out.  With verify, the test must warn and still be right."""

    test: str
    cpu: str
    edits: tuple[Edit, ...]


RELAPSES = (
    Relapse("count-guards.c", "sse2", (
        Edit("rotate/funnel.c", ".free_bits = count_length (query)", ".free_bits = bp_lowest (limit) + 1"),)),
    Relapse("bit-field-tables.c", "power7", (
        Edit("trace/tables.cc", "DECL_BIT_FIELD_TYPE (field)", "false"),)),
)


def stale_edits() -> list[str]:
    edits = [edit for _, edit in FAULTS] + [edit for relapse in RELAPSES for edit in relapse.edits]
    return [f"{edit.file} does not have `{edit.right}` once; update the list of faults" for edit in edits
            if not (path := variant.TOP / "passes" / edit.file).exists() or path.read_text().count(edit.right) != 1]


@contextmanager
def planted(copy: Path, edits: tuple[Edit, ...]) -> Iterator[None]:
    originals = {copy / "passes" / edit.file: (copy / "passes" / edit.file).read_text() for edit in edits}
    for edit in edits:
        path = copy / "passes" / edit.file
        path.write_text(path.read_text().replace(edit.right, edit.wrong))
    yield
    for path, text in originals.items():
        path.write_text(text)


def try_fault(args: argparse.Namespace, copy: Path, shapes: str, edit: Edit) -> bool:
    options = shapes if shapes.startswith("--kernels") else f"--shapes {shapes}"
    with planted(copy, (edit,)):
        found = variant.fuzz(args, args.cc, copy, f"--size 6000 --stop {options}")
    caught = [line for line in found.stdout.splitlines() if line.startswith("seed ")]
    print(f"{edit.file}: {edit.wrong}: {caught[0][:150] if caught else 'MISSED'}", flush=True)
    return bool(caught)


def try_relapse(args: argparse.Namespace, copy: Path, relapse: Relapse) -> bool:
    target = TARGETS[relapse.cpu]

    def outcome(flags: str) -> tuple[str, list[str]]:
        built = attempt(f"{target.triple}-gcc {target.flags} {flags} -static -Itestsuite/lib "
                        f"testsuite/bitperm.torture/{relapse.test} -o test", copy)
        return "" if built.returncode else run(f"{target.emulator} ./test", copy), complaints(built.stderr)

    with planted(copy, relapse.edits):
        run(f"make -j{args.jobs}", copy)
    ours = "-O2 -fplugin=./bitperm.so"
    (expected, _), (alone, _), (guarded, warnings) = map(outcome, ("-O0", ours, f"{ours} -fplugin-arg-bitperm-verify"))
    is_caught = bool(expected and alone and alone != expected == guarded and warnings)
    print(f"{relapse.test}: {'wrong without verify, right with it: ' + warnings[0] if is_caught else 'MISSED'}", flush=True)
    return is_caught


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.add_argument("--first", type=int, default=0, help="skip this many faults")
    parser.add_argument("--dry-run", action="store_true", help="only check that each edit applies")
    args = parser.parse_args()
    if (stale := stale_edits()) or args.dry_run:
        print("\n".join(stale) or "each edit applies")
        return int(bool(stale))
    flags = "CFLAGS=-O1 CXXFLAGS=-O0"
    copies = {args.cc: variant.configure("planted", args.cc, flags)}
    verdicts = [try_fault(args, copies[args.cc], *fault) for fault in FAULTS[args.first:][:args.size]]
    for relapse in () if args.size else RELAPSES:
        cc = f"{TARGETS[relapse.cpu].triple}-gcc"
        copies[cc] = copies.get(cc) or variant.configure(f"planted/{relapse.cpu}", cc, flags)
        verdicts.append(try_relapse(args, copies[cc], relapse))
    print(f"{sum(verdicts)} of {len(verdicts)} faults caught")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
