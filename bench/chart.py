"""Draws the ratios of the benchmark page:  chart.py docs/benchmarks.md > docs/benchmarks.svg"""

import html
import math
import sys
from pathlib import Path

SERIES = {"Uniform maps, no index": "#0072b2", "Uniform maps, prepared": "#d55e00"}
LEFT, TOP, ROW, PER_DOUBLING, DOUBLINGS = 150, 64, 30, 100, 5


def ratios(page: str, title: str) -> dict[str, float]:
    section = page.split(f"### {title}\n")[1].split("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return {row[0]: float(row[header.index("x peer")]) for row in rows}


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{html.escape(words)}</text>'


def draw(page: str) -> list[str]:
    series = {title: ratios(page, title) for title in SERIES}
    names = list(next(iter(series.values())))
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
    for place, (title, color) in enumerate(SERIES.items()):
        parts.append(text(LEFT + place * 200, 44, f"■ {title}", f'fill="{color}"'))
        for row, name in enumerate(names):
            ratio, y = series[title][name], TOP + row * ROW + place * 12
            length = math.log2(ratio) * PER_DOUBLING
            parts.append(f'<path d="M{LEFT} {y}h{length:.0f}v10H{LEFT}z" fill="{color}"/>')
            parts.append(text(LEFT + max(length, 0) + 5, y + 9, f"{ratio:.1f}", 'font-size="10"'))
    return [*parts, "</svg>"]


if __name__ == "__main__":
    print("\n".join(draw(Path(sys.argv[1]).read_text("utf-8"))))
