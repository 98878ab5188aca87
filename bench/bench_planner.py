"""Routes in saves."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

from harness import Bench, Query, Routes, table


def batch_command(bench: Bench, world: Path, queries: Sequence[Query]) -> tuple[object, ...]:
    path = bench.scratch / "queries.txt"
    path.write_text("".join(f"{start} {goal}\n" for start, goal in queries))
    return "batch", world, path, "--preload", "--threads", 1


def batch(
    bench: Bench, world: Path, queries: Sequence[Query], *options: object, runs: int = 5
) -> Any:
    """The quickest of a few runs. Every route must be found."""
    command = (*batch_command(bench, world, queries), "--prepare", "never", *options)
    best = min((bench.wendway(*command) for _ in range(runs)), key=lambda run: run["query_ms"])
    if any(result["status"] != "found" for result in best["results"]):
        raise RuntimeError(f"{world.name}: a route was not found")
    return best


def short_routes(bench: Bench, routes: Routes) -> list[tuple[str, float]]:
    repeats, first, again = 5, [], []
    for world, sets in routes.items():
        queries = sets["d30"] + sets["d100"]
        once = batch(bench, world, queries)["query_ms"]
        more = batch(bench, world, queries * (1 + repeats))["query_ms"]
        first.append(once / len(queries))
        again.append((more - once) / repeats / len(queries))
    return [
        ("30 and 100 blocks, first pass, mean", mean(first)),
        ("the same ground again", mean(again)),
    ]


def long_routes(bench: Bench, routes: Routes) -> list[tuple[str, float]]:
    def first_pass(*options: object) -> float:
        return median(
            float(batch(bench, world, [query], *options, runs=1)["query_ms"])
            for world, sets in routes.items()
            for query in sets.get("d300", [])
        )

    return [
        ("300 blocks, first pass, median", first_pass()),
        ("the same, --greed 1.3", first_pass("--greed", 1.3)),
    ]


def sealed_goals(bench: Bench, routes: Routes) -> list[tuple[str, float]]:
    rows = []
    for size in (3, 15):
        times = []
        for world, sets in routes.items():
            ends = [n for query in sets["d100"][:4] for end in query for n in end.split(",")]
            for line in bench.run(bench.program("planner"), world, size, *ends).splitlines():
                outcome, spent = line.split()
                if outcome != "unreachable":
                    raise RuntimeError(f"{world.name}: a sealed goal was {outcome}")
                times.append(float(spent))
        rows.append((f"sealed in a room {size} wide, 100 blocks off, mean", mean(times)))
    return rows


def whole_process(bench: Bench, routes: Routes) -> list[tuple[str, float]]:
    times = [
        bench.process("route", world, "--from", start, "--to", goal, "--json", runs=2)[0]
        for world, sets in routes.items()
        for start, goal in sets["d100"][:5]
    ]
    return [("100 blocks, whole process, from disk, mean", mean(times))]


def memory(bench: Bench, routes: Routes) -> None:
    idle = bench.process("--version", runs=1)[1]
    rows = []
    for world, sets in routes.items():
        chunks = bench.wendway("info", world)["chunks"]
        queries = [query for queries in sets.values() for query in queries]
        peak = bench.process(*batch_command(bench, world, queries), runs=1)[1]
        rows.append((world.name, chunks, (peak - idle) * 1024 / chunks))
    table(
        "Peak memory, every chunk decoded and all routes found",
        ("world", "chunks", "KiB a chunk"),
        rows,
    )


def preparing(bench: Bench, routes: Routes) -> None:
    world, sets = min(routes.items(), key=lambda item: len(item[1]))
    queries = sets["d100"] * 30
    rows = []
    for mode in ("never", "always"):
        run = batch(bench, world, queries, "--prepare", mode, runs=1)
        rows.append((mode, run["prepare_ms"], run["query_ms"] / len(queries)))
    table(f"100-block routes in {world.name}", ("--prepare", "ms to prepare", "ms a route"), rows)


def run(bench: Bench) -> None:
    routes = bench.world_routes
    parts = (short_routes, long_routes, sealed_goals, whole_process)
    rows = [(work, ms, bench.units(ms)) for part in parts for work, ms in part(bench, routes)]
    table("Routes in worlds, on one thread", ("work", "ms", "units"), rows)
    memory(bench, routes)
    preparing(bench, routes)
