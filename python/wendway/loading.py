"""Opening any map."""

import os
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from . import _core
from .grids import Grid
from .levels import Level
from .pictures import StrPath
from .quests import Quest
from .worlds import World

Legend: TypeAlias = str | Mapping[str, float | Literal["wall"]] | None

CLASSES: dict[str, type[Grid | World]] = {
    "grid": Grid,
    "level": Level,
    "quest": Quest,
    "world": World,
}


def legend(costs: Legend) -> str | None:
    if isinstance(costs, Mapping):
        return ",".join(f"{character}={cost}" for character, cost in costs.items())
    return costs


def wrapped(handle: _core.Handle, origin: tuple[Any, ...]) -> Grid | World:
    made = CLASSES[_core.describe(handle)["kind"]]._around(handle)
    if isinstance(made, World):
        made._origin = origin
    return made


def load(
    path: StrPath,
    *,
    format: str | None = None,
    costs: Legend = None,
    dimension: Literal["overworld", "nether", "end"] | None = None,
) -> Any:
    """Opens a file, a save's folder or a level code as a Grid, Level, Quest or World.

    The content tells the format. `costs` gives characters their costs, as in {"S": 3, "T": "wall"}.
    """
    name = os.fsencode(os.path.expanduser(path))
    name = os.path.abspath(name) if os.path.exists(name) else name  # so that a pickle finds it
    try:
        arguments = name, format, legend(costs), dimension
        return wrapped(_core.open_map(*arguments), ("open_map", *arguments))
    except OSError as error:
        raise (OSError if os.path.exists(name) else FileNotFoundError)(*error.args) from None


def loads(content: str | bytes, *, format: str | None = None, costs: Legend = None) -> Any:
    """The same for a file's content."""
    arguments = content.encode() if isinstance(content, str) else content, format, legend(costs)
    return wrapped(_core.parse_map(*arguments), ("parse_map", *arguments))
