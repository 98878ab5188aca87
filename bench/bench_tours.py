"""Tours and quests: the solver beside HiGHS on the same matrices, and the whole quest command."""

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

import highspy
from harness import Bench, table

# Kind of matrix, stops besides the start, seeds, how many of them HiGHS gets too, target in units.
PROOFS = [
    ("quest", 20, 20, 4, "5"),
    ("quest", 50, 20, 4, "25"),
    ("quest", 100, 20, 2, "100, worst 250"),
    ("crowded", 100, 10, 0, "100, worst 250"),
    ("maze", 100, 10, 0, "100, worst 250"),
    ("terrain", 50, 10, 2, "25"),
    ("hills", 50, 10, 2, "25"),
]
LARGE_KINDS = ["quest", "maze", "plane", "terrain"]


@dataclass
class Result:
    ms: float
    cost: float
    bound: float
    proved: bool


def ours(bench: Bench, kind: str, stops: int, seeds: int) -> list[Result]:
    """Also leaves the matrices in the scratch folder."""
    lines = bench.run(bench.program("tours"), kind, stops, 0, seeds, bench.scratch / "matrices")
    rows = [[float(word) for word in line.split()] for line in lines.splitlines()]
    return [Result(ms, cost, bound, bool(proved)) for ms, cost, bound, proved in rows]


def parts(count: int, legs: Sequence[tuple[int, int]]) -> Iterator[set[int]]:
    """The connected parts of a graph."""
    part_of = {node: {node} for node in range(count)}
    for a, b in legs:
        joined = part_of[a] | part_of[b]
        part_of.update(dict.fromkeys(joined, joined))
    return (part for node, part in part_of.items() if node == min(part))


def highs(costs: Sequence[float], count: int, closed: bool) -> tuple[float, float]:
    """Milliseconds in the solver, and the optimum: an integer program with a variable for each
    directed leg, solved again with cuts for as long as it has subtours."""
    legs = [(a, b) for a in range(count) for b in range(count) if a != b]
    model = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)):
        model.setOptionValue(option, value)
    for index, (a, b) in enumerate(legs):
        model.addCol(costs[a * count + b] if b or closed else 0, 0, 1, 0, [], [])
        model.changeColIntegrality(index, highspy.HighsVarType.kInteger)

    def limit(least: int, most: int, chosen: list[int]) -> None:
        model.addRow(least, most, len(chosen), chosen, [1] * len(chosen))

    for node in range(count):
        for end in (0, 1):
            limit(1, 1, [index for index, leg in enumerate(legs) if leg[end] == node])
    seconds = 0.0
    while True:
        began = time.perf_counter()
        model.run()
        seconds += time.perf_counter() - began
        values = model.getSolution().col_value
        found = list(parts(count, [leg for leg, x in zip(legs, values, strict=True) if x > 0.5]))
        if len(found) == 1:
            return seconds * 1e3, model.getObjectiveValue()
        for part in found:
            limit(0, len(part) - 1, [i for i, leg in enumerate(legs) if part.issuperset(leg)])


def highs_times(bench: Bench, count: int, results: Sequence[Result]) -> list[float]:
    """Solves the matrices that `ours` left, and checks that the optima agree."""
    matrices = array("d", (bench.scratch / "matrices").read_bytes())
    times = []
    for seed, result in enumerate(results):
        ms, cost = highs(matrices[seed * count**2 : (seed + 1) * count**2], count, seed % 2 == 1)
        if abs(cost - result.cost) > 1e-6 * cost:
            raise RuntimeError(f"seed {seed}: HiGHS finds {cost}, Wendway {result.cost}")
        times.append(ms)
    return times


def proof_rows(bench: Bench) -> Iterator[list[object]]:
    for kind, stops, seeds, shared, target in PROOFS:
        results = ours(bench, kind, stops + 1, seeds)
        times = [result.ms for result in results]
        peer = highs_times(bench, stops + 1, results[:shared])
        yield [
            kind,
            stops,
            f"{sum(result.proved for result in results)}/{seeds}",
            mean(times),
            bench.units(mean(times)),
            bench.units(max(times)),
            target,
            bench.units(mean(peer)) if peer else None,
            sum(peer) / sum(times[:shared]) if peer else None,
        ]


def large_rows(bench: Bench) -> Iterator[list[object]]:
    for kind in LARGE_KINDS:
        [result] = ours(bench, kind, 1000, 1)
        yield [kind, 100 * (result.cost / result.bound - 1), result.ms, bench.units(result.ms)]


def quest_rows(bench: Bench) -> Iterator[list[object]]:
    for princesses, target in ((5, 2), (20, 5), (50, 25), (100, 100)):
        times = []
        for seed in range(3):
            quest = bench.scratch / "quest.txt"
            recipe = ("--size", "100x100", "--princesses", princesses, "--seed", seed)
            quest.write_text(bench.run(bench.command, "generate", "quest", *recipe))
            times.append(bench.process("quest", quest, "--json", "--threads", 1, runs=2)[0])
        yield [princesses, mean(times), bench.units(mean(times)), target]


def run(bench: Bench) -> None:
    table(
        "Proving a tour, from its matrix",
        ["costs", "stops", "proved", "ms", "units", "worst", "target", "HiGHS units", "speed-up"],
        proof_rows(bench),
    )
    table(
        "1,000 stops, from the matrix (target: 2% in 500 units)",
        ["costs", "% over the bound", "ms", "units"],
        large_rows(bench),
    )
    table(
        "A 100x100 quest, whole process",
        ["princesses", "ms", "units", "target"],
        quest_rows(bench),
    )
