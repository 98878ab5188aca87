"""The mineflayer plugin beside its peers, on seeded trips under the tests' referee.

mineflayer-pathfinder needs about a second for a trip, so it takes one in WENDWAY_PEER_EVERY
(default 10), and each that Wendway cannot plan. mineflayer-baritone needs ten, and takes a tenth as
many walks. WENDWAY_TRIPS (default 1,000) is the number of walks.
"""

import json
import os
from statistics import median
from typing import Any

import inputs
from harness import ROOT, Bench, table

PUBLIC_SAVES = {"ow-1.16.5": "1.16.5", "ow-1.18.1": "1.18.1"}
WALKS_FOR_EACH_MINING_TRIP = 25
LAG_STARTS = 6
PEERS = {"peer": "mineflayer-pathfinder", "baritone": "mineflayer-baritone"}


def unhurt(trips: list[Any]) -> str:
    return f"{sum(trip['arrived'] and not trip['hurt'] for trip in trips)} of {len(trips)}"


def travel_rows(rows: list[Any], rival: str, physics: str) -> list[list[object]]:
    if physics not in rows[0][rival]["trips"]:
        alone = [row["ours"]["trips"][physics] for row in rows]
        return [[f"{physics}: arrived unhurt", unhurt(alone), None, None]]
    sides = [[row[who]["trips"][physics] for row in rows if who in row] for who in ("ours", rival)]
    raced = [row["ours"]["trips"][physics] for row in rows if rival in row]
    both = [pair for pair in zip(raced, sides[1], strict=True) if all(t["arrived"] for t in pair)]
    flagged = (sum(trip["flagged"] for trip in side) for side in sides)
    lines: list[list[object]] = [
        [f"{physics}: arrived unhurt", *map(unhurt, sides), None],
        [f"{physics}: trips with a set-back or an anti-cheat flag", *flagged, None],
    ]
    for key, name in (("ticks", "ticks, where both arrived"), ("digTicks", "of those, digging")):
        ours, peer = (sum(pair[side][key] for pair in both) for side in (0, 1))
        if peer:
            lines.append([f"{physics}: {name}", ours / len(both), peer / len(both), ours / peer])
    return lines


def planning_rows(rows: list[Any], rival: str) -> list[list[object]]:
    both = [row for row in rows if row["ours"]["planned"] and row.get(rival, {}).get("planned")]
    if not both:
        return []
    ours, peer = (float(median(row[who]["planMs"] for row in both)) for who in ("ours", rival))
    return [["median ms to plan, where both found a path", ours, peer, ours / peer]]


def race(bench: Bench, title: str, saves: dict[str, str], trips: int, *options: object) -> None:
    rows: list[Any] = []
    for name, version in saves.items():
        each = ("--trips", max(1, trips // len(saves)), "--seed", bench.seed, *options)
        printed = bench.run("node", ROOT / "bench/bot.js", bench.saves[name], version, *each)
        rows += map(json.loads, printed.splitlines())
    for rival in (name for name in PEERS if name in rows[0]):
        physicses = rows[0]["ours"]["trips"]
        lines = [line for physics in physicses for line in travel_rows(rows, rival, physics)]
        table(
            title, ["", "Wendway", PEERS[rival], "ours / its"], lines + planning_rows(rows, rival)
        )


def report_lag(bench: Bench, name: str, version: str) -> None:
    place = ["-79", "-148", LAG_STARTS] if bench.data else ["192", "192", LAG_STARTS]
    lines = bench.run("node", ROOT / "bench/bot_lag.js", bench.saves[name], version, *place)
    starts: dict[str, list[Any]] = {}
    for row in map(json.loads, lines.splitlines()):
        starts.setdefault(row["name"], []).append(row)
    rows = []
    for goal, found in starts.items():
        ticks = [row["movedAt"] for row in found if "movedAt" in row]
        holds = [row["longestMs"] for row in found]
        latest = max(ticks) if len(ticks) == len(found) else None
        rows.append([goal, latest, median(holds), max(holds)])
    header = ["goal", "most ticks to set out", "longest hold in ms: median start", "worst start"]
    table(f"A bot's hold on the event loop, from {LAG_STARTS} starts", header, rows)


def run(bench: Bench) -> None:
    saves = PUBLIC_SAVES if bench.data else {"hills": inputs.GAME_VERSION}
    report_lag(bench, *list(saves.items())[-1])
    walks = int(os.environ.get("WENDWAY_TRIPS", "1000"))
    every = int(os.environ.get("WENDWAY_PEER_EVERY", "10"))
    race(
        bench, "A bot's walks", saves, walks, "--peer-every", every, "--baritone-every", 10 * every
    )
    mining = ("--mine", "iron_ore", "--peer-every", 2)
    race(bench, "A bot's trips to buried ore", saves, walks // WALKS_FOR_EACH_MINING_TRIP, *mining)
