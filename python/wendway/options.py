"""The keyword options of each kind of call. Most come from the C library's declarations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from . import _core, _declared
from ._declared import (
    CaveOptions,
    ContourOptions,
    LevelOptions,
    MazeOptions,
    QuestOptions,
    QuestRecipe,
    ReadOptions,
    Reporting,
    TourOptions,
)
from .arrays import boxes, grid_points

__all__ = [
    "Abilities",
    "BatchOptions",
    "CaveOptions",
    "ContourOptions",
    "FieldOptions",
    "GridTourOptions",
    "LevelOptions",
    "MatrixOptions",
    "MazeOptions",
    "Movement",
    "PrepareOptions",
    "QuestOptions",
    "QuestRecipe",
    "ReadOptions",
    "Reporting",
    "RouteOptions",
    "Threaded",
    "TourOptions",
    "WorldBatchOptions",
    "WorldFieldOptions",
    "WorldPrepareOptions",
    "WorldRouteOptions",
    "WorldTourOptions",
]


class Threaded(Reporting, total=False):
    threads: int


class Preparing(TypedDict, total=False):
    prepare: Literal["auto", "never", "always"]
    """Whether to build an index first. By default, if the batch will repay it."""


class Spacing(TypedDict, total=False):
    spacing: Sequence[float]
    """The sides of a cell along the array's axes: (dy, dx), or in a volume (dz, dy, dx)."""


class Movement(_declared.Movement, Spacing, total=False):
    pass


class RouteOptions(_declared.RouteOptions, Spacing, total=False):
    pass


class FieldOptions(_declared.FieldOptions, Spacing, total=False):
    pass


class MatrixOptions(_declared.MatrixOptions, Spacing, total=False):
    pass


class PrepareOptions(_declared.PrepareOptions, Spacing, total=False):
    pass


class GridTourOptions(_declared.GridTourOptions, Spacing, total=False):
    pass


class BatchOptions(_declared.BatchOptions, Spacing, Preparing, total=False):
    pass


class Abilities(_declared.Abilities, Reporting, total=False):
    mode: Literal["survival", "creative"]
    """`creative` in the game's words."""


class WorldRouteOptions(_declared.PlanOptions, _declared.Goal, Abilities, total=False):
    column: bool
    """Let each goal be at any height."""


class WorldBatchOptions(_declared.WorldBatchOptions, WorldRouteOptions, Preparing, total=False):
    pass


class WorldPrepareOptions(Abilities, Threaded, total=False):
    pass


class WorldFieldOptions(_declared.WorldFieldOptions, Abilities, total=False):
    pass


class WorldTourOptions(_declared.WorldTourOptions, Abilities, total=False):
    pass


def packed_names(pack: Callable[[str], bytes], names: str | Sequence[str] | None) -> bytes:
    return b"".join(map(pack, [names] if isinstance(names, str) else names or []))


def pack_list(item_type: str, value: Any) -> bytes:
    """The bytes of a list option, by the C type of its items. `_core` calls this."""
    if item_type == "ww_point":
        return grid_points(value).tobytes()
    if item_type == "ww_box":
        return boxes(value)
    return packed_names(_core.pack_tool if item_type == "ww_tool" else _core.pack_block, value)


def without_mode(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with `creative` in place of `mode`."""
    plain = dict(options)
    mode = plain.pop("mode", None)
    if mode not in (None, "survival", "creative"):
        raise ValueError(f"mode must be 'survival' or 'creative', not {mode!r}")
    return plain if mode is None else plain | {"creative": mode == "creative"}
