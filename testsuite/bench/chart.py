"""The README's chart: instructions executed, with Clang's as 1."""

CPUS = ("sse2", "skylake", "power9")
FAMILIES = ("rotate", "funnel", "fields", "perm", "loops", "stream", "vrotate", "shuffle", "chain", "everyday")
LEFT, PANEL, UNIT, LONGEST, ROW, TOP = 80, 270, 100, 2.5, 30, 62
GREY, BLUE = "#70757a", "#1a66c2"


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "black") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def bar(x: float, y: float, ratio: float, colour: str) -> str:
    length = UNIT * min(ratio, LONGEST)
    label = f"{ratio:.2f}" if ratio <= LONGEST else f"{ratio:.1f}, cut off"
    return (f'<rect x="{x}" y="{y}" width="{length:.0f}" height="11" fill="{colour}"/>'
            + (text(x + 4, y + 10, label, colour="white") if length > 34 else text(x + length + 4, y + 10, label)))


def draw_chart(to_gcc: dict[str, dict[str, str]], to_clang: dict[str, dict[str, str]]) -> str:
    width, height = LEFT + PANEL * len(CPUS), TOP + ROW * len(FAMILIES)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
             'font-size="11">', '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, 18, f'Instructions executed by <tspan fill="{GREY}">GCC 12 (upper bar)</tspan> and '
                            f'<tspan fill="{BLUE}">GCC 12 with bitperm (lower bar)</tspan>. '
                            "The line is Clang 22; shorter is better.")]
    parts += [text(LEFT - 8, TOP + ROW * row + 15, family, "end") for row, family in enumerate(FAMILIES)]
    for panel, cpu in enumerate(CPUS):
        x = LEFT + PANEL * panel
        parts += [text(x, TOP - 12, cpu), f'<path d="M{x + UNIT} {TOP - 6}V{height}" stroke="#d08000"/>']
        for row, family in enumerate(FAMILIES):
            if to_clang.get(family, {}).get(cpu):
                ours, gain = (float(table[family][cpu].strip("*")) for table in (to_clang, to_gcc))
                parts += [bar(x, TOP + ROW * row, ours / gain, GREY), bar(x, TOP + ROW * row + 12, ours, BLUE)]
    return "\n".join([*parts, "</svg>\n"])
