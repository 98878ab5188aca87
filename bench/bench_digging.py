"""Routes that dig, place or fly, and routes across a large save."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import inputs
from harness import Bench, table
from tile_save import tile_save

STARTS = 4  # in each save
LARGE_SIDE = 158  # chunks, so that there are 25,000
# The first chunk and the side of a whole square in each save.
TILES = {"ow-1.16.5": (-25, -1, 23), "ow-1.21.4": (-12, -12, 26)}
LONG_ROUTES = [("300,1300", "2300,1250"), ("200,200", "1800,1400")]

Command = Sequence[object]


def row(bench: Bench, work: str, commands: Sequence[Command]) -> tuple[object, ...]:
    """The median and the worst whole process, and the most memory."""
    runs = []
    for command in commands:
        began = time.perf_counter()
        peak = bench.scratch / "peak"
        bench.run("time", "-q", "-f", "%M", "-o", peak, bench.command, "route", *command, "--json")
        runs.append(((time.perf_counter() - began) * 1e3, int(peak.read_text()) / 1024))
    times, peaks = zip(*runs, strict=True)
    return work, median(times), bench.units(median(times)), bench.units(max(times)), max(peaks)


def starts(bench: Bench) -> list[tuple[Path, str]]:
    return [
        (world, start)
        for world, sets in bench.world_routes.items()
        for start, _ in sets["d100"][:STARTS]
    ]


def large_saves(bench: Bench) -> list[Path]:
    folder = bench.scratch / "large"
    if bench.data:
        return [
            tile_save(bench.saves[name], folder / name, LARGE_SIDE, *square)
            for name, square in TILES.items()
        ]
    small = inputs.write_save(bench.scratch / "tile", 16, bench.seed)
    return [tile_save(small, folder, LARGE_SIDE, 0, 0, 16)]


def whole_processes(bench: Bench) -> None:
    mine = [(world, "--from", start, "--dig", "--to-block") for world, start in starts(bench)]
    cross = [
        (world, "--from", start, "--to", goal)
        for world, sets in bench.world_routes.items()
        for start, goal in sets.get("d300", [])
    ]
    far = [
        (large, "--from", start, "--to", goal)
        for large in large_saves(bench)
        for start, goal in LONG_ROUTES
    ]
    jobs: list[tuple[str, Sequence[Command], Command]] = [
        ("to diamond ore, cheapest, by hand", mine, ["diamond_ore"]),
        ("the same with an iron pickaxe", mine, ["diamond_ore", "--tool", "iron_pickaxe"]),
        ("the same by hand, --work-last", mine, ["diamond_ore", "--work-last"]),
        ("to a block that is absent", mine, ["beacon"]),
        ("300 blocks, cheapest, --dig --place 16", cross, ["--dig", "--place", 16]),
        ("300 blocks, --fly", cross, ["--mode", "creative", "--fly"]),
        ("2,000 blocks of 25,000 chunks, cheapest", far, []),
        ("the same, --greed 1.1", far, ["--greed", 1.1]),
        ("the same, --greed 1.3", far, ["--greed", 1.3]),
        ("a block that 25,000 chunks lack", [far[0][:3]], ["--to-block", "beacon"]),
    ]
    table(
        "Digging, flying and large saves: the whole process, from disk",
        ("work", "median ms", "median units", "worst units", "most MiB"),
        [row(bench, work, [(*each, *more) for each in all_]) for work, all_, more in jobs],
    )


def slices(bench: Bench) -> None:
    searches: dict[str, list[tuple[int, float]]] = {}
    for world, start in starts(bench):
        x, _, z = start.split(",")
        for line in bench.run(bench.program("digging"), world, "iron_pickaxe", x, z).splitlines():
            goal, _, count, longest, *_ = line.split()
            searches.setdefault(goal, []).append((int(count), float(longest)))
    rows = []
    for goal, found in searches.items():
        counts, longests = zip(*found, strict=True)
        rows.append((goal, median(counts), max(counts), max(longests)))
    header = ("deep goal", "median slices", "most slices", "longest slice, ms")
    table("A bot's first route, in slices of 3 ms", header, rows)


def run(bench: Bench) -> None:
    whole_processes(bench)
    slices(bench)
