"""One route from an array, conversion included, beside scikit-image and SciPy."""

import importlib
from collections.abc import Callable
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from harness import Bench, best_ms, table
from numpy.typing import NDArray

# The peers have no type stubs.
skimage_graph, sparse, csgraph = map(
    importlib.import_module, ["skimage.graph", "scipy.sparse", "scipy.sparse.csgraph"]
)

Costs = NDArray[np.float64]
SIDES = (32, 128, 512, 2048, 4096)
LARGEST_FOR_SCIPY = 2048


def make_costs(kind: str, side: int, seed: int) -> Costs:
    random = np.random.default_rng(seed)
    if kind == "noisy":
        return random.uniform(1, 10, (side, side))
    if kind == "patchy":
        return np.kron(random.choice([1.0, 1, 3, 5, 10], (16, 16)), np.ones((side // 16,) * 2))
    blocks = np.kron(random.random((32, 32)) < 0.15, np.ones((side // 32,) * 2))
    blocks[[0, -1]] = blocks[:, [0, -1]] = 0
    return np.where(blocks, np.inf, 1.0)


def by_wendway(wendway: Any, costs: Costs) -> object:
    """The peers let diagonals pass any corner, so ours do too."""
    goal = (len(costs) - 1,) * 2
    return wendway.Grid(costs).route((0, 0), goal, neighbors=8, corners="always").path


def by_scikit_image(costs: Costs) -> object:
    return skimage_graph.route_through_array(costs, (0, 0), (len(costs) - 1,) * 2)


def by_scipy(costs: Costs) -> object:
    """Its graph is built as eight diagonals of a sparse matrix; a border keeps rows apart."""
    padded = np.pad(costs, 1, constant_values=np.inf)
    side, steps = len(padded), [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
    weights = [padded.ravel() * np.hypot(*step) for step in steps]
    graph = sparse.dia_array((weights, [y * side + x for y, x in steps]), (side**2,) * 2).tocsr()
    return csgraph.dijkstra(graph, indices=side + 1, return_predecessors=True)


def call_overhead(wendway: Any) -> None:
    grid, count = wendway.Grid(np.ones((8, 8))).prepare(neighbors=8), 2000

    def each_us(call: Callable[[], object]) -> float:
        return best_ms(lambda: [call() for _ in range(count)]) * 1e3 / count

    rows = [
        ["route", each_us(lambda: grid.route((0, 0), (3, 5), neighbors=8).cost)],
        ["route, with its path", each_us(lambda: grid.route((0, 0), (3, 5), neighbors=8).path)],
    ]
    table("A whole call from Python on a tiny prepared grid, the C included", ["call", "µs"], rows)


def run(bench: Bench) -> None:
    wendway = bench.package
    rows: list[list[object]] = []
    for kind in ("uniform", "patchy", "noisy"):
        ratios = []
        for side in SIDES:
            costs = make_costs(kind, side, bench.seed)
            ours, theirs = (
                best_ms(partial(by_wendway, wendway, costs)),
                best_ms(partial(by_scikit_image, costs)),
            )
            scipy = best_ms(partial(by_scipy, costs)) / ours if side <= LARGEST_FOR_SCIPY else None
            ratios.append(theirs / ours)
            rows.append([kind, side, ours, ratios[-1], scipy])
        rows.append([kind, "geometric mean", "", geometric_mean(ratios), ""])
    table(
        "From a NumPy array to a path, corner to corner",
        ["costs", "side", "ms", "x scikit-image", "x SciPy"],
        rows,
    )
    call_overhead(wendway)
