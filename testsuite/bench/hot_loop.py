"""The loop in which a function spends its time, found in its assembly."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from dialects import Dialect

Graph = dict[int, list[int]]  # the successors of each block
Body = tuple[str, ...]  # instructions; every branch goes to LABEL
LABEL = ".Lloop"
BRANCH = r"^([jb]\S* (?:.*,)?)(\.L\d+)$"


class NoHotLoop(Exception):
    """No one sequence of instructions stands for the function's time.  The message says why."""


@dataclass
class Loop:
    body: Body  # the longest way through one turn
    items: int  # that one turn handles
    branches: bool  # whether there are other ways


def flow_graph(function: str, dialect: Dialect) -> tuple[list[list[str]], Graph]:
    """The basic blocks of FUNCTION, and the edges between them."""
    blocks: list[list[str]] = [[]]
    labels = {}
    for line in (" ".join(line.split("#")[0].split()) for line in function.splitlines()):
        if re.fullmatch(r"\.L\d+:", line):
            labels[line[:-1]] = len(blocks)
            blocks.append([])
        elif re.match(dialect.computed_jump, line):
            raise NoHotLoop("has a computed jump")
        elif line and line[0] != "." and line[-1] != ":":
            for pattern, name in dialect.aliases.items():
                line = re.sub(pattern, name, line)
            blocks[-1].append(line)
            if re.match(BRANCH, line) or re.match(dialect.stop, line):
                blocks.append([])
    graph: Graph = {}
    for number, block in enumerate(blocks):
        last = block[-1] if block else ""
        graph[number] = [] if re.match(dialect.stop, last) or number + 1 == len(blocks) else [number + 1]
        if (branch := re.match(BRANCH, last)) and branch[2] in labels:
            graph[number].append(labels[branch[2]])
            block[-1] = branch[1] + LABEL
    return blocks, graph


def reachable(graph: Graph, start: int) -> set[int]:
    """The blocks at the end of one or more edges from START."""
    seen, pending = set(), list(graph[start])
    while pending:
        if (block := pending.pop()) not in seen:
            seen.add(block)
            pending += graph[block]
    return seen


def outer_loops(graph: Graph) -> set[frozenset[int]]:
    after = {block: reachable(graph, block) for block in graph}
    return {frozenset(other for other in after[block] if block in after[other]) for block in graph if block in after[block]}


def turn(blocks: list[list[str]], graph: Graph, members: frozenset[int], head: int,
         choose: Callable[[list[list[str]]], list[str]]) -> list[str]:
    """The way from HEAD back to it that CHOOSE prefers.  Raises CycleError if MEMBERS can loop without HEAD."""
    onward = {block: [to for to in graph[block] if to in members and to != head] for block in members}
    rest: dict[int, list[str]] = {}
    for block in TopologicalSorter(onward).static_order():
        rest[block] = blocks[block] + choose([[] if to == head else rest[to] for to in graph[block] if to in members])
    return rest[head]


def read_loop(blocks: list[list[str]], graph: Graph, members: frozenset[int], item_size: int, dialect: Dialect) -> Loop:
    if any(re.match(dialect.call, instruction) for block in members for instruction in blocks[block]):
        raise NoHotLoop("calls a function")
    for head in sorted(members & {to for block in graph.keys() - members for to in graph[block]}):
        try:
            longest = turn(blocks, graph, members, head, lambda ways: max(ways, key=len))
            shortest = turn(blocks, graph, members, head, lambda ways: min(ways, key=len))
        except CycleError:
            continue
        strides = dialect.strides(longest)
        if strides != dialect.strides(shortest):  # HEAD is that of an inner loop
            continue
        if not strides:
            raise NoHotLoop("has a loop that is not seen to read the input")
        if len(strides) > 1 or min(strides) % item_size:
            raise NoHotLoop("has no steady step through its input")
        return Loop(tuple(longest), min(strides) // item_size, longest != shortest)
    raise NoHotLoop("has an inner loop")


def read_nest(blocks: list[list[str]], graph: Graph, members: frozenset[int], item_size: int, dialect: Dialect) -> Loop:
    """A fast loop is one block, and may lie in a loop that runs it once more for the last items."""
    for block in sorted(members):
        with suppress(NoHotLoop):
            if block in graph[block]:
                fast = read_loop(blocks, graph, frozenset({block}), item_size, dialect)
                if fast.items > 1:
                    return fast
    return read_loop(blocks, graph, members, item_size, dialect)


def hot_loop(function: str, item_size: int, dialect: Dialect) -> Loop:
    """The loop of FUNCTION that reads most items, of ITEM_SIZE bytes, on a turn.  The others take the last few items,
    or buffers that overlap."""
    blocks, graph = flow_graph(function, dialect)
    loops = [read_nest(blocks, graph, members, item_size, dialect) for members in sorted(outer_loops(graph), key=min)]
    if not loops:
        raise NoHotLoop("has no loop")
    return max(loops, key=lambda loop: loop.items)
