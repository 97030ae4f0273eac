"""The README's chart: the time of loops over memory, with that of hand-written intrinsics as 1."""

from math import log2

LEFT, DOUBLING, BAR, TOP, TICKS = 190, 80, 14, 52, (0.5, 1, 2, 4, 8, 16, 32)
COLOURS = {"GCC": "#70757a", "Clang": "#b8bcc2", "bitperm": "#1a66c2"}
LEGENDS = {"GCC": "GCC 12", "Clang": "Clang 22", "bitperm": "GCC 12 with bitperm"}


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def place(ratio: float) -> float:
    return LEFT + DOUBLING * log2(max(ratio, TICKS[0]) / TICKS[0])


def draw_chart(table: dict[str, dict[str, str]]) -> str:
    """TABLE has a row for each kind of loop, and a column for each compiler."""
    pitch = BAR * (len(COLOURS) + 1)
    bottom = TOP + pitch * len(table)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{place(TICKS[-1]) + 130:.0f}" height="{bottom + 46}" '
             'font-family="sans-serif" font-size="12">', '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, 20, "Plain C loops at -O2 -march=native. Shorter is faster."),
             text(place(1), TOP - 14, "hand-written intrinsics", "middle"),
             text(LEFT, bottom + 36, "Time, as a multiple of the hand-written time (logarithmic scale)")]
    for tick in TICKS:
        parts += [f'<path d="M{place(tick):.0f} {TOP - 8}V{bottom}" stroke="{"#d08000" if tick == 1 else "#e4e4e4"}"/>',
                  text(place(tick), bottom + 16, f"{tick}&#215;", "middle")]
    for row, (kind, cells) in enumerate(table.items()):
        parts.append(text(LEFT - 8, TOP + pitch * row + 2 * BAR - 3, kind, "end"))
        for n, (compiler, colour) in enumerate(COLOURS.items()):
            y, end = TOP + pitch * row + BAR * n, place(float(cells[compiler]))
            parts += [f'<rect x="{LEFT}" y="{y}" width="{end - LEFT:.0f}" height="{BAR - 2}" fill="{colour}"/>',
                      text(end + 4, y + BAR - 4, f"{cells[compiler]}  {LEGENDS[compiler] * (not row)}")]
    return "\n".join([*parts, "</svg>\n"])
