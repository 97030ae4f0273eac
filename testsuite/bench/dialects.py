"""As much of each architecture's assembly as it takes to follow a loop's branches and pointers."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random


@dataclass
class State:
    """Registers and memory.  What is not known is a random number, so that it never looks like a pointer's step."""

    values: dict[str | int, int] = field(default_factory=dict)  # by a register's name, or by address
    loads: list[int] = field(default_factory=list)  # the addresses read so far
    rng: Random = field(default_factory=lambda: Random(0))

    def unknown(self) -> int:
        return self.rng.getrandbits(64)

    def get(self, place: str | int) -> int:
        if isinstance(place, int):
            self.loads.append(place)
        return self.values.setdefault(place, self.unknown())

    def constant(self, text: str) -> int:
        """The value of a number or a symbol."""
        return int(text or 0) if re.fullmatch(r"(-?\d+)?", text) else self.get(f"${text}")


def split(instruction: str) -> tuple[str, list[str]]:
    """The mnemonic and the operands."""
    mnemonic, *rest = instruction.split(None, 1)
    return mnemonic, re.findall(r"(?:[^,\s(]|\([^)]*\))+", "".join(rest))


def x86_place(state: State, operand: str) -> str | int:
    """The address that OPERAND names, or the whole of its register."""
    if memory := re.match(r"([^(]*)\((.*?)\)", operand):
        base, index, scale = (memory[2].split(",") + ["", ""])[:3]
        terms = (base, 1), (index, int(scale or 1))
        return state.constant(memory[1]) + sum(state.get(x86_place(state, name)) * by for name, by in terms if name)
    for pattern, whole in (r"%[re]?([a-d])[xlh]", "%r{}x"), (r"%[re]?([sd]i|[sb]p)l?", "%r{}"), (r"%(r\d+)[dwb]?", "%{}"):
        if register := re.fullmatch(pattern, operand):
            return whole.format(register[1])
    return operand


def x86_step(state: State, instruction: str) -> None:
    mnemonic, operands = split(instruction)
    places = [x86_place(state, operand) for operand in operands]
    if not places or mnemonic[0] == "j":
        return
    if mnemonic in ("leaq", "leal") and isinstance(places[0], int):
        state.values[places[1]] = places[0]
        return
    compares = re.fullmatch(r"(cmp|test|bt)[bwlq]?|v?ptest", mnemonic)
    sources = [state.constant(text[1:]) if text[0] == "$" else state.get(place)
               for text, place in zip(operands, places if compares else places[:-1])]
    if compares:
        return
    if re.fullmatch("i?(mul|div)[bwlq]", mnemonic) and len(places) == 1:
        state.values.update({"%rax": state.unknown(), "%rdx": state.unknown()})
        return
    old, source = state.values.get(places[-1], state.unknown()), sources[0] if sources else 1
    results = {"mov": source, "vmov": source, "kmov": source, "add": old + source, "inc": old + 1,
               "sub": old - source, "dec": old - 1, "sal": old << (source & 63)}
    state.values[places[-1]] = results.get(re.sub("[lq]$", "", mnemonic), state.unknown())


def powerpc_step(state: State, instruction: str) -> None:
    mnemonic, operands = split(instruction)

    def register(position: int) -> int:
        return state.get(operands[position])

    def base(name: str) -> int:
        return 0 if name == "0" else state.get(name)

    result = state.unknown()
    if re.match("p?(l(?!is?$|a$|vs[lr]|xvkq)|st)", mnemonic):
        if displaced := re.fullmatch(r"(.*)\((\d+)\)", operands[1]):
            pointer, address = displaced[2], state.constant(displaced[1]) + base(displaced[2])
        elif mnemonic.endswith("x") and len(operands) == 3:
            pointer, address = operands[1], base(operands[1]) + register(2)
        else:  # relative to the program counter
            pointer, address = "", state.constant(operands[1])
        if re.search("ux?$", mnemonic):
            state.values[pointer] = address
        if re.match("p?st", mnemonic):
            state.values[address] = register(0) if mnemonic == "std" else result
            return
        result = state.get(address)
    elif mnemonic == "addi":
        result = base(operands[1]) + state.constant(operands[2])
    elif mnemonic == "li":
        result = state.constant(operands[1])
    elif mnemonic == "mr":
        result = register(1)
    elif mnemonic == "add":
        result = register(1) + register(2)
    elif mnemonic == "subf":
        result = register(2) - register(1)
    elif mnemonic == "sldi":
        result = register(1) << int(operands[2])
    # Registers of every kind are bare numbers, and only the general ones are followed.
    if operands and not re.match("v(?!extu|gnb|extract[bhwdq]m|c[lt]zlsbb)|x|f|mt|cmp[lwd]|cr|p?l[xvf]|b(?!perm|r[hwd])",
                                 mnemonic):
        state.values[operands[0]] = result


@dataclass
class Dialect:
    stop: str  # a pattern for the instructions that never fall through
    call: str
    computed_jump: str
    step: Callable[[State, str], None]
    aliases: dict[str, str]  # patterns for what LLVM spells otherwise or has no model of, each with a stand-in

    def strides(self, body: list[str]) -> set[int]:
        """By how many bytes the loads of BODY that walk forward through memory advance on each turn."""
        state = State()
        addresses: dict[int, list[int]] = defaultdict(list)
        for _ in range(3):  # the first turn settles the registers that are copies of others
            for position, instruction in enumerate(body):
                self.step(state, instruction)
                addresses[position] += state.loads[:1]
                state.loads.clear()
        steps = {turns[2] - turns[1] for turns in addresses.values() if turns}
        return {step for step in steps if 0 < step < 1 << 16}


DIALECTS = {
    "x86_64": Dialect(r"(jmp|ret|ud2)\b", r"call\b", r"(notrack )?jmp \*", x86_step, {"^rep bsf": "tzcnt"}),
    "powerpc64le": Dialect(r"(b|blr|trap)\b", r"(bl|bctrl)\b", r"bctr\b", powerpc_step,
                           {r"^mfcr(?= \d+,)": "mfocrf", r"^p(l\w+|st\w+) (\d+),-?\d+\(": r"\1 \2,0("}),
}
