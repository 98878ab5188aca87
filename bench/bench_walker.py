"""Walking routes in simulation: how many arrive unhurt, how soon, and what a tick costs."""

import json

from harness import Bench, table

# A world under minecraft/, the number of routes, their greatest span, and options.
SURVEYS = [
    ("worlds/ow-1.16.5", 200, 70, []),
    ("worlds/ow-1.18.1", 200, 70, []),
    ("worlds/ow-1.21.4", 200, 70, []),
    ("worlds/village-26.1.2", 100, 40, []),
    ("worlds/ow-1.18.1", 100, 30, ["--underground"]),
    ("worlds/nether-1.21.1", 100, 40, ["--underground"]),
    ("worlds/ow-1.21", 100, 12, ["--underground", "--dig", "--place"]),
]
GENERATED_SURVEYS = [("hills", 300, 70, []), ("hills", 100, 30, ["--underground"])]


def run(bench: Bench) -> None:
    rows = []
    for world, routes, span, options in SURVEYS if bench.data else GENERATED_SURVEYS:
        path = bench.data / "minecraft" / world if bench.data else bench.saves[world]
        found = json.loads(bench.run(bench.program("walker"), path, routes, span, *options))
        rows.append(
            [
                " ".join([path.name, *options]),
                found["routes"],
                found["unhurt"],
                found["resets"],
                found["ticks"] / found["cost"],
                found["ms"] * 1e3 / found["ticks"],
            ]
        )
    header = ["World", "Routes", "Arrived unhurt", "New routes", "Ticks / cost", "µs a tick"]
    table("Walking in simulation", header, rows)
