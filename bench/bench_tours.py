"""Tours and quests: the solver beside HiGHS on the same matrices, and the whole quest command."""

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

import highspy
from harness import Bench, table

# Kind of matrix, stops besides the start, seeds, how many of them HiGHS gets too.
PROOFS = [
    ("quest", 20, 20, 4),
    ("quest", 50, 20, 4),
    ("quest", 100, 20, 2),
    ("crowded", 100, 10, 0),
    ("maze", 100, 10, 0),
    ("terrain", 50, 10, 1),
    ("hills", 50, 10, 1),
]
LARGE_KINDS = ["quest", "maze", "plane", "terrain"]
ASYMMETRIC_KINDS = ["terrain", "hills"]

Leg = tuple[int, int]


@dataclass
class Result:
    ms: float
    cost: float
    bound: float
    proved: bool


def ours(bench: Bench, kind: str, stops: int, seeds: int) -> list[Result]:
    """Also leaves the matrices in the scratch folder."""
    first = 2 * bench.seed  # the seeds' parity says which tours are closed
    lines = bench.run(bench.program("tours"), kind, stops, first, seeds, bench.scratch / "matrices")
    rows = [[float(word) for word in line.split()] for line in lines.splitlines()]
    return [Result(ms, cost, bound, bool(proved)) for ms, cost, bound, proved in rows]


def parts(count: int, legs: Sequence[Leg]) -> Iterator[set[int]]:
    """The connected parts of a graph."""
    part_of = {node: {node} for node in range(count)}
    for a, b in legs:
        joined = part_of[a] | part_of[b]
        part_of.update(dict.fromkeys(joined, joined))
    return (part for node, part in part_of.items() if node == min(part))


def leg_costs(costs: Sequence[float], count: int, closed: bool, directed: bool) -> dict[Leg, float]:
    """Without directions, half of what a stop costs more to enter than to leave is taken out, and
    an open tour is closed through one more stop, which is joined to the start."""
    legs = {(a, b): costs[a * count + b] for a in range(count) for b in range(count) if a != b}
    if directed:
        return {(a, b): cost if b or closed else 0 for (a, b), cost in legs.items()}
    edges = {(a, b): (cost + legs[b, a]) / 2 for (a, b), cost in legs.items() if a < b}
    if not closed:
        edges[0, count] = 0
        edges.update({(a, count): (legs[0, a] - legs[a, 0]) / 2 for a in range(1, count)})
    return edges


def highs(costs: Sequence[float], count: int, closed: bool, directed: bool) -> tuple[float, float]:
    """Milliseconds in the solver, and the optimum. The program has a variable for each leg, and is
    solved again with cuts while it falls apart: first as a linear one, then in integers."""
    priced = leg_costs(costs, count, closed, directed)
    legs = list(priced)
    nodes = 1 + max(b for _, b in legs)
    model = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)):
        model.setOptionValue(option, value)
    for leg, cost in priced.items():
        model.addCol(cost, leg == (0, count), 1, 0, [], [])

    def limit(least: int, most: int, chosen: list[int]) -> None:
        model.addRow(least, most, len(chosen), chosen, [1] * len(chosen))

    for node in range(nodes):
        if directed:
            for end in (0, 1):
                limit(1, 1, [index for index, leg in enumerate(legs) if leg[end] == node])
        else:
            limit(2, 2, [index for index, leg in enumerate(legs) if node in leg])
    seconds, integral = 0.0, False
    while True:
        began = time.perf_counter()
        model.run()
        seconds += time.perf_counter() - began
        values = model.getSolution().col_value
        found = list(parts(nodes, [leg for leg, x in zip(legs, values, strict=True) if x > 1e-4]))
        if len(found) > 1:
            for part in found:
                limit(0, len(part) - 1, [i for i, leg in enumerate(legs) if part.issuperset(leg)])
        elif integral:
            return seconds * 1e3, model.getObjectiveValue()
        else:
            integral = True
            for index in range(len(legs)):
                model.changeColIntegrality(index, highspy.HighsVarType.kInteger)


def highs_times(bench: Bench, kind: str, count: int, results: Sequence[Result]) -> list[float]:
    """Solves the matrices that `ours` left, and checks that the optima agree."""
    matrices = array("d", (bench.scratch / "matrices").read_bytes())
    times = []
    for seed, result in enumerate(results):
        costs = matrices[seed * count**2 : (seed + 1) * count**2]
        ms, cost = highs(costs, count, seed % 2 == 1, kind in ASYMMETRIC_KINDS)
        if abs(cost - result.cost) > 1e-6 * cost:
            raise RuntimeError(f"seed {seed}: HiGHS finds {cost}, Wendway {result.cost}")
        times.append(ms)
    return times


def proof_rows(bench: Bench) -> Iterator[list[object]]:
    for kind, stops, seeds, shared in PROOFS:
        results = ours(bench, kind, stops + 1, seeds)
        times = [result.ms for result in results]
        peer = highs_times(bench, kind, stops + 1, results[:shared])
        yield [
            kind,
            stops,
            f"{sum(result.proved for result in results)}/{seeds}",
            mean(times),
            bench.units(mean(times)),
            bench.units(max(times)),
            bench.units(mean(peer)) if peer else None,
            sum(peer) / sum(times[:shared]) if peer else None,
        ]


def large_rows(bench: Bench) -> Iterator[list[object]]:
    for kind in LARGE_KINDS:
        [result] = ours(bench, kind, 1000, 1)
        yield [kind, 100 * (result.cost / result.bound - 1), result.ms, bench.units(result.ms)]


def quest_rows(bench: Bench) -> Iterator[list[object]]:
    for princesses in (5, 20, 50, 100):
        times = []
        for seed in range(bench.seed, bench.seed + 3):
            quest = bench.scratch / "quest.txt"
            recipe = ("--size", "100x100", "--princesses", princesses, "--seed", seed)
            quest.write_text(bench.run(bench.command, "generate", "quest", *recipe))
            times.append(bench.process("quest", quest, "--json", "--threads", 1, runs=2)[0])
        yield [princesses, mean(times), bench.units(mean(times))]


def run(bench: Bench) -> None:
    table(
        "Proving a tour, from its matrix",
        ["costs", "stops", "proved", "ms", "units", "worst", "HiGHS units", "speed-up"],
        proof_rows(bench),
    )
    table(
        "1,000 stops, from the matrix",
        ["costs", "% over the bound", "ms", "units"],
        large_rows(bench),
    )
    table(
        "A 100x100 quest, whole process",
        ["princesses", "ms", "units"],
        quest_rows(bench),
    )
