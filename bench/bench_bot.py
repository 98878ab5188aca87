"""The mineflayer plugin beside mineflayer-pathfinder, on the same seeded routes over real terrain.

The peer needs about a second for a route, so it takes one in WENDWAY_PEER_EVERY (default 10).
"""

import json
import os
from pathlib import Path
from statistics import mean, median
from typing import Any

from harness import ROOT, Bench, table

SAVES = [("ow-1.16.5", "1.16.5", 500), ("ow-1.18.1", "1.18.1", 500)]
LAG_PLACE = ["1.18.1", -79, -148]


def unhurt(walks: list[Any]) -> str:
    return f"{sum(walk['arrived'] and not walk['hurt'] for walk in walks)} of {len(walks)}"


def report(routes: list[Any]) -> None:
    races = [(route["ours"], route["peer"]) for route in routes if "peer" in route]
    ours, peer = [route["ours"] for route in routes], [pair[1] for pair in races]
    rows: list[list[object]] = [["Arrived unhurt", unhurt(ours), unhurt(peer), None]]
    for title, field, done, average in [
        ("Ticks, where both arrived: mean", "ticks", "arrived", mean),
        ("Planning ms, where both found a path: mean", "planMs", "planned", mean),
        ("The same: median", "planMs", "planned", median),
    ]:
        both = [pair for pair in races if all(side[done] for side in pair)]
        mine, theirs = (float(average(pair[side][field] for pair in both)) for side in (0, 1))
        rows.append([title, mine, theirs, theirs / mine])
    longest = [float(max(walk["longestMs"] for walk in side)) for side in (ours, peer)]
    rows.append(["The longest tick of all, ms", *longest, None])
    rows.append(["Copying a chunk, ms", mean(pair[0]["chunkMs"] for pair in races), None, None])
    table("A mineflayer bot", ["", "Wendway", "mineflayer-pathfinder", "Its / ours"], rows)


def report_lag(bench: Bench, folder: Path) -> None:
    lines = bench.run("node", ROOT / "bench/bot_lag.js", folder, *LAG_PLACE).splitlines()
    rows = [[row["name"], row.get("plannedAt"), row["longestMs"]] for row in map(json.loads, lines)]
    header = ["goal", "ticks to a path", "longest hold, ms"]
    table("A bot's hold on the event loop, from a cold start (target: 10 ms)", header, rows)


def run(bench: Bench) -> None:
    if not bench.data:
        return
    report_lag(bench, bench.data / "minecraft/worlds/ow-1.18.1")
    every = os.environ.get("WENDWAY_PEER_EVERY", "10")
    lines = []
    for save, version, count in SAVES:
        folder = bench.data / "minecraft/worlds" / save
        lines += bench.run(
            "node", ROOT / "bench/bot.js", folder, version, count, every
        ).splitlines()
    report([json.loads(line) for line in lines])
