"""Decoding saves, and tracing contours."""

from harness import Bench, table


def best(bench: Bench, *arguments: object) -> list[float]:
    """The figures of the quickest of five runs."""
    runs = (bench.run(bench.program("saves"), *arguments).split() for _ in range(5))
    return min(([float(figure) for figure in run] for run in runs), key=lambda run: run[1])


def decoding(bench: Bench) -> None:
    rows = []
    for name, world in bench.saves.items():
        chunks, total, unpacking, kept = best(bench, world / "region")
        rows.append((name, int(chunks), total, total / unpacking, kept / chunks / 1024))
    header = ("world", "chunks", "ms", "x decompression", "KiB a chunk")
    table("Decoding every chunk from disk, on one thread", header, rows)


def contours(bench: Bench) -> None:
    choices, spent = best(bench)
    rows = [("library, in a slice of noise", int(choices), spent)]
    maze = bench.scratch / "maze.txt"
    bench.run(
        bench.command, "generate", "maze", "--size", "400x400", "--seed", bench.seed, "-o", maze
    )
    start = ("contour", maze, "--from", "1,1", "--facing", "south", "--surface", "west")
    count = len(bench.wendway(*start)["path"])
    rows.append(("whole process, round a maze", count, bench.process(*start)[0]))
    rows.append(("the same, printing JSON", count, bench.process(*start, "--json")[0]))
    table(
        "Contours",
        ("work", "choices", "ms", "choices a unit"),
        [(work, count, ms, count / ms * bench.unit_ms) for work, count, ms in rows],
    )


def run(bench: Bench) -> None:
    decoding(bench)
    contours(bench)
