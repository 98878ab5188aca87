"""The searches with no index, beside the yardstick, libtcod and the programs in PEERS."""

import json
import random
from pathlib import Path

from harness import Bench, table
from peers import mean_ratio, peers_in, race, scenario_of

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


def beside_peers(bench: Bench) -> None:
    rows: list[list[object]] = []
    races = []
    for map_file in bench.uniform_maps:
        races.append(timed := race(bench, peers_in("PEERS"), map_file, "--prepare", "never"))
        few = bench.sample(scenario_of(map_file), 100)
        cut = [
            race(bench, [], map_file, "--prepare", "never", "--corners", rule).ours / timed.ours
            for rule in ("one", "always")
        ]
        ours_4 = race(bench, [], map_file, "--prepare", "never", "--neighbors", 4).ours
        multiples = [
            bench.yardstick_us(map_file, few) / timed.ours,
            bench.yardstick_us(map_file, few, 4) / ours_4,
        ]
        rows.append(
            [map_file.stem, timed.ours, timed.peer_name, timed.peer, timed.ratio, *multiples, *cut]
        )
    rows.append(["geometric mean", "", "", "", mean_ratio(races), "", "", "", ""])
    header = ["map", "µs", "fastest peer", "its µs", "x peer", "x yardstick"]
    header += ["4 neighbours, x yardstick", "time with corners `one`", "`always`"]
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
    cases += [(path, TERRAIN_COSTS) for path in bench.terrain_maps]
    beside_peers(bench)
    against_yardstick(bench, cases)
    fields_and_edits(bench, cases + [(path, ".=1") for path in bench.uniform_maps])
