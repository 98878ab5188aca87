"""Reading maps, and the whole command from start to exit."""

import random
from pathlib import Path

from harness import ROOT, Bench, table

SIDE = 16384


def write_map(path: Path, side: int, seed: int) -> Path:
    """A Moving AI map of halls, with a door in each wall between them."""
    chance = random.Random(seed)
    hall = (b"." * 63 + b"@") * (side // 64)
    with path.open("wb") as file:
        file.write(f"type octile\nheight {side}\nwidth {side}\nmap\n".encode())
        for _ in range(side // 64):
            rows = [*(bytearray(hall) for _ in range(63)), bytearray(b"@" * side)]
            for left in range(0, side, 64):
                rows[chance.randrange(63)][left + 63] = ord(".")
                rows[63][left + chance.randrange(63)] = ord(".")
            file.write(b"\n".join(rows) + b"\n")
    return path


def write_cluttered_map(path: Path, side: int, seed: int) -> Path:
    """A quarter of the cells are walls, but none in the first and last rows."""
    chance = random.Random(seed)
    symbols = b"@" * 64 + b"." * 192
    with path.open("wb") as file:
        file.write(f"type octile\nheight {side}\nwidth {side}\nmap\n".encode())
        for y in range(side):
            is_open = y in (0, side - 1)
            file.write(
                (b"." * side if is_open else chance.randbytes(side).translate(symbols)) + b"\n"
            )
    return path


def write_table(path: Path, side: int, seed: int) -> Path:
    chance = random.Random(seed)
    rows = (",".join(f"{chance.uniform(1, 9):.2f}" for _ in range(side)) for _ in range(side))
    path.write_text("\n".join(rows) + "\n")
    return path


def reading(bench: Bench) -> None:
    halls = write_map(bench.scratch / "halls.map", 512, bench.seed)
    maps = {"Moving AI": halls, "table": write_table(bench.scratch / "noise.csv", 512, bench.seed)}
    for name, file in (("text", "halls.txt"), ("PNG", "halls.png")):
        maps[name] = bench.scratch / file
        bench.run(bench.command, "convert", halls, "-o", maps[name])
    query = bench.scratch / "short.queries"
    query.write_text("0 0 5 5\n")
    rows = []
    for name, path in maps.items():
        runs = [bench.wendway("batch", path, query) for _ in range(5)]
        ms = min(run["load_ms"] + run["prepare_ms"] + run["query_ms"] for run in runs)
        rows.append([name, ms, bench.units(ms)])
    table("Reading 512x512 and a first short route", ["format", "ms", "units"], rows)


def whole_process(bench: Bench) -> None:
    huge = write_map(bench.scratch / "huge.map", SIDE, bench.seed)
    cluttered = write_cluttered_map(bench.scratch / "cluttered.map", SIDE, bench.seed)
    corner = f"{SIDE - 2},{SIDE - 2}"
    across = ("--from", "0,0", "--to", f"{SIDE - 1},{SIDE - 1}")
    cases: list[tuple[str, list[object], int]] = [
        ("a small text maze", [ROOT / "examples/maze.txt"], 30),
        (f"{SIDE}x{SIDE}, corner to corner", [huge, "--from", "0,0", "--to", corner], 1),
        ("the same with walls scattered on a quarter of it", [cluttered, *across], 1),
    ]
    if bench.data:
        image = bench.data / "mazes/combo6k.png"
        picture = bench.scratch / "solved.png"
        cases.append(("combo6k.png", [image, "--json"], 2))
        cases.append(("combo6k.png, drawn as a PNG", [image, "-o", picture], 1))
    rows = []
    for name, arguments, runs in cases:
        ms, mib = bench.process("route", *arguments, runs=runs)
        rows.append([name, ms, bench.units(ms), mib])
    huge.unlink()
    cluttered.unlink()
    table("A route, whole process", ["map", "ms", "units", "MiB"], rows)


def run(bench: Bench) -> None:
    reading(bench)
    whole_process(bench)
