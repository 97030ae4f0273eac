"""Build and run a batch of cases in several ways, and say which of them fail."""

import argparse
import hashlib
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import kernels
from function import PRELUDE
from generate import Case
from toolchain import Target, attempt, complaints, rewrite_notes, verified

TABLE = "const struct { u64 (*run) (u64, u64, u64, u64 *); int has_counts; }"
PATIENCE = 30
CRASHED = "the program ends with status"
FLAG_LETTERS = "@ABCDEFGHIJKLMNO"  # what print_flags in kernel-support.c puts before a hash
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"


@dataclass
class Outcome:
    tally: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Outcome") -> None:
        self.tally += other.tally
        self.failures += other.failures


@dataclass
class Build:
    """The result of each case, or None if the compiler or the whole program failed; and what they said."""

    results: list[str] | None
    messages: str


def line_of(message: str) -> int | None:
    found = re.match(r"(?:\./)?(?:cases|callers)\.c:(\d+):", message)
    return int(found[1]) if found else None


def flags_lie_between(result: str, one: str, other: str) -> bool:
    """Whether RESULT has ONE's hash, and each call raised all that both ONE's and OTHER's did, and no more than either."""
    calls = len(one) - len(one.lstrip(FLAG_LETTERS))
    return (result[calls:] == one[calls:] and len(other) >= calls
            and all(not a & b & ~ours and not ours & ~(a | b)
                    for ours, a, b in zip(result[:calls].encode(), one.encode(), other.encode())))


@dataclass
class Trial:
    """One way to compile."""

    args: argparse.Namespace
    objects: str  # the driver's
    target: Target
    level: str
    arguments: list[str]  # for the plugin
    # Several trials of one batch share these: builds by their flags and seeds, and results by their programs.
    builds: dict[tuple[str, tuple[int, ...]], Build] = field(default_factory=dict)
    runs: dict[bytes, list[str] | None] = field(default_factory=dict)

    @property
    def flags(self) -> str:
        return " ".join([self.level, *(f"-fplugin-arg-{self.args.plugin.stem}-{word}" for word in self.arguments)])

    def sources(self, cases: list[Case], flags: str) -> dict[str, str]:
        """Each file has a line for each case."""
        start = PRELUDE + kernels.PRELUDE * self.args.kernels + "#line 1\n"
        if "-flto" not in flags:
            return {"cases.c": start + "".join(f"{case.types} {case.text} {case.caller}".strip() + "\n" for case in cases)}
        start = "#define LINKAGE\n" + start
        return {"cases.c": start + "".join(f"{case.types} {case.text}\n" for case in cases),
                "callers.c": start + "".join(f"{case.types} {case.caller}\n" for case in cases)}

    def execute(self, folder: Path, count: int) -> list[str] | None:
        """The kernels' driver is started again after a crash, which is far cheaper than bisecting."""
        results: list[str] = []
        while len(results) < count:
            ran = attempt(f"{self.target.runner()} ./cases {len(results) if self.args.kernels else ''}", folder, PATIENCE)
            results += ran.stdout.split("\n")[:-1]
            if not self.args.kernels or not ran.returncode:
                return results if len(results) == count and not ran.returncode else None
            said = re.findall(r"runtime error: .*|AddressSanitizer: .*", ran.stderr)
            results.append(" ".join([CRASHED, str(ran.returncode), *said[:1]]))
        return results[:count]

    def build(self, cases: list[Case], flags: str) -> Build:
        key = flags, tuple(case.seed for case in cases)
        if key not in self.builds:
            self.builds[key] = self.build_anew(cases, flags)
        return self.builds[key]

    def build_anew(self, cases: list[Case], flags: str) -> Build:
        files, table = self.sources(cases, flags), "".join(f"{case.entry}, " for case in cases)
        files[list(files)[-1]] += f"{kernels.TABLE if self.args.kernels else TABLE} functions[] = {{ {table}{{ 0 }} }};\n"
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for file, text in files.items():
                (folder / file).write_text(text)
            # Stripped, so that the same code gives the same file.
            linking = f"-s -Wl,--build-id=none {'-static' * (SANITIZERS not in flags)} {self.objects} -lm -o cases"
            compiled = attempt(f"{self.args.cc} {self.target.flags} -fdiagnostics-plain-output {flags} {' '.join(files)}"
                               f" {linking}", folder)
            if compiled.returncode:
                return Build(None, compiled.stderr)
            program = hashlib.sha256((folder / "cases").read_bytes()).digest()
            if program not in self.runs:
                self.runs[program] = self.execute(folder, len(cases))
        results = self.runs[program]
        return Build(results, compiled.stderr + "the program ends badly\n" * (results is None))

    def reference(self, cases: list[Case]) -> Build:
        return self.build(cases, f"-O0 -w {SANITIZERS * self.args.sanitize}")

    def failure(self, case: Case, cases: list[Case], what: str) -> str:
        """A limit counts the rewrites of all CASES, so it needs them all."""
        files = self.sources(cases if "limit=" in self.flags else [case], self.level)
        shown = "".join(f"/* {name} */\n" * (len(files) > 1) + text for name, text in files.items())
        shape = f" ({case.shape})" * bool(case.shape)
        return f"seed {case.seed}{shape}, {self.target.flags} {self.flags}: {what}\n{shown}"

    def bisect(self, cases: list[Case], build: Build, is_ours: bool) -> Outcome:
        """Find which of CASES broke BUILD, and test the others."""
        outcome, half = Outcome(), len(cases) // 2
        said = "\n".join(line for line in build.messages.splitlines() if ": note: " not in line)[:1000]
        if half:
            for part in cases[:half], cases[half:]:
                if not (self.args.stop and outcome.failures):
                    outcome.add(self.test(part))
            if not outcome.failures and not outcome.tally["stock"]:
                outcome.failures.append(self.failure(cases[0], cases, f"fails only with the next {len(cases) - 1}: {said}"))
        elif is_ours and not complaints(build.messages) and self.stock_fails_alike(cases, build):
            outcome.tally["stock"] += 1
        else:
            outcome.failures.append(self.failure(cases[0], cases, f"fails{' at -O0' * (not is_ours)}: {said}"))
        return outcome

    def stock_fails_alike(self, cases: list[Case], ours: Build) -> bool:
        """Only crashes count.  An ordinary error, or a crash at -O0 too, is the generator's fault."""
        crash = re.compile(r"internal compiler error: .*|the program ends .*")
        stock = self.build(cases, f"{self.level} -fchecking -w")
        crashes = crash.findall(ours.messages)
        return bool(crashes and crashes == crash.findall(stock.messages) and self.reference(cases).results)

    def judge(self, case: Case, cases: list[Case], result: str, right: str) -> Outcome:
        if right.startswith(CRASHED):
            return Outcome(failures=[self.failure(case, cases, f"fails at -O0: {right}")])
        if result == right:
            return Outcome()
        stock = (self.build([case], f"{self.level} -w").results or [""])[0]
        if flags_lie_between(result, right, stock):
            return Outcome()
        if result == stock:
            return Outcome(Counter(stock=1))
        what = (result if result.startswith(CRASHED) else "wrong floating-point flags"
                if result.lstrip(FLAG_LETTERS) == right.lstrip(FLAG_LETTERS) else "wrong result")
        if stock.lstrip(FLAG_LETTERS) != right.lstrip(FLAG_LETTERS):
            what += ", and stock GCC fails in another way"
        return Outcome(failures=[self.failure(case, cases, what)])

    def test(self, cases: list[Case]) -> Outcome:
        # A warning about an intrinsic may be placed in its header.
        ours = self.build(cases, f"-fchecking -Wsystem-headers -fplugin={self.args.plugin} {self.flags}")
        if ours.results is None:
            return self.bisect(cases, ours, is_ours=True)
        expected = self.reference(cases)
        if expected.results is None:
            return self.bisect(cases, expected, is_ours=False)

        checked, not_run = verified(ours.messages)
        rewritten = {line_of(note) for note in rewrite_notes(ours.messages)} - {None}
        outcome = Outcome(Counter(rewritten=len(rewritten), checked=checked, not_run=not_run))
        for complaint in complaints(ours.messages):
            if (line := line_of(complaint)) is None and len(cases) > 1:
                return self.bisect(cases, ours, is_ours=True)
            outcome.failures.append(self.failure(cases[min(line or 1, len(cases)) - 1], cases, complaint))
        for case, result, right in zip(cases, ours.results, expected.results):
            outcome.add(self.judge(case, cases, result, right))
        return outcome
