"""Prepared 2D maps: query time beside the recorded peers, and each index's build time and size."""

from pathlib import Path
from statistics import geometric_mean
from typing import Any

from bench_grid import DIGIT_COSTS, TERRAIN_COSTS, generate, query_us, scenario_of
from harness import Bench, table

# The yardstick's time over that of the fastest public index that builds within 200 CPU seconds, as
# recorded on the kind of machine in docs/benchmarks.md.
RECORDED_PEER = {
    "dao/brc202d": 1206,
    "dao/den520d": 664,
    "da2/w_woundedcoast": 673,
    "bg/AR0602SR": 1093,
    "sc1/Aftershock": 214,
    "street/Paris_1_512": 155,
    "maze1/maze512-1-0": 83,
    "mazewide/maze512-8-0": 3144,
    "rooms/16room_000": 470,
    "random/random512-40-0": 72,
}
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


def beside_peers(bench: Bench, data: Path) -> None:
    rows: list[list[object]] = []
    ratios = []
    for name, peer in RECORDED_PEER.items():
        map_file = data / f"movingai/{name}.map"
        scenario = bench.sample(scenario_of(map_file), 1000)
        arguments = ("batch", map_file, scenario, "--prepare", "always", "--threads", 1)
        ours = min(per_query_us(bench.wendway(*arguments)) for _ in range(3))
        multiple = bench.yardstick_us(map_file, bench.sample(scenario_of(map_file), 200)) / ours
        ratios.append(multiple / peer)
        rows.append([map_file.stem, ours, multiple, float(peer), ratios[-1]])
    rows.append(["geometric mean", "", "", "", geometric_mean(ratios)])
    table("Uniform maps, prepared", ["map", "µs", "x yardstick", "peer's", "x peer"], rows)


def measure_index(bench: Bench, map_file: Path, options: tuple[object, ...]) -> list[object]:
    index = bench.scratch / "index"
    prepare = ("prepare", map_file, "-o", index, *options)
    _, peak = bench.process(*prepare, runs=1)
    on_two = bench.wendway(*prepare, "--threads", 2)
    built = bench.wendway(*prepare, "--threads", 1)
    scenario = bench.sample(scenario_of(map_file), 200)
    batch = bench.wendway("batch", map_file, scenario, "--index", index, "--threads", 1, *options)
    return [
        " ".join(map(str, [map_file.stem, *(options if "--costs" not in options else ())])),
        built["kind"],
        built["prepare_ms"],
        bench.units(built["prepare_ms"]),
        on_two["prepare_ms"],
        built["bytes"] / 2**20,
        peak,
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
    if bench.data:
        beside_peers(bench, bench.data)
        maps = [bench.data / f"movingai/{name}.map" for name in [*RECORDED_PEER, *OTHER_MAPS]]
        on_two_threads(bench, [maps[1], maps[4]])
        terrains = sorted(bench.data.glob("movingai/wc3/*.map"))
        cases += [(path, ("--costs", TERRAIN_COSTS)) for path in terrains]
        cases += [(path, ()) for path in maps] + [(maps[0], moves) for moves in OTHER_MOVEMENTS]
    header = ["map", "index", "build, ms", "units", "two threads, ms", "MiB", "peak MiB"]
    header += ["load, ms", "query, µs", "no index, µs"]
    table("Indexes", header, [measure_index(bench, *case) for case in cases])
