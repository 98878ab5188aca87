"""What every benchmark shares: inputs, the unit of time, running programs, printing tables."""

import csv
import importlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import inputs

ROOT = Path(__file__).resolve().parents[1]
UNIFORM_MAPS = [
    "dao/brc202d",
    "dao/den520d",
    "da2/w_woundedcoast",
    "bg/AR0602SR",
    "sc1/Aftershock",
    "street/Paris_1_512",
    "maze1/maze512-1-0",
    "mazewide/maze512-8-0",
    "rooms/16room_000",
    "random/random512-40-0",
]
SAVE_CHUNKS = 24  # along each side of the generated save

Query = tuple[str, str]
Routes = dict[Path, dict[str, list[Query]]]


class Bench:
    def __init__(self, build: Path, scratch: Path, seed: int) -> None:
        self.build = build
        self.scratch = scratch
        self.seed = seed  # of every generated input
        self.command = build / "wendway"
        folder = (ROOT / os.environ.get("WENDWAY_DATA", "../shared/data")).resolve()
        self.data = folder if folder.is_dir() else None

    def run(self, *arguments: object) -> str:
        """A program's output. Status 1, which means no route, is no failure."""
        done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{arguments}: {done.stderr}")
        return done.stdout

    def wendway(self, *arguments: object) -> Any:
        """What the command prints with --json."""
        return json.loads(self.run(self.command, *arguments, "--json"))

    @cached_property
    def package(self) -> Any:
        """The Python package that `make wheel` built."""
        sys.path.insert(0, str(self.build / "site"))
        return importlib.import_module("wendway")

    def program(self, name: str) -> Path:
        """The program built from bench/NAME.c."""
        return self.build / "bench" / f"bench_{name}"

    def process(self, *arguments: object, runs: int = 5) -> tuple[float, float]:
        """The best wall time in milliseconds of the whole command, and its peak memory in MiB."""
        times = []
        for _ in range(runs):
            began = time.perf_counter()
            subprocess.run([self.command, *map(str, arguments)], stdout=subprocess.DEVNULL)
            times.append((time.perf_counter() - began) * 1e3)
        # A child of this process would start from this process's own peak.
        peak = self.scratch / "peak"
        self.run("time", "-q", "-f", "%M", "-o", peak, self.command, *arguments)
        return min(times), int(peak.read_text()) / 1024

    def sample(self, scenario: Path, count: int) -> Path:
        """A scenario file with about `count` evenly spaced queries of `scenario`."""
        header, *rows = scenario.read_text().splitlines()
        sample = self.scratch / f"{count}-{scenario.name}"
        sample.write_text("\n".join([header, *rows[:: max(1, len(rows) // count)]]) + "\n")
        return sample

    @cached_property
    def uniform_maps(self) -> list[Path]:
        """Moving AI maps, each with its scenario beside it."""
        if not self.data:
            return inputs.uniform_maps(self.scratch, self.seed)
        return [self.data / f"movingai/{name}.map" for name in UNIFORM_MAPS]

    @cached_property
    def terrain_maps(self) -> list[Path]:
        """The same, with regions of swamp, water and trees."""
        if not self.data:
            return inputs.terrain_maps(self.scratch, self.seed)
        return sorted(self.data.glob("movingai/wc3/*.map"))

    @cached_property
    def saves(self) -> dict[str, Path]:
        if not self.data:
            return {"hills": inputs.write_save(self.scratch / "hills", SAVE_CHUNKS, self.seed)}
        regions = sorted(self.data.glob("minecraft/worlds/*/region"))
        return {region.parent.name: region.parent for region in regions}

    @cached_property
    def world_routes(self) -> Routes:
        """The queries of each save that has any, in the sets d30, d100 and d300 by distance."""
        if not self.data:
            sets = {
                f"d{length}": inputs.surface_routes(SAVE_CHUNKS, self.seed, length, 10)
                for length in (30, 100, 300)
            }
            return {self.saves["hills"]: sets}
        routes: Routes = {}
        with open(self.data / "minecraft/worlds/routes.tsv") as rows:
            for row in csv.DictReader(rows, delimiter="\t"):
                sets = routes.setdefault(self.saves[row["world"]], {})
                sets.setdefault(row["set"], []).append((row["from"], row["to"]))
        return routes

    def yardstick_us(self, map_file: Path, scenario: Path, *options: object) -> float:
        """The textbook A*'s mean microseconds a query."""
        return float(self.run(self.program("yardstick"), map_file, scenario, *options).split()[-1])

    @cached_property
    def unit_ms(self) -> float:
        """The yardstick's mean query on the first uniform map, measured now."""
        map_file = self.uniform_maps[0]
        scenario = self.sample(map_file.with_suffix(".map.scen"), 250)
        return self.yardstick_us(map_file, scenario) / 1e3

    def units(self, milliseconds: float) -> float:
        return milliseconds / self.unit_ms


def best_ms(call: Callable[[], object], seconds: float = 0.3) -> float:
    """The best of as many runs as fit the time; at least one."""
    times: list[float] = []
    while sum(times) < seconds:
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times) * 1e3


def show(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return str(value)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table."""
    lines = [list(header), *([show(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n### {title}\n")
    for line in lines:
        cells = (text.ljust(width) for text, width in zip(line, widths, strict=True))
        print("|", " | ".join(cells), "|", flush=True)
