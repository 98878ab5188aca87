"""Cavewalk: the outline of a cave in one slice."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import Points
from .options import ContourOptions
from .pictures import Drawable

Direction: TypeAlias = Literal["north", "south", "east", "west", "up", "down"]

STATE = np.dtype([("cell", "i4", 3), ("facing", "u1"), ("surface", "u1")], align=True)


@dataclass(eq=False)
class Outline:
    """The start, then the walker's state after each choice."""

    status: str
    """One of "closed", "reached", "limit" and "left-world"."""
    island: bool
    path: Points = field(repr=False)
    facing: NDArray[np.str_] = field(repr=False)
    surface: NDArray[np.str_] = field(repr=False)


@dataclass(eq=False)
class Contour(Outline, Drawable):
    outlines: list[Outline] = field(repr=False)
    """With `all=True`: the cave's outer wall, then its islands."""


def trace_contour(
    map: _core.Handle,
    axes: tuple[int, ...],
    start: object,
    facing: Direction,
    surface: Direction,
    to: object,
    options: ContourOptions,
) -> Contour:
    """`axes` picks a point's coordinates from the library's x, y and z."""
    walk, others, names, result = _core.contour(map, start, facing, surface, to, options)
    directions = np.array(names)

    def outline(status: str, island: bool, packed: bytes) -> Outline:
        states = np.frombuffer(packed, STATE)
        path = states["cell"][:, axes].astype(np.int64)
        return Outline(
            status, island, path, directions[states["facing"]], directions[states["surface"]]
        )

    contour = Contour(**vars(outline(*walk)), outlines=[outline(*other) for other in others])
    contour._map, contour._result = map, result
    return contour
