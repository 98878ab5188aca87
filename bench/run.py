"""Runs the benchmarks. Each bench/bench_AREA.py has a `run(bench)` that prints its tables."""

import argparse
import importlib
import random
import tempfile
from pathlib import Path

from harness import Bench


def main() -> None:
    known = sorted(path.stem[len("bench_") :] for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: fresh")
    parser.add_argument("areas", nargs="*", default=known, help=f"any of: {' '.join(known)}")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch), arguments.seed)
        print(f"The seed is {bench.seed}.")
        if not bench.data:
            print("No public test data (set WENDWAY_DATA): generated inputs stand in for it.")
        print(
            f"One unit, a textbook A* on {bench.uniform_maps[0].stem}, is {bench.unit_ms:.2f} ms."
        )
        for area in arguments.areas:
            importlib.import_module(f"bench_{area}").run(bench)


if __name__ == "__main__":
    main()
