"""Writes wendway/_declared.py, the types of the options that the C headers declare.

python write_options.py OUTPUT C_COMPILER
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

PREAMBLE = '''"""Written from include/wendway/ by python/write_options.py. Do not edit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from numpy.typing import ArrayLike


class Reporting(TypedDict, total=False):
    progress: Callable[[float | None], object] | None
    """Called now and then with the share that is done, or None. Raise from it to stop."""
'''

# Options that the package converts from a richer form, and those that are positional arguments.
CONVERTED = {"costs": 'str | Mapping[str, float | Literal["wall"]] | None', "seed": "int | None"}
POSITIONAL = {"width", "height", "depth"}

Row = dict[str, str]


def read_declarations(compiler: str) -> dict[str, list[Row]]:
    command = [compiler, "-E", "-P", "-xc", "-Iinclude", "scripts/options.json.in"]
    text = subprocess.check_output(command, cwd=ROOT, text=True).split("JSON_BEGINS")[1]
    return {name: rows for name, *rows in json.loads(re.sub(r'"\s+"', "", text))[1:]}


def class_name(struct: str) -> str:
    return struct.removeprefix("ww_").title().replace("_", "")


def python_type(row: Row) -> str:
    kind, declared = row["kind"], row["type"]
    literal = f"Literal[{json.dumps(declared.split('|'))[1:-1]}]"
    if row["name"] in CONVERTED:
        return CONVERTED[row["name"]]
    if kind == "text":
        return f"{literal if '|' in declared else 'str'} | None"
    if kind in ("list", "blocks"):
        return "str | Sequence[str]" if declared in ("ww_block", "ww_tool") else "ArrayLike"
    if kind == "number":
        return "float" if declared == "double" else "int"
    return literal if kind == "choice" else "bool"


def docstring(row: Row) -> str:
    text, initial = row["help"][0].upper() + row["help"][1:] + ".", row["default"]
    if row["kind"] == "flag" and initial in ("1", "true"):
        return f"{text} Default True."
    return f"{text} Default {initial}." if re.fullmatch(r"[\d.]*[1-9]\d*", initial) else text


def class_lines(struct: str, rows: list[Row]) -> Iterator[str]:
    bases = [class_name(row["type"]) for row in rows if row["kind"] == "group"]
    bases += ["Reporting" for row in rows if row["kind"] == "progress"]
    yield f"\n\nclass {class_name(struct)}({', '.join(bases or ['TypedDict'])}, total=False):"
    yield f'    """{struct} in C."""\n'
    for row in rows:
        if row["help"] and row["name"] not in POSITIONAL:
            yield f'    {row["name"]}: {python_type(row)}\n    """{docstring(row)}"""'


if __name__ == "__main__":
    structs = read_declarations(sys.argv[2])
    lines = (line for struct, rows in structs.items() for line in class_lines(struct, rows))
    Path(sys.argv[1]).write_text(PREAMBLE + "\n".join(lines) + "\n")
