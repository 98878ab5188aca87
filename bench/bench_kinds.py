"""Volumes, hexes, links, step costs and a game loop, beside our own plain searches."""

import json

from harness import Bench, table


def measure(bench: Bench, *arguments: object) -> dict[str, float]:
    """Microseconds by case; the better of two runs."""
    runs = [json.loads(bench.run(bench.program("kinds"), *arguments)) for _ in range(2)]
    return {case: min(run[case] for run in runs) for case in runs[0]}


def run(bench: Bench) -> None:
    volume = measure(bench, "volume")
    table(
        "A 128x128x128 volume of costs 1 to 9, corner to corner, with loading",
        ["neighbours", "ms", "units"],
        [[case, us / 1e3, bench.units(us / 1e3)] for case, us in volume.items()],
    )
    weighted = measure(bench, "weighted")
    table(
        "Other kinds of grid: 512x512, costs 1 to 9",
        ["kind", "µs a route", "x weighted squares"],
        [[case, us, us / weighted["weighted"]] for case, us in weighted.items()],
    )
    cases = ["10 blockers", "10 weighted", "0.1% weighted", "0.9% weighted", "0.9% in patches"]
    rows = []
    for map_file in bench.uniform_maps:
        times = measure(bench, "uniform", map_file)
        multiples = [times[case] / times["uniform"] for case in cases]
        rows.append([map_file.stem, times["uniform"], *multiples, times["frame"] / 1e3])
    table(
        "A game loop on uniform maps: multiples of a plain route's time",
        ["map", "plain, µs", *cases, "200 units replan, ms"],
        rows,
    )
