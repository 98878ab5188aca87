"""Checks that includes point one way, as the first table of docs/architecture.md says.

A folder may include its own headers and those of the rows below it. The faces, in the top row, and
the examples may include no header of src/. The folders of cli/ have an order of their own.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLI_LAYERS = ["manual", "shell", "commands", "common"]


def read_layers() -> dict[str, int]:
    """The row of each folder of src/, counted from the top."""
    rows = re.findall(r"^\| (`src/.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {name: i for i, row in enumerate(rows) for name in re.findall(r"`src/(\w+)/`", row)}


def includes_under(*folders: str) -> Iterator[tuple[Path, str]]:
    for folder in folders:
        for file in sorted((ROOT / folder).rglob("*.[ch]")):
            for header in re.findall(r'^#include ["<](.*)[">]', file.read_text(), re.M):
                yield file.relative_to(ROOT), header


def faults() -> Iterator[str]:
    layers = read_layers()
    for folder in sorted({path.name for path in (ROOT / "src").iterdir()} ^ set(layers)):
        yield f"src/{folder}/ and the table in docs/architecture.md disagree"
    for file, header in includes_under("src"):
        own, other = file.parts[1], header.split("/")[0]
        is_above = other in layers and other != own and layers[other] <= layers.get(own, 0)
        if is_above or ".." in header:
            yield f"{file}: {header} is not from a layer below"
    for file, header in includes_under("include", "cli", "python", "examples"):
        if header.split("/")[0] in layers or ".." in header:
            yield f"{file}: {header} is not a public header"
    for file, header in includes_under("cli"):
        own, other = file.parts[1], header.split("/")[0]
        if own in CLI_LAYERS and other in CLI_LAYERS[: CLI_LAYERS.index(own)]:
            yield f"{file}: {header} is not from a layer below"
    for file, header in includes_under("include", "examples"):
        if "/internal/" in header and "internal" not in file.parts:
            yield f"{file}: {header} is not installed"
    for file in sorted((ROOT / "web").rglob("*.ts")):
        if re.search(r"from '(\.\./)+js/", file.read_text()):
            yield f"{file.relative_to(ROOT)}: the playground imports only the package, 'wendway'"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
