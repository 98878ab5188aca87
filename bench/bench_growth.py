"""How each command's time and memory grow when its input is ten times the usual."""

import math
import random
import resource
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, table


@dataclass
class Inputs:
    """Files of `times` the usual size, each made when it is first asked for."""

    bench: Bench
    times: int

    def side(self, usual: int) -> int:
        return round(usual * math.sqrt(self.times))

    def square(self, usual: int) -> str:
        return f"{self.side(usual)}x{self.side(usual)}"

    def path(self, name: str) -> Path:
        return self.bench.scratch / f"{self.times}-{name}"

    def written(self, name: str, text: Callable[[random.Random], str]) -> Path:
        if not self.path(name).exists():
            self.path(name).write_text(text(random.Random(name)))
        return self.path(name)

    def generated(self, name: str, *arguments: object) -> Path:
        if not (path := self.path(name)).exists():
            self.bench.run(self.bench.command, "generate", *arguments, "--seed=1", "-o", path)
        return path

    def maze(self, extension: str = "txt") -> Path:
        return self.generated(f"maze.{extension}", "maze", "--size", self.square(256))

    def level(self) -> Path:
        return self.generated("level", "level", "--size", self.square(256))

    def quest(self, side: int, princesses: int) -> Path:
        options = ("--size", f"{side}x{side}", "--princesses", princesses)
        return self.generated(f"{side}-{princesses}.quest", "quest", *options)

    def cave(self) -> Path:
        return self.generated("cave.schem", "cave", "--size", self.cave_size())

    def cave_size(self) -> str:
        return f"{self.side(128)}x48x{self.side(128)}"

    def cells(self, name: str, choices: str, separator: str = "", usual: int = 512) -> Path:
        """Random cells, with an open way round the edge."""
        side = self.side(usual)

        def text(chance: random.Random) -> str:
            rows = (["1", *chance.choices(choices, k=side - 2), "1"] for _ in range(side - 2))
            return "\n".join(map(separator.join, [["1"] * side, *rows, ["1"] * side]))

        return self.written(name, text)

    def scattered(self) -> Path:
        return self.cells("scattered.txt", "111#")

    def across_world(self) -> list[object]:
        if not (path := self.path("world.schem")).exists():
            plan = self.cells("world.txt", "111#", usual=192)
            self.bench.run(self.bench.command, "convert", plan, "-o", path)
        return [path, *self.corners(192)]

    def costs(self) -> Path:
        return self.cells("costs.csv", "123456789", ",")

    def corners(self, usual: int = 512) -> list[str]:
        return ["--from=0,0", f"--to={self.side(usual) - 1},{self.side(usual) - 1}"]

    def places(self, count: int, on_a_line: int, rooms: int) -> Path:
        """Lines of random rooms of a maze."""

        def line(chance: random.Random) -> str:
            return " ".join(str(2 * chance.randrange(rooms) + 1) for _ in range(2 * on_a_line))

        name = f"{count}-{on_a_line}-{rooms}.places"
        return self.written(name, lambda chance: "\n".join(line(chance) for _ in range(count)))


Case = Callable[[Inputs], list[object]]


def usual(inputs: Inputs) -> Inputs:
    return Inputs(inputs.bench, 1)


CONTOUR = ["--from=1,1", "--facing=south", "--surface=west", "--json"]

# A name says what is ten times as large, where that is not the map.
CASES: dict[str, Case] = {
    "info, text maze": lambda i: ["info", i.maze()],
    "info, table": lambda i: ["info", i.costs()],
    "info, level": lambda i: ["info", i.level()],
    "info, schematic": lambda i: ["info", i.cave()],
    "route, text maze": lambda i: ["route", i.maze(), "--json"],
    "route, PNG maze": lambda i: ["route", i.maze("png"), "--json"],
    "route, level": lambda i: ["route", i.level(), "--json"],
    "route, scattered walls": lambda i: ["route", i.scattered(), *i.corners(), "--neighbors=8"],
    "route, costs": lambda i: ["route", i.costs(), *i.corners()],
    "route --smooth": lambda i: ["route", i.scattered(), *i.corners(), "--neighbors=8", "--smooth"],
    "route --trace": lambda i: ["route", i.maze(), "--trace", "--json"],
    "route, world": lambda i: ["route", *i.across_world()],
    "route --dig --place 4": lambda i: ["route", *i.across_world(), "--dig", "--place=4"],
    "batch, 50 queries": lambda i: ["batch", i.maze(), i.places(50, 2, i.side(256))],
    "batch: queries": lambda i: ["batch", usual(i).maze(), i.places(2000 * i.times, 2, 256)],
    "prepare, maze": lambda i: ["prepare", i.maze()],
    "prepare, costs": lambda i: ["prepare", i.costs()],
    "field": lambda i: ["field", i.costs(), "--from=0,0", "--json"],
    "tour, 10 stops": lambda i: ["tour", i.maze(), "--stops", i.places(10, 1, i.side(256))],
    "tour: stops": lambda i: ["tour", usual(i).maze(), "--stops", i.places(10 * i.times, 1, 256)],
    "quest": lambda i: ["quest", i.quest(i.side(256), 5)],
    "quest: princesses": lambda i: ["quest", i.quest(100, 10 * i.times)],
    "contour": lambda i: ["contour", i.maze(), *CONTOUR],
    "show, as PNG": lambda i: ["show", i.maze(), "--scale=1", "-o", i.path("shown.png")],
    "show, as SVG": lambda i: ["show", i.maze(), "-o", i.path("shown.svg")],
    "show, schematic": lambda i: ["show", i.cave(), "--scale=1", "-o", i.path("shown.png")],
    "convert, to a code": lambda i: ["convert", i.maze(), "--format=code"],
    "convert, to a table": lambda i: ["convert", i.costs(), "--format=table"],
    "convert, schematic": lambda i: ["convert", i.cave(), "--format=schem"],
    "generate maze": lambda i: ["generate", "maze", "--size", i.square(512), "--seed=1"],
    "generate level": lambda i: ["generate", "level", "--size", i.square(256), "--seed=1"],
    "generate quest": lambda i: ["generate", "quest", "--size", i.square(256), "--seed=1"],
    "generate cave": lambda i: ["generate", "cave", "--size", i.cave_size(), "--seed=1"],
}


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1e3


def measure(bench: Bench, arguments: list[object]) -> tuple[float, float]:
    """CPU milliseconds, which other work on the machine hardly moves, and peak MiB."""
    peak, times = bench.scratch / "peak", list[float]()
    quietly = ("sh", "-c", 'exec "$@" >/dev/null', "sh")
    while len(times) < 3 and sum(times) < 300:
        before = children_cpu_ms()
        bench.run(*quietly, "time", "-q", "-f", "%M", "-o", peak, bench.command, *arguments)
        times.append(children_cpu_ms() - before)
    return min(times), int(peak.read_text()) / 1024


def run(bench: Bench) -> None:
    idle_ms = measure(bench, ["--version"])[0]
    rows = []
    for name, case in CASES.items():
        (ms, mib), (more_ms, more_mib) = (measure(bench, case(Inputs(bench, n))) for n in (1, 10))
        ms, more_ms = max(ms - idle_ms, 0.1), more_ms - idle_ms
        rows.append([name, ms, more_ms, more_ms / ms, more_mib, more_mib / mib])
    header = ["command", "usual, ms", "ten times, ms", "time ratio", "MiB then", "memory ratio"]
    table("Ten times the input, in CPU time beyond starting up", header, rows)
