"""The npm package in Node beside the native command. Run `make js` first."""

import gzip
import json
import shutil
from pathlib import Path
from typing import Any

from harness import ROOT, Bench, Query, table


def node(bench: Bench, *arguments: object) -> Any:
    return json.loads(bench.run("node", ROOT / "bench/js.js", *arguments))


def native_us(bench: Bench, *arguments: object) -> float:
    batch = bench.wendway("batch", *arguments, "--threads", 1)
    return float(batch["query_ms"] * 1e3 / len(batch["results"]))


def grid_row(bench: Bench, map_file: Path) -> list[object]:
    scenario = bench.sample(map_file.with_suffix(".map.scen"), 1000)
    js = node(bench, "routes", map_file, scenario)
    return [
        map_file.stem,
        native_us(bench, map_file, scenario, "--prepare", "never"),
        js["online"],
        native_us(bench, map_file, scenario, "--prepare", "always"),
        js["prepared"],
        js["path"],
        js["prepare"],
    ]


def peer_row(bench: Bench, map_file: Path) -> list[object]:
    scenario = bench.sample(map_file.with_suffix(".map.scen"), 12)
    ours, *peers = json.loads(bench.run("node", ROOT / "bench/js_peers.js", map_file, scenario))
    return [map_file.stem, ours, *peers, min(peers) / ours]


def world_row(bench: Bench, world: Path, sets: dict[str, list[Query]]) -> list[object]:
    pairs = sets["d30"] + sets["d100"]
    queries = bench.scratch / "js-queries.txt"
    queries.write_text("".join(" ".join(pair).replace(",", " ") + "\n" for pair in pairs))
    js = node(bench, "world", world, queries)
    native = native_us(bench, world, queries, "--preload")
    return [world.name, js["decode"], native, js["first"], js["again"]]


def run(bench: Bench) -> None:
    if not shutil.which("node") or not (ROOT / "dist/wendway.wasm").exists():
        print("\nThe npm package is not built: run `make js` to time it.")
        return
    start = min(node(bench, "start")["start"] for _ in range(3))
    table("The npm package", ["work", "ms"], [["require('wendway')", start]])
    time_playground(bench)
    maps = bench.uniform_maps[::3]
    table(
        "Grid routes in µs, with their turning points",
        ["map", "C", "Node", "C prepared", "Node prepared", "with every cell", "Node prepare, ms"],
        [grid_row(bench, map_file) for map_file in maps],
    )
    table(
        "Grid routes with no index in µs, beside PathFinding.js's jump points and ngraph's NBA*",
        ["map", "Wendway", "pathfinding", "ngraph.path", "x the faster"],
        [peer_row(bench, map_file) for map_file in maps],
    )
    table(
        "30- and 100-block routes in µs",
        ["world", "Node decoding, ms", "C first pass", "Node first pass", "Node again"],
        [world_row(bench, *item) for item in bench.world_routes.items()],
    )


def time_playground(bench: Bench) -> None:
    site = bench.build / "web"
    if not site.is_dir() or not shutil.which("chromium"):
        print("\nTo time the playground, run `make web` and install Chromium.")
        return
    first_view = ["index.html", "icon.svg", "style.css", "main.js", "flat.js", "wendway-2d.wasm"]
    size = sum(len(gzip.compress((site / name).read_bytes())) for name in first_view)
    table("The playground", ["download", "gzipped KB"], [["the first view", size / 1e3]])
    table(
        "Dragging the goal in Chromium, without a GPU",
        ["map", "frames a second", "routes a second"],
        json.loads(bench.run("node", ROOT / "bench/playground.js", site)),
    )
