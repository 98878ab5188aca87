"""Opening any map."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from . import _core
from .arrays import listed_text
from .grids import Grid
from .levels import Level
from .options import ReadOptions
from .pictures import StrPath
from .quests import Quest
from .worlds import World

CLASSES: dict[str, type[Grid | World]] = {
    "grid": Grid,
    "level": Level,
    "quest": Quest,
    "world": World,
}


def with_legend(options: ReadOptions) -> dict[str, Any]:
    """The options, with any mapping of costs written as the library reads it."""
    costs = options.get("costs")
    if not isinstance(costs, Mapping):
        return dict(options)
    return {**options, "costs": ",".join(f"{symbol}={cost}" for symbol, cost in costs.items())}


def wrapped(handle: _core.Handle, origin: tuple[Any, ...]) -> Grid | World:
    made = CLASSES[_core.describe(handle)["kind"]]._around(handle)
    if isinstance(made, World):
        made._origin = origin
    return made


def load(path: StrPath, **options: Unpack[ReadOptions]) -> Any:
    """Opens a file, a save's folder or a level code as a Grid, Level, Quest or World.

    The content tells the format. `costs` gives characters their costs, as in {"S": 3, "T": "wall"}.
    """
    name = os.fsencode(os.path.expanduser(path))
    name = os.path.abspath(name) if os.path.exists(name) else name  # so that a pickle finds it
    try:
        arguments = name, with_legend(options)
        return wrapped(_core.open_map(*arguments), ("open_map", *arguments))
    except OSError as error:
        raise (OSError if os.path.exists(name) else FileNotFoundError)(*error.args) from None


def loads(content: str | bytes | Sequence[str], **options: Unpack[ReadOptions]) -> Any:
    """The same for a file's content, or a list of a maze's rows."""
    data: Any = content.encode() if isinstance(content, str) else listed_text(content) or content
    arguments = data, with_legend(options)
    return wrapped(_core.parse_map(*arguments), ("parse_map", *arguments))
