"""The best order of visits."""

from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arrays import Points, numbers
from .options import TourOptions
from .pictures import Drawable
from .routes import Step


class Leg(NamedTuple):
    stop: int
    cost: float
    end: int
    """Its last place in the tour's path."""


@dataclass(eq=False)
class Tour(Drawable):
    """`order` lists the stops by their index, from 0, the start."""

    status: str
    """One of "found", "unreachable", "too-late" and "budget"."""
    cost: float
    lower_bound: float
    optimal: bool
    no_way: tuple[int, int] | None
    """If it is unreachable, a stop from which another cannot be reached, and that other."""
    order: list[int] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list, repr=False)
    path: Points = field(default_factory=lambda: np.empty((0, 2), np.int64), repr=False)
    steps: list[Step] = field(default_factory=list, repr=False)
    """In a world."""

    def _has_picture(self) -> bool:
        return self._result is not None


def tour_on_map(
    map: _core.Handle, fields: "_core.TourFields", legs: "_core.Legs", path: Points, result: object
) -> Tour:
    order = [0, *(stop for stop, _, _ in legs if stop)] if len(path) else []
    tour = Tour(*fields, order, [Leg(*leg) for leg in legs], path)
    tour._map, tour._result = map, result
    return tour


def solve_tour(costs: ArrayLike, **options: Unpack[TourOptions]) -> Tour:
    """The cheapest order from stop 0, where `costs[i][j]` is the cost from i to j, or inf."""
    matrix = numbers(costs).astype(np.float64)
    if matrix.ndim != 2:
        raise ValueError("the costs must be a square matrix")
    fields, order = _core.solve_tour(matrix.tobytes(), len(matrix), options)
    return Tour(*fields, order)
