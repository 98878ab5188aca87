"""Prepared maps: queries beside the programs in PREPARED_PEERS, and each index's cost."""

import json
from pathlib import Path
from typing import Any

from bench_grid import DIGIT_COSTS, TERRAIN_COSTS, generate, query_us
from harness import Bench, table
from peers import mean_ratio, peers_in, race, scenario_of

OTHER_MAPS = [
    "random/random512-10-0",
    "random/random512-25-0",
    "rooms/8room_000",
    "mazewide/maze512-32-0",
    "sc1/TheFrozenSea",
    "street/Boston_0_1024",
    "iron/scene_mp_2p_01",
]
OTHER_MOVEMENTS = [("--neighbors", 4), ("--corners", "always"), ("--agent-size", 2)]

Case = tuple[Path, tuple[object, ...]]


def per_query_us(batch: Any) -> float:
    return float(batch["query_ms"] * 1e3 / len(batch["results"]))


def beside_peers(bench: Bench, title: str, maps: list[Path], costs: str | None = None) -> None:
    rows: list[list[object]] = []
    races = []
    index = bench.scratch / "index"
    for map_file in maps:
        legend = ("--costs", costs) if costs else ()
        built = bench.wendway("prepare", map_file, "-o", index, "--threads", 1, *legend)
        peers = peers_in("PREPARED_PEERS")
        races.append(timed := race(bench, peers, map_file, "--index", index, costs=costs))
        few = bench.sample(scenario_of(map_file), 100)
        multiple = bench.yardstick_us(map_file, few, *((8, costs) if costs else ())) / timed.ours
        row = [map_file.stem, timed.ours, timed.peer_name, timed.peer, timed.ratio, multiple]
        rows.append([*row, built["prepare_ms"], built["bytes"] / 2**20])
    rows.append(["geometric mean", "", "", "", mean_ratio(races), "", "", ""])
    header = ["map", "µs", "fastest peer", "its µs", "x peer", "x yardstick", "build, ms", "MiB"]
    table(title, header, rows)


def measure_index(bench: Bench, map_file: Path, options: tuple[object, ...]) -> list[object]:
    index = bench.scratch / "index"
    peak = bench.scratch / "peak"
    prepare = (bench.command, "prepare", map_file, "-o", index, "--threads", 1, "--json", *options)
    built = json.loads(bench.run("time", "-q", "-f", "%M", "-o", peak, *prepare))
    scenario = bench.sample(scenario_of(map_file), 200)
    batch = bench.wendway("batch", map_file, scenario, "--index", index, "--threads", 1, *options)
    return [
        " ".join(map(str, [map_file.stem, *(options if "--costs" not in options else ())])),
        built["kind"],
        built["prepare_ms"],
        bench.units(built["prepare_ms"]),
        built["bytes"] / 2**20,
        int(peak.read_text()) / 1024,
        batch["prepare_ms"],
        per_query_us(batch),
        query_us(bench, map_file, scenario, *options),
    ]


def on_two_threads(bench: Bench, map_files: list[Path]) -> None:
    rows = []
    for map_file in map_files:
        header, *queries = scenario_of(map_file).read_text().splitlines()
        scenario = bench.scratch / "repeated.scen"
        scenario.write_text("\n".join([header, *queries * (100_000 // len(queries))]) + "\n")
        arguments = ("batch", map_file, scenario, "--prepare", "always", "--threads")
        one, two = (min(per_query_us(bench.wendway(*arguments, n)) for _ in "ab") for n in (1, 2))
        rows.append([map_file.stem, one, two, one / two])
    table("Prepared batches on two threads", ["map", "one, µs", "two, µs", "gain"], rows)


def run(bench: Bench) -> None:
    cases: list[Case] = [
        (generate(bench, "noise-512", "123456789", 512, 50), ("--costs", DIGIT_COSTS)),
        (generate(bench, "scattered-512", "." * 13 + "@" * 7, 512, 200), ()),
        (generate(bench, "scattered-128", "." * 4 + "@", 128, 200), ()),
    ]
    maps = bench.uniform_maps
    beside_peers(bench, "Uniform maps, prepared", maps)
    beside_peers(bench, "Weighted maps, prepared", bench.terrain_maps, TERRAIN_COSTS)
    on_two_threads(bench, maps[:2])
    if bench.data:
        maps = maps + [bench.data / f"movingai/{name}.map" for name in OTHER_MAPS]
    cases += [(path, ("--costs", TERRAIN_COSTS)) for path in bench.terrain_maps]
    cases += [(path, ()) for path in maps] + [(maps[0], moves) for moves in OTHER_MOVEMENTS]
    header = ["map", "index", "build, ms", "units", "MiB", "peak MiB"]
    header += ["load, ms", "query, µs", "no index, µs"]
    table("Indexes", header, [measure_index(bench, *case) for case in cases])
