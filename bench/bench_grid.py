"""The online searches on 2D maps, beside the yardstick, libtcod and the recorded peers."""

import json
import random
from pathlib import Path
from statistics import geometric_mean

from harness import Bench, table

# The yardstick's time over that of the fastest jump point search in Warthog or mkpath, as recorded
# on the kind of machine in docs/benchmarks.md.
RECORDED_PEER = {
    "dao/brc202d": 52.7,
    "dao/den520d": 95.5,
    "da2/w_woundedcoast": 90.5,
    "bg/AR0602SR": 74,
    "sc1/Aftershock": 152,
    "street/Paris_1_512": 111,
    "maze1/maze512-1-0": 4,
    "mazewide/maze512-8-0": 186,
    "rooms/16room_000": 76.2,
    "random/random512-40-0": 3.2,
}
TERRAIN_COSTS = "S=3,W=5,T=10"
DIGIT_COSTS = ",".join(f"{digit}={digit}" for digit in range(1, 10))


def query_us(bench: Bench, map_file: Path, scenario: Path, *options: object) -> float:
    """The mean query on one thread with no index, all lazy set-up included; the best of three."""
    arguments = ("batch", map_file, scenario, "--prepare", "never", "--threads", 1, *options)
    batches = [bench.wendway(*arguments) for _ in range(3)]
    return float(min(batch["query_ms"] * 1e3 / len(batch["results"]) for batch in batches))


def generate(bench: Bench, name: str, symbols: str, side: int, queries: int) -> Path:
    """A map of symbols drawn at random, with a scenario beside it."""
    draw = random.Random(bench.seed)
    rows = ["".join(draw.choices(symbols, k=side)) for _ in range(side)]
    map_file = bench.scratch / f"{name}.map"
    map_file.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + "\n".join(rows) + "\n")
    points = [(draw.randrange(side), draw.randrange(side)) for _ in range(4 * queries)]
    floors = [f"{x} {y}" for x, y in points if rows[y][x] != "@"]
    lines = [
        f"0 {name} {side} {side} {floors[2 * i]} {floors[2 * i + 1]} 0" for i in range(queries)
    ]
    scenario_of(map_file).write_text("version 1\n" + "\n".join(lines) + "\n")
    return map_file


def scenario_of(map_file: Path) -> Path:
    return map_file.with_suffix(".map.scen")


def beside_peers(bench: Bench, data: Path) -> None:
    rows: list[list[object]] = []
    ratios, multiples = [], []
    for name, peer in RECORDED_PEER.items():
        map_file = data / f"movingai/{name}.map"
        many, few = (bench.sample(scenario_of(map_file), count) for count in (500, 100))
        ours = query_us(bench, map_file, many)
        multiple = bench.yardstick_us(map_file, many) / ours
        ours_4 = query_us(bench, map_file, few, "--neighbors", 4)
        ratios.append(multiple / peer)
        multiples.append(bench.yardstick_us(map_file, few, 4) / ours_4)
        rows.append([map_file.stem, ours, multiple, float(peer), ratios[-1], ours_4, multiples[-1]])
    rows.append(
        ["geometric mean", "", "", "", geometric_mean(ratios), "", geometric_mean(multiples)]
    )
    header = ["map", "µs", "x yardstick", "peer's", "x peer", "4 neighbours, µs", "x yardstick"]
    table("Uniform maps, no index", header, rows)


def against_yardstick(bench: Bench, cases: list[tuple[Path, str]]) -> None:
    rows = []
    for map_file, costs in cases:
        scenario = bench.sample(scenario_of(map_file), 100)
        ours = query_us(bench, map_file, scenario, "--costs", costs)
        multiple = bench.yardstick_us(map_file, scenario, 8, costs) / ours
        rows.append([map_file.stem, ours, multiple])
    table("Weighted and generated maps, no index", ["map", "µs", "x yardstick"], rows)


def fields_and_edits(bench: Bench, cases: list[tuple[Path, str]]) -> None:
    rows = []
    for map_file, costs in cases:
        times = json.loads(bench.run(bench.program("grid"), map_file, costs))
        ours, theirs = times["field_ms"], times["libtcod_field_ms"]
        rows.append(
            [map_file.stem, ours, theirs, theirs / ours, times["edit_us"], times["refusal_us"]]
        )
    header = ["map", "field, ms", "libtcod", "x libtcod", "edit, µs", "walled-off goal, µs"]
    table("Fields and edits", header, rows)


def run(bench: Bench) -> None:
    cases = [
        (generate(bench, "noise-512", "123456789", 512, 50), DIGIT_COSTS),
        (generate(bench, "noise-64", "123456789", 64, 100), DIGIT_COSTS),
        (generate(bench, "scattered-1024", "." * 9 + "@", 1024, 50), ".=1"),
    ]
    uniform = []
    if bench.data:
        beside_peers(bench, bench.data)
        cases += [(path, TERRAIN_COSTS) for path in sorted(bench.data.glob("movingai/wc3/*.map"))]
        uniform = [(bench.data / f"movingai/{name}.map", ".=1") for name in RECORDED_PEER]
    against_yardstick(bench, cases)
    fields_and_edits(bench, cases + uniform)
