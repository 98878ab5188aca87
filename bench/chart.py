"""Draws the ratios of the benchmark page:  chart.py docs/benchmarks.md > docs/benchmarks.svg"""

import html
import math
import sys
from pathlib import Path

SECTION = "## Uniform 2D maps\n"
SERIES = {"No index": ("x peer", "#0072b2"), "Prepared": ("x prepared peer", "#d55e00")}
LEFT, TOP, ROW, PER_DOUBLING, DOUBLINGS = 150, 64, 30, 100, 5


def rows_of(page: str) -> list[dict[str, str]]:
    section = page.split(SECTION)[1].split("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{html.escape(words)}</text>'


def draw(page: str) -> list[str]:
    rows = rows_of(page)
    names = [row["Map"] for row in rows]
    width, bottom = LEFT + PER_DOUBLING * DOUBLINGS + 30, TOP + ROW * len(names)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="12" fill="#2b3240">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(
            LEFT,
            22,
            "Times as fast as the fastest peer, timed side by side",
            'font-size="15" font-weight="bold"',
        ),
    ]
    for doubling in range(DOUBLINGS + 1):
        x = LEFT + doubling * PER_DOUBLING
        parts.append(f'<path d="M{x} {TOP - 6}V{bottom}" stroke="#d5d9e0"/>')
        parts.append(text(x, bottom + 18, f"{2**doubling}x", 'text-anchor="middle"'))
    for row, name in enumerate(names):
        parts.append(text(LEFT - 10, TOP + row * ROW + 15, name, 'text-anchor="end"'))
    for place, (title, (column, color)) in enumerate(SERIES.items()):
        parts.append(text(LEFT + place * 200, 44, f"■ {title}", f'fill="{color}"'))
        for row, cells in enumerate(rows):
            if cells[column] == "-":
                continue
            ratio, y = float(cells[column]), TOP + row * ROW + place * 12
            length = math.log2(ratio) * PER_DOUBLING
            parts.append(f'<path d="M{LEFT} {y}h{length:.0f}v10H{LEFT}z" fill="{color}"/>')
            parts.append(text(LEFT + max(length, 0) + 5, y + 9, f"{ratio:.1f}", 'font-size="10"'))
    return [*parts, "</svg>"]


if __name__ == "__main__":
    print("\n".join(draw(Path(sys.argv[1]).read_text("utf-8"))))
