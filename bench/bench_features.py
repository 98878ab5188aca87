"""Each feature through each interface, from a file to the answer, on a small and a large input.

features.c and features.js do the same work as `by_python`, and all three must agree."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bench_maps import write_table
from harness import ROOT, Bench, best_ms, table


class Case(NamedTuple):
    title: str
    feature: str
    file: Path | str  # empty for a generator
    numbers: Sequence[int]  # coordinates; for a generator, its side and seed
    command: Sequence[object]


def places(numbers: Sequence[int], size: int) -> list[Sequence[int]]:
    return [numbers[i : i + size] for i in range(0, len(numbers), size)]


def spelt(numbers: Sequence[int], size: int) -> list[str]:
    return [",".join(map(str, place)) for place in places(numbers, size)]


def generated(bench: Bench, name: str, *recipe: object) -> tuple[Path, Any]:
    file = bench.scratch / name
    return file, bench.wendway("generate", *recipe, "--seed", bench.seed, "-o", file)


def grid_cases(bench: Bench, rooms: int) -> Iterator[Case]:
    maze, _ = generated(bench, "maze.txt", "maze", "--size", f"{rooms}x{rooms}", "--braid", 0.2)
    costs = write_table(bench.scratch / "costs.csv", 2 * rooms + 1, bench.seed)
    draw = random.Random(bench.seed)
    stops = [2 * draw.randrange(rooms) + 1 for _ in range(400)]
    ends = [1, 1, 2 * rooms - 1, 2 * rooms - 1]
    queries, out = bench.scratch / "queries.txt", bench.scratch / "out"
    queries.write_text("\n".join(spelt(stops, 4)).replace(",", " "))
    first, *via = spelt(stops[:24], 2)
    between = ("--from", "1,1", "--to", spelt(ends, 2)[1])
    along = ("--from", "1,1", "--facing", "south", "--surface", "west")
    size = f", {2 * rooms + 1} a side"
    for title, feature, file, numbers, verb, options in [
        ("route in a maze", "route", maze, ends, "route", between),
        ("route over costs", "route", costs, ends, "route", between),
        ("100 routes", "batch", maze, stops, "batch", [queries]),
        ("prepare", "prepare", maze, [], "prepare", ["-o", out]),
        ("field over costs", "field", costs, ends, "field", ["--from", "1,1"]),
        ("tour of 12 stops", "tour", maze, stops[:24], "tour", ["--from", first, "--via", *via]),
        ("contour", "contour", maze, [], "contour", along),
        ("draw as SVG", "draw", maze, [], "show", ["-o", out.with_suffix(".svg")]),
        ("convert", "convert", maze, [], "convert", ["-o", out.with_suffix(".map")]),
    ]:
        yield Case(title + size, feature, file, numbers, [verb, file, *options])
    recipe = ["generate", "maze", "--size", f"{rooms}x{rooms}", "--seed", bench.seed]
    yield Case("generate a maze" + size, "maze", "", [rooms, bench.seed], recipe)


def other_cases(bench: Bench, side: int) -> Iterator[Case]:
    size = f", {side} a side"
    recipe = ["quest", "--size", f"{side}x{side}", "--princesses", side // 4]
    quest, _ = generated(bench, "quest.txt", *recipe)
    yield Case(f"quest of {side // 4} princesses" + size, "quest", quest, [], ["quest", quest])
    recipe = ["cave", "--size", f"{side}x{side}x{side}"]
    cave, made = generated(bench, "cave.schem", *recipe)
    ends = made["from"] + made["to"]
    start, goal = spelt(ends, 3)
    route = ["route", cave, "--from", start, "--to", goal]
    yield Case("route in a cave" + size, "world", cave, ends, route)
    generate = ["generate", *recipe, "--seed", bench.seed, "-o", cave]
    yield Case("generate a cave" + size, "cave", "", [side, bench.seed], generate)


def by_python(wendway: Any, case: Case) -> Callable[[], Any]:
    numbers = case.numbers
    points = [tuple(place[::-1]) for place in places(numbers, 2)]
    features: dict[str, Callable[[Any], Any]] = {
        "route": lambda grid: grid.route(*points).cost,
        "prepare": lambda grid: grid.prepare(),
        "batch": lambda grid: grid.routes(points[::2], points[1::2]).costs[-1],
        "field": lambda grid: grid.field(points[:1])[points[1]],
        "tour": lambda grid: grid.tour(points[0], points[1:]).cost,
        "quest": lambda quest: quest.solve().time,
        "contour": lambda grid: len(grid.contour((1, 1), "south", "west").path),
        "draw": lambda grid: grid.draw().svg(),
        "convert": lambda grid: grid.convert("movingai"),
        "world": lambda world: world.route(*places(numbers, 3)).cost,
        "maze": lambda _: wendway.generate_maze(numbers[0], numbers[0], seed=numbers[1]),
        "cave": lambda _: wendway.generate_cave(*[numbers[0]] * 3, seed=numbers[1]),
    }
    return lambda: features[case.feature](case.file and wendway.load(case.file))


def measure(bench: Bench, case: Case) -> list[object]:
    arguments = (case.feature, case.file, *case.numbers)
    c, answer = map(float, bench.run(bench.program("features"), *arguments).split())
    js, js_answer = map(float, bench.run("node", ROOT / "bench/features.js", *arguments).split())
    call = by_python(bench.package, case)
    for other in (js_answer, call()) if answer else ():
        if not math.isclose(other, answer, rel_tol=1e-6):
            raise RuntimeError(f"{case.title}: C finds {answer}, another interface {other}")
    bench.run(bench.command, *case.command)  # raises if it is refused
    return [case.title, c, bench.process(*case.command, runs=3)[0], best_ms(call, 0.2), js]


def run(bench: Bench) -> None:
    rows = []
    for rooms, side in ((16, 16), (256, 128)):
        rows += [measure(bench, case) for case in grid_cases(bench, rooms)]
        rows += [measure(bench, case) for case in other_cases(bench, side)]
    title = "Each feature through each interface, from a file, in ms; JavaScript has one thread"
    table(title, ["work", "C", "command", "Python", "JavaScript"], rows)
