"""Timing Wendway and other programs side by side on Moving AI maps.

A peer is a program, built outside the checkout, that is run as PROGRAM MAP SCENARIO [8 COSTS], like
yardstick.c. It prints each query's cost and then its mean microseconds a query, on one thread and
with the routes built. For a map that it cannot take, it prints nothing.
"""

import math
import os
from dataclasses import dataclass
from pathlib import Path

from harness import Bench

RUNS = 3
QUERIES = 1000


@dataclass
class Race:
    """Each side's best mean query of RUNS runs, in microseconds."""

    ours: float
    peer: float | None = None  # the fastest
    peer_name: str | None = None

    @property
    def ratio(self) -> float | None:
        return self.peer and self.peer / self.ours


def peers_in(variable: str) -> list[Path]:
    return [Path(path) for path in os.environ.get(variable, "").split(os.pathsep) if path]


def scenario_of(map_file: Path) -> Path:
    return map_file.with_suffix(".map.scen")


def check_costs(peer: Path, theirs: list[float], ours: list[float | None]) -> None:
    for number, (cost, expected) in enumerate(zip(theirs, ours, strict=True), 1):
        if expected is not None and not math.isclose(cost, expected, rel_tol=1e-4):
            raise RuntimeError(f"query {number} costs {cost} in {peer}, and {expected} in Wendway")


def race(
    bench: Bench, peers: list[Path], map_file: Path, *options: object, costs: str | None = None
) -> Race:
    """The programs take turns, each in a new process, on the same evenly spaced queries."""
    scenario = bench.sample(scenario_of(map_file), QUERIES)
    arguments = (
        map_file,
        scenario,
        "--threads",
        1,
        *options,
        *(("--costs", costs) if costs else ()),
    )
    best = Race(math.inf)
    for _ in range(RUNS):
        batch = bench.wendway("batch", *arguments)
        best.ours = min(best.ours, batch["query_ms"] * 1e3 / len(batch["results"]))
        for peer in peers:
            printed = bench.run(peer, map_file, scenario, *((8, costs) if costs else ())).split()
            if printed:
                *theirs, time = map(float, printed)
                check_costs(peer, theirs, [result["cost"] for result in batch["results"]])
                if best.peer is None or time < best.peer:
                    best.peer, best.peer_name = time, peer.name
    return best


def mean_ratio(races: list[Race]) -> float | None:
    """The geometric mean, over the maps that a peer took."""
    logs = [math.log(each.ratio) for each in races if each.ratio]
    return math.exp(sum(logs) / len(logs)) if logs else None
