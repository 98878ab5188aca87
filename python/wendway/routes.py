"""What searches return."""

from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import Points, rows_and_columns, unstacked
from .pictures import Drawable, Hex


class Route(Drawable):
    """A route on a grid.

    `status` is "found", "unreachable" or "budget", and only the first means that `path` reaches a
    goal. With no path, `cost` is infinite.
    """

    optimal = False
    """Whether the route was found and proved the cheapest, as all but depth-first ones are."""

    _every_cell = False
    _layer_rows = 0

    def __init__(
        self, map: _core.Handle, fields: "_core.RouteFields", layer_rows: int, hex: Hex | None
    ) -> None:
        self._map, self._layer_rows, self._hex = map, layer_rows, hex
        self.status, self.optimal, self.cost, self.expanded = fields[:4]
        self._points, self._smoothed, self._every_cell, self._trace = fields[4:]
        self._path: Points | None = None

    @property
    def path(self) -> Points:
        """Every cell as a row of indices; of a smoothed route, the ends of its lines."""
        if self._path is None and (self._smoothed or self._every_cell):
            self._path = self.points
        elif self._path is None:
            cells = _core.route_cells(self._points)
            self._path = unstacked(
                np.ndarray((len(cells) >> 4, 2), np.int64, cells), self._layer_rows
            )
        return self._path

    @property
    def points(self) -> Points:
        """The start, each turn, and the end; every cell on hexes, in a volume or over a link."""
        return unstacked(rows_and_columns(self._points), self._layer_rows)

    @property
    def trace(self) -> Points:
        """With `trace=True`, pairs of a cell and the one that it was reached from."""
        return unstacked(rows_and_columns(self._trace).reshape(-1, 2, 2), self._layer_rows)

    def _kept_result(self) -> object:
        return _core.keep_route(self._points, self._smoothed, self._every_cell, self._trace)

    def __repr__(self) -> str:
        return f"<Route {self.status}, cost {self.cost:g}>"


class Step(NamedTuple):
    """A cell of a route in a world, and how it is reached from the one before."""

    x: int
    y: int
    z: int
    feet: float
    move: str
    cost: float
    use: list[tuple[int, int, int]]
    dig: list[tuple[int, int, int]]
    place: list[tuple[int, int, int]]


class Walk(NamedTuple):
    """How a route went in simulation."""

    arrived: bool
    ticks: int
    damage: float
    position: tuple[float, float, float]
    end: str


class WorldRoute(Drawable):
    """A route in a world, with its cost in game ticks. `status` may also be "unloaded"."""

    penalty: float = 0.0
    """The part of the cost that is no time, but for triggers, awkward jumps or harm."""
    optimal: bool = False
    """Whether the route is found and proved the cheapest."""
    absent: bool = False
    """Whether the goals are blocks of which the world has none."""

    def __init__(self, map: _core.Handle, fields: "_core.PlanFields") -> None:
        self._map = map
        self.status, self.cost, self.penalty, self.expanded = fields[:4]
        self.optimal, self.absent, self._result = fields[4:]

    @cached_property
    def steps(self) -> list[Step]:
        return list(map(Step._make, _core.plan_steps(self._result))) if self._result else []

    @property
    def path(self) -> Points:
        """The cells that hold the feet as (x, y, z), N x 3."""
        return np.array([step[:3] for step in self.steps], np.int64).reshape(-1, 3)

    def _has_picture(self) -> bool:
        return self._result is not None

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "steps": self.steps}

    def __repr__(self) -> str:
        return f"<WorldRoute {self.status}, {self.cost:g} ticks>"


AnyRoute = TypeVar("AnyRoute", Route, WorldRoute)


class Routes(list[AnyRoute]):
    """A list of routes, in the order of their queries."""

    @property
    def costs(self) -> NDArray[np.float64]:
        return np.array([route.cost for route in self], np.float64)

    @property
    def statuses(self) -> list[str]:
        return [route.status for route in self]


class Flow(Drawable):
    """A cost field with its directions, for any number of units to follow."""

    def __init__(
        self, map: _core.Handle, field: object, shape: tuple[int, ...], hex: Hex | None
    ) -> None:
        self._map, self._result, self._shape, self._hex = map, field, shape, hex

    def _array(self, part: str) -> bytearray:
        if not self._map:
            raise ValueError(f"this field was pickled without its {part}")
        return _core.field_array(self._map, self._result, part)

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Infinite at walls and wherever the field did not reach."""
        return np.ndarray(self._shape, np.float64, self._array("costs"))

    @cached_property
    def next(self) -> NDArray[np.int32]:
        """`next[row, column]` is the cell one step nearer a source; the cell itself if none is."""
        layer_rows = self._shape[1] if len(self._shape) == 3 else 0
        return unstacked(np.ndarray((*self._shape, 2), np.int32, self._array("next")), layer_rows)

    @cached_property
    def sources(self) -> NDArray[np.int32]:
        """The index of each cell's cheapest source, or -1. A mask's count as in `np.argwhere`."""
        return np.ndarray(self._shape, np.int32, self._array("sources"))

    def __getstate__(self) -> dict[str, Any]:
        parts = ("costs", "next", "sources") if self._map else ()
        return super().__getstate__() | {part: getattr(self, part) for part in parts}
