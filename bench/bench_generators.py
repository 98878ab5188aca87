"""Mazes, levels and caves."""

from harness import Bench, table

ALGORITHMS = ["backtracker", "eller", "sidewinder", "division", "kruskal", "prim", "wilson"]


def in_memory(bench: Bench, name: str, width: int, height: int) -> float:
    return float(bench.run(bench.program("generators"), name, width, height))


def mazes(bench: Bench) -> None:
    rows = []
    for name in ALGORITHMS:
        small, large = in_memory(bench, name, 32, 32), in_memory(bench, name, 4096, 4096)
        rows.append([name, small * 1e3, large, bench.units(large)])
    table("Mazes in memory", ["algorithm", "32x32 µs", "4096x4096 ms", "units"], rows)


def others(bench: Bench) -> None:
    cases = [
        ("backtracker with every dead end braided", "braided", 4096, 4096),
        ("Wilson, long and thin", "wilson", 4, 1_000_000),
        ("level", "level", 50, 50),
        ("cave, as deep as wide", "cave", 256, 128),
    ]
    rows = [[title, f"{w}x{h}", in_memory(bench, name, w, h)] for title, name, w, h in cases]
    table("Other generators in memory", ["work", "size", "ms"], rows)


def processes(bench: Bench) -> None:
    lines = [
        "maze --size 20x20",
        "maze --size 100x10000 --algorithm eller",
        "maze --size 100x100000 --algorithm eller",
        "level --size 10x10 --count 10000 --stats",
    ]
    rows = [
        [line, *bench.process("generate", *line.split(), "--seed", bench.seed, runs=3)]
        for line in lines
    ]
    table("wendway generate, whole process", ["arguments", "ms", "MiB"], rows)


def run(bench: Bench) -> None:
    mazes(bench)
    others(bench)
    processes(bench)
